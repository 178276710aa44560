import pytest
from django.core.files.uploadedfile import SimpleUploadedFile


@pytest.fixture
def url(avatar):
    return f"/api/v1/avatars/{avatar.pk}"


@pytest.fixture
def upload(api, avatar, run_jobs):
    """Gives the finished job."""

    def upload(content, avatar=avatar, **more):
        file = SimpleUploadedFile("cases.csv", content.encode() if isinstance(content, str) else content)
        response = api.post(f"/api/v1/avatars/{avatar.pk}/cases", {"file": file, **more}, format="multipart")
        assert response.status_code == 202, response.content
        run_jobs()
        return api.get(f"/api/v1/jobs/{response.json()['job']}").json()

    return upload


@pytest.fixture
def listed(api, avatar):
    return lambda avatar=avatar, **filters: api.get(f"/api/v1/avatars/{avatar.pk}/cases", filters).json()["results"]


@pytest.fixture
def terms(api, url):
    return lambda: {term["name"]: term for term in api.get(f"{url}/findings").json()["results"]}

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile


@pytest.fixture
def finish(api, run_jobs):
    """Gives the job that a response started, once it has ended."""

    def finish(response):
        assert response.status_code == 202, response.content
        run_jobs()
        return api.get(f"/api/v1/jobs/{response.json()['job']}").json()

    return finish


@pytest.fixture
def upload(api, finish):
    def upload(text, domain="shop"):
        file = SimpleUploadedFile("claims.csv", text.encode())
        return finish(api.post("/api/v1/claims/import", {"file": file, "domain": domain}, format="multipart"))

    return upload


@pytest.fixture
def verify(api, finish):
    def verify(facts, domain="shop"):
        facts = [{"question": question, "value": value} for question, value in facts.items()]
        return finish(api.post("/api/v1/beliefs/verify", {"domain": domain, "facts": facts}))

    return verify


@pytest.fixture
def claim(api):
    """Gives the belief."""

    def claim(source, question, value, domain="shop", **more):
        response = api.post(
            "/api/v1/claims", dict(domain=domain, source=source, question=question, value=value, **more)
        )
        assert response.status_code == 201, response.content
        return response.json()["beliefs"][0]

    return claim


@pytest.fixture
def listed(api):
    def listed(what, **filters):
        response = api.get(f"/api/v1/{what}", filters)
        assert response.status_code == 200, response.content
        return response.json()["results"]

    return listed


@pytest.fixture
def challenged(claim, verify):
    """A verified belief, with a claim against it in review."""
    claim("Handbook", "Return window", "30 days", evidence="Returns are taken within 30 days.")
    verify({"Return window": "30 days"})
    return claim("Leaflet", "Return window", "14 days", evidence="Return it within <b>14 days</b>.")

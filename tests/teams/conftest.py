import pytest


@pytest.fixture
def make_team(api):
    """Gives a function that asks the team, with the team's id as its `pk`."""

    def make(pattern, *members, **settings):
        fields = {"name": "Desk", "pattern": pattern, "members": [each.pk for each in members], **settings}
        response = api.post("/api/v1/teams", fields)
        assert response.status_code == 201, response.content

        def ask(question, **more):
            answer = api.post(f"/api/v1/teams/{ask.pk}/ask", {"question": question, **more})
            assert answer.status_code == 200, answer.content
            return answer.json()

        ask.pk = response.json()["id"]
        return ask

    return make


@pytest.fixture
def make_reader(make_avatar, api, run_jobs):
    """Gives an avatar of a domain of its own that has read these texts."""

    def make(name, *texts, source=None):
        avatar = make_avatar(name, name.lower())
        for number, text in enumerate(texts):
            api.post(
                f"/api/v1/avatars/{avatar.pk}/documents", {"title": f"{name} {number}", "text": text, "source": source}
            )
        run_jobs()
        return avatar

    return make

import io

import docx
import pytest

from avatars.teams.goals.moves import HANDLERS, AskPerson, Done, Part, Split
from avatars.teams.models import Team

PAINT = "The <b>blue</b> paint dries in two hours."


@pytest.fixture
def scripted(monkeypatch):
    """A study that asks a person one question, and seeks one approval."""

    def root(step, parts):
        if not parts:
            return Split([Part("person", "Which <i>colour</i>?"), Part("person", "May I?", {"approval": True})])
        return Done("# Colours\n\n" + " / ".join(each.result for each in parts))

    def person(step, parts):
        return AskPerson(step.task, state=step.constraints) if step.reply is None else Done(step.reply or "passed")

    monkeypatch.setitem(HANDLERS, "study", root)
    monkeypatch.setitem(HANDLERS, "person", person)


def test_a_goal_is_started_resumed_answered_and_exported_through_the_api(api, avatar, scripted, run_jobs, make_team):
    start = f"/api/v1/avatars/{avatar.pk}/goals"
    for bad in ({"kind": "ask"}, {"text": " "}, {"text": "a\0"}, {"max_steps": 0}, {"length": 10**9}):
        assert api.post(start, {"kind": "study", "text": "颜色", **bad}).status_code == 400
    goal = api.post(start, {"kind": "study", "text": "颜色", "max_steps": 1, "ask_expert": True}).json()
    url = f"/api/v1/goals/{goal['id']}"
    assert goal["options"] == {"ask_expert": True}
    run_jobs()
    assert api.get(url).json()["halt"] == "budget"
    assert api.get(f"{url}/export").status_code == 400

    assert api.post(f"{url}/resume", {"max_steps": 9}).json()["status"] == "running"
    run_jobs()
    root, colour, approval = api.get(f"{url}/steps").json()["results"]
    assert [(each["parent"], each["approval"]) for each in (colour, approval)] == [(root["id"], n) for n in (0, 1)]
    assert api.post(f"{url}/steps/{colour['id']}/reply", {"reply": ""}).status_code == 200
    assert api.post(f"{url}/steps/{colour['id']}/reply", {"reply": "again"}).status_code == 400
    api.post(f"{url}/steps/{approval['id']}/reply", {"reply": "yes"})
    run_jobs()
    assert "passed / yes" in api.get(f"{url}/export").getvalue().decode()
    word = docx.Document(io.BytesIO(api.get(f"{url}/export?type=word").getvalue()))
    assert "passed / yes" in [each.text for each in word.paragraphs]

    team = make_team("route", avatar)
    team("What is a colour?")
    second = api.post(f"/api/v1/teams/{team.pk}/goals", {"kind": "study", "text": "Shapes"}).json()
    assert api.post(f"/api/v1/goals/{second['id']}/cancel").json()["status"] == "cancelled"
    for query, texts in {"": ["颜色", "Shapes"], "status=done": ["颜色"], "kind=ask": ["What is a colour?"]}.items():
        assert [each["text"] for each in api.get(f"/api/v1/goals?{query}").json()["results"]] == texts


def test_a_goal_is_followed_on_its_page(owner, make_member, avatar, scripted, run_jobs, api, count_queries):
    fields = {"kind": "study", "text": "Colours", "avatar": avatar.pk, "max_tokens": 9, "max_seconds": 600}
    url = owner.post("/goals/new", {**fields, "max_steps": 2}).url
    owner.get(url)
    before = [count_queries(lambda page=page: owner.get(page)) for page in (url, "/goals")]
    run_jobs()
    assert "Double it and go on" in (halted := owner.get(url).text)
    assert "Working" not in halted
    owner.post(f"{url}/resume")
    run_jobs()
    other = owner.post("/goals/new", {**fields, "max_steps": 2}).url
    assert [count_queries(lambda page=page: owner.get(page)) for page in (url, "/goals")] == before
    page = owner.get(url).text
    assert "Which &lt;i&gt;colour" in page
    assert "A tool needs your approval" in page

    _, colour, approval = api.get(f"/api/v1{url}/steps").json()["results"]
    member = make_member("member")
    assert member.get(url).status_code == member.post(f"{url}/steps/{colour['id']}/reply").status_code == 403
    owner.post(f"{url}/steps/{colour['id']}/reply", {"reply": "<u>Teal</u>"})
    late = owner.post(f"{url}/steps/{colour['id']}/reply", {"reply": "Too late"}).text
    assert "not waiting for a person" in late
    assert "Too late" in late
    owner.post(f"{url}/steps/{approval['id']}/reply", {"reply": "no"})
    owner.post(f"{other}/cancel")
    run_jobs()
    page = owner.get(url).text
    assert "<h3>Colours</h3>" in page
    assert "&lt;u&gt;Teal&lt;/u&gt; / no" in page
    assert "Cancelled" in owner.get(other).text
    assert owner.get(f"{other}/export").url == other


def test_a_team_is_built_asked_and_deleted_on_its_pages(owner, make_member, make_reader, make_team, api, count_queries):
    painter = make_reader("Painter", PAINT)
    fields = {"name": "Trades", "pattern": "debate", "members": [painter.pk], "budget": 3}
    assert "at least two members" in owner.post("/teams/new", fields).text
    url = owner.post("/teams/new", {**fields, "pattern": "panel"}).url
    owner.post(url, {**fields, "pattern": "route", "shares_context": "on"})
    team = api.get(f"/api/v1{url}").json()
    assert (team["pattern"], team["budget"], team["shares_context"]) == ("route", 3, True)
    assert "Trades" not in make_member("member").get("/teams").text
    assert "Its members stay" in owner.get(f"/avatars/{team['id']}").text

    answer = api.post(f"/api/v1{url}/ask", {"question": "How fast does the blue paint dry?"}).json()
    (run,) = api.get(f"/api/v1/goals?answer={answer['id']}").json()["results"]
    assert f"/goals/{run['id']}" in owner.get(f"/answers/{answer['id']}", follow=True).text
    assert f"/goals/{run['id']}" in owner.get("/goals?answers").text
    assert f"/goals/{run['id']}" not in owner.get("/goals").text
    document = answer["citations"][0]["document_id"]
    assert f'/documents/{document}">Painter 0' in owner.get(f"/goals/{run['id']}").text
    api.delete(f"/api/v1/documents/{document}")
    assert document not in owner.get(f"/goals/{run['id']}").text

    before = count_queries(lambda: owner.get("/teams"))
    make_team("route", painter)
    assert count_queries(lambda: owner.get("/teams")) == before
    owner.post(f"{url}/delete")
    assert [str(each) for each in Team.objects.all()] == ["Desk"]

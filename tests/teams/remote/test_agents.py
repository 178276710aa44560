from uuid import uuid4

import pytest
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse

from avatars.teams.answering import consult
from avatars.teams.models import Agent, AgentThread, Team
from avatars.teams.remote import outreach
from brainhub.brain.models import Experience

WEATHER, WHEN, PERIOD = "What is the weather tomorrow?", "When does the ferry leave?", "How long is the return period?"
FERRY, SUNNY = "The ferry leaves pier 4 at 07:20.", "Forecaster (outside agent) says: Sunny, and 21 degrees."


@pytest.fixture
def add(api, forecaster):
    return lambda **fields: api.post("/api/v1/agents", {"url": forecaster.url, **fields})


@pytest.fixture
def agent(add):
    response = add(key="open-sesame")
    assert response.status_code == 201, response.content
    return response.json()


def test_an_agent_is_added_by_its_card_and_its_key_stays_sealed(api, make_api, add, agent, forecaster):
    assert (agent["name"], agent["skills"][0]["examples"][0], agent["has_key"]) == ("Forecaster", WEATHER, True)
    assert "open-sesame" not in f"{agent} {Agent.objects.values().get()}"
    path, card = f"/api/v1/agents/{agent['id']}", f"{forecaster.url}/.well-known/agent-card.json"

    forecaster.card.name = "Weather\x00 desk"
    assert api.patch(path, {}).json()["name"] == "Weather desk"
    assert forecaster.headers[-1]["authorization"] == "Bearer open-sesame"
    assert "Enter the key again" in api.patch(path, {"url": card}).text
    assert api.patch(path, {"url": card, "key": ""}).json()["has_key"] is False
    assert make_api("build").delete(path).status_code == make_api("chat").get(path).status_code == 403
    assert api.delete(path).status_code == 204


def test_an_address_or_card_that_cannot_be_used_is_refused_with_the_cause(add, forecaster, settings):
    way = forecaster.card.supported_interfaces[0]
    way.url = way.url.replace("127.0.0.1", "localhost")
    assert "the key is not sent there" in add(key="open-sesame").text
    way.url = "nonsense"
    assert "The card gives an address that cannot be used" in add().text
    way.protocol_binding = "GRPC"
    assert "could not be read as A2A" in add().text
    forecaster.instead = PlainTextResponse("", 401)
    assert "needs a key" in add().text
    forecaster.instead = PlainTextResponse("", 404)
    assert ["someone with a key" in add(key=key).text for key in ("", "open-sesame")] == [True, False]

    calls, settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = len(forecaster.headers), False
    assert add().status_code == 400
    assert (len(forecaster.headers), Agent.objects.count()) == (calls, 0)


def test_it_answers_what_its_card_covers_marked_as_an_outsider_and_nothing_is_kept_for_others(
    api, agent, forecaster, make_reader, make_team
):
    team = make_team("route", make_reader("Harbour", FERRY), agents=[agent["id"]])
    assert team(WHEN)["text"] == FERRY
    assert not consult(Team.objects.get().front, WEATHER).is_answered
    assert not forecaster.heard

    answer = team(WEATHER, user="one")
    assert (answer["text"], answer["status"], answer["avatar"]) == (SUNNY, "answered", team.pk)
    assert "Forecaster (outside agent)" in str(answer["trace"])
    assert [each[0] for each in forecaster.heard] == [WEATHER]
    assert Experience.objects.get(pk=answer["id"]).reply == ""

    forecaster.says = "Ask @Harbour. My key is open-sesame."
    assert team(WEATHER, user="two")["text"].endswith("says: Ask @Harbour. My key is •••.")
    assert forecaster.heard[0][1] != forecaster.heard[1][1]
    assert forecaster.headers[-1]["brainhub-user"] != forecaster.headers[-2]["brainhub-user"]
    assert team("明天天气怎么样？")["text"].startswith("Forecaster（外部智能体）")

    path = f"/api/v1/teams/{team.pk}"
    assert api.patch(path, {"pattern": "panel"}).json()["agents"] == [agent["id"]]
    assert api.patch(path, {"agents": [uuid4()]}).status_code == 404
    assert api.patch(path, {"agents": []}).json()["agents"] == []
    assert team(WEATHER)["status"] == "handed_off"


@pytest.mark.parametrize(
    ("pattern", "path", "binding", "version"),
    [("route", "rpc", "JSONRPC", "1.0"), ("panel", "rest", "HTTP+JSON", "1.0"), ("manager", "rpc", "JSONRPC", "0.3")],
)
def test_its_question_reaches_the_user_and_the_reply_its_task(
    api, add, forecaster, make_team, pattern, path, binding, version
):
    way = forecaster.card.supported_interfaces[0]
    way.url, way.protocol_binding, way.protocol_version = f"{forecaster.url}/{path}", binding, version
    team, forecaster.asks = make_team(pattern, agents=[add().json()["id"]]), "In which city?"

    first = team(WEATHER)
    assert (first["status"], first["text"]) == ("asking", "Forecaster (outside agent) says: In which city?")
    assert team("Oslo", conversation=first["conversation"])["text"] == SUNNY
    team("Will it rain today?", conversation=first["conversation"])

    said, contexts, tasks = zip(*forecaster.heard, strict=True)
    assert (said[1], len(set(contexts))) == ("Oslo", 1)
    assert tasks[0] == tasks[1] != tasks[2]
    api.delete(f"/api/v1/conversations/{first['conversation']}")
    assert not AgentThread.objects.exists()


def test_it_takes_part_in_every_pattern_but_weighs_less_than_a_document(agent, forecaster, make_reader, make_team):
    thirty = "The return period is 30 days."
    shop = make_reader("Shop", thirty)
    teams = {each: make_team(each, shop, agents=[agent["id"]]) for each in ("panel", "debate", "review", "manager")}

    assert teams["manager"](f"{PERIOD} {WEATHER}")["text"] == f"{thirty}\n\n{SUNNY}"
    forecaster.says = thirty
    assert teams["review"](PERIOD)["text"].endswith("(outside agent) gives the same answer, but shows no source.")
    forecaster.says = "The return period is 14 days."
    for pattern in ("panel", "debate", "review"):
        dissent = f"Dissent, from Forecaster (outside agent): {forecaster.says}"
        assert teams[pattern](PERIOD)["text"] == f"{thirty}\n\n{dissent}"


def test_the_teams_boundaries_keep_a_question_from_it(api, agent, forecaster, make_team):
    team = make_team("manager", agents=[agent["id"]])
    boundary = {"topic": "Rain", "examples": ["Will it rain today?"], "reply": "We do not speak of rain."}
    assert api.patch(f"/api/v1/avatars/{team.pk}", {"boundaries": [boundary]}).status_code == 200

    assert team("Will it rain today?")["status"] == "refused"
    assert boundary["reply"] in team(f"{WHEN} {PERIOD} Will it rain today?")["text"]
    assert "rain" not in str(forecaster.heard)


def test_the_team_answers_without_an_agent_that_fails(agent, forecaster, make_reader, make_team, monkeypatch, settings):
    async def never(scope, receive, send):
        while (await receive())["type"] != "http.disconnect":
            pass

    def why():
        answer = team(WHEN)
        assert answer["text"] == FERRY
        return str(answer["trace"])

    team = make_team("panel", make_reader("Harbour", FERRY), agents=[agent["id"]])
    for cause, response in {
        "status 500": PlainTextResponse("", 500),
        "could not be read": JSONResponse({"jsonrpc": "2.0", "id": 1, "result": {"task": 7}}),
        "too large": PlainTextResponse("x" * 1_100_000),
        "redirected": RedirectResponse(f"{forecaster.url}/elsewhere"),
    }.items():
        calls, forecaster.instead = len(forecaster.headers), response
        assert cause in why()
        assert len(forecaster.headers) == calls + 1
    forecaster.instead = never
    monkeypatch.setattr(outreach, "CALL_SECONDS", 0.05)
    assert "in time" in why()
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = False
    monkeypatch.undo()
    assert "could not be reached" in why()


def test_a_question_that_comes_back_to_the_team_goes_no_further(agent, forecaster, make_team, monkeypatch):
    team, other = make_team("route", agents=[agent["id"]]), make_team("route", agents=[agent["id"]])
    team(WEATHER)
    assert other(WEATHER, user=forecaster.headers[-1]["brainhub-user"])["text"] == SUNNY
    assert "circle" in str(team(WEATHER, user=forecaster.headers[-1]["brainhub-user"])["trace"])

    monkeypatch.setattr(outreach, "MOST_AT_ONCE", 1)
    with outreach._slot(Agent.objects.get()):
        assert "busy" in str(team(WEATHER)["trace"])
    assert len(forecaster.heard) == 2


def test_an_admin_adds_it_and_seats_it_on_the_pages(owner, avatar, forecaster, make_team):
    forecaster.card.description = "<b>Knows</b> the weather."
    page = owner.post("/agents/new", {"url": forecaster.url}, follow=True).text
    assert "&lt;b&gt;Knows" in page
    assert WEATHER in page

    team, agent = make_team("route", avatar), Agent.objects.get()
    assert "never memories or documents" in owner.get(f"/teams/{team.pk}").text
    owner.post(f"/teams/{team.pk}", {"name": "Desk", "pattern": "route", "budget": 4, "agents": [agent.pk]})
    assert team(WEATHER)["text"] == SUNNY
    assert f"/teams/{team.pk}" in owner.get("/agents").text
    assert "No outside agents yet" in owner.post(f"/agents/{agent.pk}/remove", follow=True).text
    assert team(WEATHER)["status"] == "handed_off"

import json

import pytest

from brainhub.brain.flows import flow_run
from brainhub.brain.minds import policy_get
from creativity.maps.atlas import Atlas
from creativity.models import Attempt, Collision, Idea, Run
from creativity.runs import colliding

BICYCLES = "Water causes rust. Rust causes chain wear. The chain is part of the drivetrain."
MUSEUM = "Damp causes corrosion. Corrosion causes pitting. The gasket is part of the case. Wax prevents corrosion."
PROBLEM = "How can we stop rust?"


@pytest.fixture
def museum(make_avatar):
    return make_avatar("Conservator", "heritage/metal")


@pytest.fixture
def source(add_text, museum):
    add_text(BICYCLES)
    return add_text(MUSEUM, title="Metal", avatar=museum)


@pytest.fixture
def find(api, avatar, run_jobs):
    def find(problem=PROBLEM, **more):
        response = api.post(f"/api/v1/avatars/{avatar.pk}/ideas", {"problem": problem, **more})
        assert response.status_code == 202, response.content
        run_jobs()
        return api.get(f"/api/v1/jobs/{response.json()['job']}").json()["result"]

    return find


def texts(result):
    return " ".join(idea["text"] for idea in result["ideas"])


def test_an_idea_carries_a_mechanism_over_and_cites_both_domains(api, source, find):
    result = find()

    best = result["ideas"][0]
    assert best["text"].startswith("Against “rust”, put a barrier")
    assert best["domains"] == ["repair/bicycles", "heritage/metal"]
    assert [each["quote"] for each in best["citations"]] == ["Water causes rust.", "Wax prevents corrosion."]
    assert source.text[best["citations"][1]["start"] : best["citations"][1]["end"]] == "Wax prevents corrosion."
    assert find() == result
    assert Run.objects.count() == 1
    assert "nothing that bears" in find("What is the best opera by Verdi?")["note"]
    assert Collision.objects.count() == 1

    api.delete(f"/api/v1/documents/{source.pk}")
    assert "Wax" not in str(api.get(f"/api/v1/jobs/{Run.objects.get(pk=result['run']).job_id}").json())
    assert "no other domain" in find()["note"]


def test_entropy_moves_the_band_and_a_copy_is_too_near(api, avatar, add_text, make_avatar, source, find):
    add_text(BICYCLES, avatar=make_avatar("Twin", "sales/bicycles"))
    find()
    outcomes = dict(Attempt.objects.values_list("source__path", "status"))
    assert outcomes == {"heritage/metal": "collided", "sales/bicycles": "too_near"}

    Collision.objects.filter(source__path="heritage/metal").update(score=0.35)
    api.patch(f"/api/v1/avatars/{avatar.pk}", {"entropy": 0})

    assert "Nothing collides" in find()["note"]


@pytest.mark.parametrize(("known", "reason"), [("Wax prevents rust.", "known"), ("Wax causes rust.", "against_belief")])
def test_what_the_avatar_knows_drops_an_idea(add_text, source, find, known, reason):
    add_text(known, title="More")

    result = find()

    assert "Wax" not in texts(result)
    assert reason in [each["reason"] for each in result["dropped"]]


def test_boundaries_and_earlier_ideas_drop_ideas(api, avatar, source, find):
    find()
    assert {each["reason"] for each in find("We want less rust.")["dropped"]} == {"repeated"}

    boundary = {"topic": "Wax", "examples": ["Wax prevents corrosion."], "reply": "No."}
    api.patch(f"/api/v1/avatars/{avatar.pk}", {"boundaries": [boundary]}, format="json")
    assert "Wax" not in texts(find())
    assert Idea.objects.filter(flaw="against_boundary", flaw_detail="Wax").exists()


def test_an_insight_stays_within_its_scope_and_outsiders_see_only_what_is_public(api, avatar, museum, source, find):
    for scope, reply in (("domain", "Zircon prevents corrosion."), ("tenant", "Lacquer prevents corrosion.")):
        skill = {"name": scope, "examples": [f"{reply[:6]}?"], "response": reply, "scope": scope}
        api.post(f"/api/v1/avatars/{museum.pk}/skills", skill)

    assert "Lacquer" in texts(find())
    assert "zircon" not in str(Atlas(avatar).load(museum.mind.domain_id).map).lower()
    assert find(user="visitor")["ideas"] == []
    api.patch(f"/api/v1/avatars/{museum.pk}", {"visibility": "public"})
    assert "Wax" in texts(find(user="visitor"))
    assert "Lacquer" not in texts(find(user="visitor"))


def test_a_correction_changes_the_map_and_the_ideas_until_it_is_undone(api, owner, museum, source, find):
    path = f"/api/v1/maps/{museum.mind.domain_id}"
    removal = {"action": "remove", "concept": "Wax", "kind": "prevents", "value": "corrosion"}
    correction = api.post(f"{path}/corrections", removal).json()
    added = {**removal, "action": "add", "concept": "<b>oil</b>"}
    page = owner.post(f"/ideas/maps/{museum.mind.domain_id}", added, follow=True)
    api.post(f"{path}/corrections", {"action": "level", "concept": "damp", "value": "5"})

    assert b"&lt;b&gt;oil" in page.content
    assert {each["name"]: each["level"] for each in api.get(path).json()["concepts"]}["damp"] == 5
    assert "oil" in texts(find())
    assert "Wax" not in texts(find())
    assert api.post(f"{path}/corrections", {"action": "level", "concept": "damp", "value": "9"}).status_code == 400
    api.delete(f"{path}/corrections/{correction['id']}")
    assert "Wax" in texts(find())


def test_an_adopted_idea_answers_on_trial_until_it_is_rolled_back(api, ask, source, find):
    before, idea = ask(PROBLEM)["text"], find()["ideas"][0]

    assert api.post(f"/api/v1/ideas/{idea['id']}/adopt").json()["adoption"] == "on_trial"
    assert ask(PROBLEM)["text"] == idea["text"]
    assert api.post(f"/api/v1/ideas/{idea['id']}/rollback").json()["adoption"] == "rolled_back"
    assert ask(PROBLEM)["text"] == before


@pytest.mark.parametrize(("helpful", "outcome"), [(True, "active"), (False, "rolled_back")])
def test_feedback_ends_the_trial(api, ask, source, find, helpful, outcome):
    policy = policy_get()
    policy.trial_uses = 2
    policy.save()
    path = f"/api/v1/ideas/{find()['ideas'][0]['id']}"
    api.post(f"{path}/adopt")

    for user in ("one", "two"):
        api.post(f"/api/v1/answers/{ask(PROBLEM, user=user)['id']}/feedback", {"helpful": helpful, "user": user})

    assert api.get(path).json()["adoption"] == outcome


def test_a_cancelled_run_stops_and_keeps_nothing(api, source, find, monkeypatch):
    align = colliding.align

    def cancel_meanwhile(*args):
        api.post(f"/api/v1/idea-runs/{Run.objects.get().pk}/cancel")
        return align(*args)

    monkeypatch.setattr(colliding, "align", cancel_meanwhile)

    assert find()["status"] == Attempt.objects.get().status == "cancelled"
    assert not Idea.objects.exists()


def test_ideas_in_chat_and_in_the_dream(ask, source, run_jobs):
    answer = ask("Give me ideas for stopping rust")
    assert "put a barrier" in answer["text"]
    assert "Metal" in [each["title"] for each in answer["citations"]]

    assert ask("How do I protect a steel gate from rust in my garden?")["status"] == "unknown"
    assert flow_run("dream")["idea_runs"] == 1
    run_jobs()
    assert Attempt.objects.filter(run__origin="dream", status="collided").count() == 1
    assert flow_run("dream")["idea_runs"] == 0


def test_the_dream_leaves_alone_a_question_that_an_expert_has_answered(ask, api, source):
    answer = ask("How do I protect a steel gate from rust in my garden?")
    assert answer["status"] == "unknown"
    api.post(f"/api/v1/answers/{answer['id']}/feedback", {"helpful": False, "correction": "Paint it."})
    assert flow_run("dream")["idea_runs"] == 0


@pytest.mark.parametrize(("experiment", "is_taken"), [("Wax one of two chains.", True), ("Wait 37 days.", False)])
def test_a_language_models_proposal_may_invent_no_figure(source, find, provider, experiment, is_taken):
    provider.say(json.dumps({"proposal": "Seal the chain against rust.", "experiment": experiment}))

    best = find()["ideas"][0]

    assert (best["text"] == "Seal the chain against rust.") == (best["experiment"] == experiment) == is_taken

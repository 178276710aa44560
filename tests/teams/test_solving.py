import json

import pytest

from avatars.teams.goals.services import goal_start, step_reply
from avatars.teams.goals.solving.questions import causes_and_remedies, needs_in
from avatars.teams.goals.strategies.frames import observed, steps_told, subject_in
from avatars.teams.models import Goal, Note, Step, Team, Tool
from avatars.teams.workspace.keys import question_key
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.sharing.rollback import transfer_rollback
from brainhub.brain.sharing.transfers import transfer_request

CHAIN = "When a chain squeaks it is dry, so oil it. You need a wax lubricant."
WAX = "A wax lubricant is paraffin dissolved in a solvent."
TOLD = {"problem": "My X wobbles", "text": "First ask which spanner fits X, then ask what torque X takes."}
STEPS = ["Which spanner fits {subject}", "What torque {subject} takes"]


@pytest.fixture
def solve(owner, avatar, run_jobs):
    """Gives the goal once it has ended. A person who is asked gives `reply`."""

    def solve(text, avatar=avatar, reply=""):
        goal = goal_start(actor=owner.actor, avatar=avatar, kind="solve", text=text)
        run_jobs()
        for step in goal.steps.filter(status=Step.Status.ASKING):
            step_reply(actor=owner.actor, step=step, reply=reply)
        run_jobs()
        return Goal.objects.get(pk=goal.pk)

    return solve


@pytest.fixture
def write(api, avatar):
    def write(title, text, area="shared", avatar=avatar):
        response = api.post(f"/api/v1/avatars/{avatar.pk}/notes", {"area": area, "title": title, "text": text})
        assert response.status_code == 201, response.content
        return response.json()

    return write


def sources(goal):
    return [plan["source"] for plan in goal.result["plans"]]


def test_problems_and_strategies_are_read_in_both_languages():
    problems = ("My rear brake squeaks", "The brakes are loose.", "How do I fix a flat tyre?", "我的链条总是异响")
    assert [subject_in(each) for each in problems] == ["rear brake", "brakes", "flat tyre", "链条"]
    problems = ("My disc brakes squeal when wet", "Why does my chain squeak?", "My chain squeaks loudly")
    assert [subject_in(each) for each in problems] == ["disc brakes", "chain", "chain"]
    alike = ("Can I ride at 5 degrees?", "Must I ride at 5 degrees?", "Can I ride at -5 degrees?")
    assert len(set(map(question_key, alike))) == 3
    assert steps_told(TOLD["text"]) == STEPS
    assert steps_told("先问怎么清洁它，然后问它用什么油。") == ["怎么清洁{subject}", "{subject}用什么油"]
    assert steps_told("1. Is X flat? 2. Use Stock X") == ["Is {subject} flat?", "Use Stock {subject}"]
    assert causes_and_remedies("链条异响，怎么办？")[0] == "为什么链条异响？"
    assert causes_and_remedies("When do you open?") == []
    assert needs_in(f"{CHAIN} You do not need a stand. 需要截链器。") == ["What is a wax lubricant?", "什么是截链器？"]
    shown = [("水泵漏水", ["水泵用什么密封圈", "今天几号"]), ("阀门漏水", ["阀门用什么密封圈"])]
    assert observed(shown) == (["{subject}漏水"], ["{subject}用什么密封圈"])


def test_a_second_similar_goal_takes_fewer_steps_while_its_sources_stand(solve, add_text, api, ask):
    chain, _ = add_text(CHAIN, "Chains"), add_text(WAX, "Wax")
    first = solve("My chain squeaks")
    assert first.status == "done"
    assert "oil it" in first.result["text"]
    assert {each["title"] for each in first.result["citations"]} == {"Chains", "Wax"}
    need = first.steps.filter(task="What is a wax lubricant?").first()
    assert need.constraints["motivation"] < need.parent.constraints["motivation"] < 1
    assert Note.objects.get(area="output").text == first.result["text"]

    second = solve("The chain is squeaking.")
    assert second.steps_taken < first.steps_taken
    assert second.strategy
    assert "(From an earlier answer.)" in second.result["text"]
    assert {each["title"] for each in second.result["citations"]} == {"Chains", "Wax"}
    for question in ("My chain squeaks", "Strategy: My {subject} squeaks"):
        assert "{subject}" not in ask(question)["text"]

    assert api.delete(f"/api/v1/documents/{chain.pk}").status_code == 204
    kept = [*Note.objects.values(), *Step.objects.values(), *Goal.objects.values()]
    assert ("oil it" in str(kept), "paraffin" in str(kept)) == (False, True)
    third = solve("My chain squeaks")
    assert (third.status, third.result["citations"]) == ("failed", [])
    assert "oil it" not in third.result["text"]

    first.end_user.delete()
    assert not Note.objects.exists()


def test_a_chinese_problem_is_solved_in_chinese(solve, add_text):
    add_text("链条异响是因为缺油。链条异响时，先擦干净再上油。", "链条")
    result = solve("链条异响").result
    assert [each["title"] for each in result["citations"]][:1] == ["链条"]
    assert "## 尚未解决的问题" in solve("链条为什么异响？谁供应辐条？").result["text"]


def test_a_person_is_asked_last_and_what_they_pass_stays_open(solve, write):
    write("Opening hours", "Bring your own pump.\n\nThe workshop opens at nine.", "read_only")
    problem = "When does the workshop open? Who supplies the spokes?"
    passed = solve(problem)
    assert "The workshop opens at nine. (From the briefing “Opening hours”.)" in passed.result["text"]
    assert passed.result["text"].endswith("## What stays open\n\n- Who supplies the spokes?")

    assert "The wheel builder. (From a person.)" in solve(problem, reply="The wheel builder.").result["text"]
    again = solve(problem)
    assert (again.steps_taken, again.result["open"]) == (1, [])


def test_a_models_plan_is_kept_once_it_has_worked(solve, write, provider):
    write("Which spanner fits the pedal?", "Fifteen millimetres.")
    write("Which spanner fits the saddle?", "Thirteen millimetres.")
    provider.say(json.dumps({"questions": ["Which spanner fits the pedal?", {"not": "text"}]}))
    first, second = solve("My pedal wobbles"), solve("My saddle wobbles")
    assert (sources(first), sources(second)) == (["causes", "direct", "model"], ["strategy"])
    assert "Thirteen" in second.result["text"]
    assert second.steps_taken < first.steps_taken


def test_a_told_strategy_travels_is_followed_and_rolls_back(solve, write, api, actor, avatar, make_avatar):
    told = api.post(f"/api/v1/avatars/{avatar.pk}/strategies", TOLD).json()
    assert (told["steps"], told["learned"]) == (STEPS, "told")
    shop = make_avatar("Shop assistant")
    write("Which spanner fits the pedal?", "Fifteen millimetres.", avatar=shop)
    write("What torque pedal takes", "Forty newton metres.", avatar=shop)

    transfer = transfer_request(actor=actor, insight=avatar.mind.insights.get(), receiver=shop.mind)
    followed = solve("My pedal wobbles", shop)
    assert (str(followed.strategy_id), followed.result["open"]) == (told["id"], [])
    assert solve("My pedal is rusty", shop).strategy is None

    transfer_rollback(actor=actor, transfer=transfer)
    assert solve("My pedal wobbles", shop).status == "failed"
    assert api.get(f"/api/v1/avatars/{shop.pk}/strategies").json()["results"] == []


def test_an_observed_strategy_that_fails_is_mended(solve, write, api, owner, avatar):
    url = f"/api/v1/avatars/{avatar.pk}/strategies"
    shown = "My bell rattles\nWho makes the bell?\nIs it Monday?\n\nMy rear rack rattles\n1. Who makes the rear rack?"
    assert owner.post(url.removeprefix("/api/v1"), {"examples": shown}).status_code == 302
    assert api.get(url).json()["results"][0]["steps"] == ["Who makes the {subject}?"]
    assert api.post(f"{url}/examples", {"examples": [{"problem": "A", "steps": ["B"]}]}).status_code == 400

    write("Why is it that my mudguard rattles?", "A stay is loose.")
    write("What should I do when my mudguard rattles?", "Tighten the stay.")
    assert sources(solve("My mudguard rattles")) == ["strategy", "causes"]
    [mended] = api.get(url).json()["results"]
    assert (mended["learned"], mended["version"]) == ("mended", 2)
    assert mended["steps"][0] == "Why is it that my {subject} rattles?"
    assert "Mended after it failed" in owner.get(url.removeprefix("/api/v1")).text


def test_a_step_that_names_a_tool_waits_for_approval(api, owner, avatar, run_jobs):
    Tool.objects.create(name="Orders", url="https://orders.example/")
    api.post(f"/api/v1/avatars/{avatar.pk}/strategies", {"problem": "My X is worn", "text": "Use Orders one new X"})
    goal = goal_start(actor=owner.actor, avatar=avatar, kind="solve", text="My cassette is worn")
    run_jobs()
    step = goal.steps.get(status="asking")
    assert (step.kind, step.task, step.state["approval"]) == ("tool", "Use Orders one new cassette", True)


def test_a_teams_answers_are_private_or_shared_and_give_way_to_corrections(solve, make_team, actor, avatar):
    question = "Which pump fits a Presta valve?"
    skill_teach(actor=actor, mind=avatar.mind, examples=[question], response="The red pump.")
    team = Team.objects.get(pk=make_team("route", avatar).pk)
    solve(question, team.front)
    assert Note.objects.get(area="private").member == avatar

    Team.objects.update(shares_context=True)
    skill_teach(actor=actor, mind=avatar.mind, examples=[question], response="The blue pump.")
    assert "blue" in solve(question, team.front).result["text"]
    assert [(note.area, note.text) for note in Note.objects.exclude(area="output")] == [("shared", "The blue pump.")]
    assert solve(question).steps_taken == 1


def test_a_write_names_the_version_that_was_read(write, api, make_api, owner, avatar):
    notes = f"/api/v1/avatars/{avatar.pk}/notes"
    url = f"{notes}/{write('Hours', 'Nine.', 'read_only')['id']}"
    assert api.patch(url, {"version": 1, "text": "Ten."}).json()["version"] == 2
    assert api.patch(url, {"version": 1, "text": "Eight."}).status_code == 409
    assert api.delete(f"{url}?version=1").status_code == 409
    assert api.patch(url, {"text": "Eight."}).status_code == 400
    assert make_api("teach").patch(url, {"version": 2, "text": "Eight."}).status_code == 403
    assert make_api("build").get(notes).status_code == 403
    assert notes.removeprefix("/api/v1") in owner.get("/notes").text
    assert api.post(notes, {"area": "output", "title": "A", "text": "B"}).status_code == 400
    assert api.get(notes, {"area": "shared"}).json()["results"] == []

    page = url.removeprefix("/api/v1")
    stale = owner.post(page, {"version": 1, "title": "Hours", "text": "Seven."})
    assert (stale.status_code, "Ten." in stale.text, "Seven." in stale.text) == (409, True, True)
    added = owner.post(notes.removeprefix("/api/v1"), {"area": "private", "title": "Pump", "text": "Red."}, follow=True)
    assert "Red." in added.text
    assert owner.post(page, {"version": 2, "delete": 1}).status_code == 302
    assert api.get(url).status_code == 404

import pytest

from avatars.teams.goals import engine
from avatars.teams.goals.moves import HANDLERS, AskPerson, Done, Fail, Part, Split
from avatars.teams.goals.services import goal_cancel, goal_resume, goal_start, step_reply
from avatars.teams.models import Goal, Step
from brainhub.events.models import Job
from brainhub.events.runner import job_run_next
from brainhub.providers.services import complete


class Killed(BaseException):
    """No handler of errors sees it, as none sees a worker's death."""


@pytest.fixture
def start(actor, avatar, monkeypatch):
    """Starts a goal of so many parts, each of which `leaf` decides."""

    def start(leaf, parts=3, **budgets):
        def root(step, children):
            return (
                Done("+".join(each.result for each in children))
                if children
                else Split([Part("leaf", str(number)) for number in range(parts)])
            )

        monkeypatch.setitem(HANDLERS, "solve", root)
        monkeypatch.setitem(HANDLERS, "leaf", lambda step, _children: leaf(step))
        return goal_start(actor=actor, avatar=avatar, kind="solve", text="Count", **budgets)

    return start


def fresh(goal):
    return Goal.objects.get(pk=goal.pk)


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_worker_that_dies_around_a_commit_neither_loses_nor_repeats_a_step(start, run_jobs, monkeypatch, when):
    effects, record, deaths = [], engine.step_record, {"1"}

    def dying(step, move, **cost):
        dies = step.task in deaths
        deaths.discard(step.task)
        if not (dies and when == "before"):
            record(step, move, **cost)
        if dies:
            raise Killed

    monkeypatch.setattr(engine, "step_record", dying)
    goal = start(lambda step: Done(step.task, effect=lambda: effects.append(step.task)))
    with pytest.raises(Killed):
        run_jobs()
    run_jobs()

    assert sorted(effects) == ["0", "1", "2"]
    assert (fresh(goal).status, fresh(goal).result["text"], fresh(goal).steps_taken) == ("done", "0+1+2", 4)


def test_a_cancelled_goal_leaves_nothing_running(actor, start):
    effects = []

    def leaf(step):
        goal_cancel(actor=actor, goal=step.goal)
        return Split([Part("leaf", "deeper")], effect=lambda: effects.append(step.task))

    goal = start(leaf)
    assert job_run_next()
    assert job_run_next()

    assert not Job.objects.filter(finished_at=None).exists()
    assert set(goal.steps.values_list("status", flat=True)) == {"cancelled"}
    assert (effects, goal.steps.count()) == ([], 4)


def test_a_goal_waits_for_a_person_while_its_other_steps_go_on(actor, start, run_jobs):
    goal = start(lambda step: Done(step.reply or step.task) if step.task != "1" or step.reply else AskPerson("Which?"))
    run_jobs()
    assert (fresh(goal).status, goal.steps.filter(status="done").count()) == ("paused", 2)

    step_reply(actor=actor, step=Step.objects.get(question="Which?"), reply="one")
    run_jobs()

    assert fresh(goal).result["text"] == "0+one+2"


@pytest.mark.parametrize("budget", ["max_steps", "max_tokens", "max_seconds"])
def test_a_goal_halts_when_a_budget_is_spent_and_goes_on_with_more(actor, start, run_jobs, provider, budget):
    provider.say("Yes.")

    def leaf(step):
        Goal.objects.update(seconds=2)
        return Done(complete(purpose="test", system="Reply.", user="Say yes."))

    goal = start(leaf, **{budget: 2})
    run_jobs()
    assert (fresh(goal).status, fresh(goal).halt, goal.steps.filter(status="done").count()) == ("paused", "budget", 1)

    goal_resume(actor=actor, goal=goal, **{budget: 1000})
    run_jobs()
    assert fresh(goal).status == "done"


def test_a_goal_notices_that_it_is_stuck(start, run_jobs):
    goal = start(lambda step: Fail("Nothing."), parts=engine.MOST_FRUITLESS + 5)
    run_jobs()

    assert (fresh(goal).halt, goal.steps.filter(status="failed").count()) == ("stuck", engine.MOST_FRUITLESS)

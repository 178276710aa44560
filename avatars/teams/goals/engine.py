"""Runs one turn of one step. Its move, its effect and the jobs that follow commit together, under the goal's lock."""

import time
from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from avatars.teams.goals.moves import HANDLERS, AskPerson, Done, Fail, Move, Split
from avatars.teams.models import Goal, Step
from avatars.teams.workspace.services import output_keep
from brainhub.events.queue import jobs_enqueue
from brainhub.providers.calling import metered
from brainhub.tenants.journal import emit
from brainhub.tenants.locks import claim

STEP_JOB = "goal.step"
MOST_FRUITLESS = 15
MOST_TURNS = 200  # Of one step, which is going round in a circle by then.


def steps_queue(step_ids: Iterable[UUID]) -> None:
    if ids := list(step_ids):
        jobs_enqueue(STEP_JOB, subjects=ids)


def step_run(step_id: UUID) -> None:
    with claim(step_id, wait=True):
        ready = Step.objects.filter(pk=step_id, status=Step.Status.READY)
        step = ready.select_related("goal__avatar__mind__domain", "goal__end_user").first()
        # Together, or a worker that died in between would have the step counted twice.
        with transaction.atomic():
            if not step or not _may_run(step):
                return
            ready.update(attempts=F("attempts") + 1)
        step.attempts += 1
        began = time.monotonic()
        with metered() as meter:
            move = HANDLERS[step.kind](step, list(step.children.order_by("created_at")))
        step_record(step, move, tokens=meter.tokens, seconds=time.monotonic() - began)


def _may_run(step: Step) -> bool:
    """A step that only gathers its parts' results may always finish. One that is new counts against the budget."""
    goal = Goal.objects.select_for_update().filter(pk=step.goal_id, status__in=Goal.OPEN).first()
    if not goal or (step.turn or step.attempts):
        return bool(goal)
    if not goal.halt and (goal.is_spent or goal.fruitless >= MOST_FRUITLESS):
        goal.halt, goal.status = Goal.Halt.BUDGET if goal.is_spent else Goal.Halt.STUCK, Goal.Status.PAUSED
        emit("goal.paused", subject=goal, halt=goal.halt)
    goal.steps_taken += not goal.halt
    goal.save()
    return not goal.halt


@transaction.atomic
def step_record(step: Step, move: Move, *, tokens: int = 0, seconds: float = 0) -> None:
    """Does nothing where the goal was cancelled meanwhile, or the turn was recorded already."""
    goal = Goal.objects.select_for_update().filter(pk=step.goal_id, status__in=Goal.OPEN).first()
    if not goal or not Step.objects.filter(pk=step.pk, status=Step.Status.READY, turn=step.turn).exists():
        return
    if step.turn >= MOST_TURNS:
        move = Fail(str(Goal.Halt.STUCK.label))
    if move.effect:
        move.effect()
    step.state, step.who, step.turn, step.attempts = step.state | move.state, move.who or step.who, step.turn + 1, 0
    step.tokens, step.seconds = step.tokens + tokens, step.seconds + seconds
    goal.tokens, goal.seconds = goal.tokens + tokens, goal.seconds + seconds
    match move:
        case Done():
            step.status, step.result, step.evidence = Step.Status.DONE, move.result, list(move.evidence)
            goal.fruitless = 0
        case Fail():
            step.status, step.result = Step.Status.FAILED, move.reason
            goal.fruitless += 1
        case AskPerson():
            step.status, step.question, step.reply = Step.Status.ASKING, move.question, None
        case Split():
            step.status = Step.Status.WAITING if move.parts else Step.Status.READY
            steps_queue([each.pk for each in _children(step, move)] or [step.pk])
    step.save()
    if step.status not in Step.OPEN:
        _hand_up(goal, step)
    goal_settle(goal)


def _children(step: Step, move: Split) -> list[Step]:
    now = timezone.now()
    return Step.objects.bulk_create(
        Step(
            goal_id=step.goal_id,
            parent=step,
            kind=part.kind,
            task=part.task,
            constraints=part.constraints,
            created_at=now + timedelta(microseconds=place),
        )
        for place, part in enumerate(move.parts)
    )


def _hand_up(goal: Goal, step: Step) -> None:
    if not step.parent_id:
        goal.status = Goal.Status.DONE if step.status == Step.Status.DONE else Goal.Status.FAILED
        goal.result, goal.halt = {**step.state, "text": step.result, "citations": step.evidence}, ""
        if goal.status == Goal.Status.DONE:
            output_keep(goal)
    elif not Step.objects.filter(parent=step.parent_id, status__in=Step.OPEN).exists():
        Step.objects.filter(pk=step.parent_id).update(status=Step.Status.READY)
        steps_queue([step.parent_id])


def goal_settle(goal: Goal) -> None:
    """Saves a locked goal, which waits for a person when it has halted or has nothing else left to do."""
    before = goal.status
    if goal.status in Goal.OPEN:
        works = not goal.halt and goal.steps.filter(status=Step.Status.READY).exists()
        goal.status = Goal.Status.RUNNING if works else Goal.Status.PAUSED
    # Not its strategy, which an effect may just have set.
    goal.save(update_fields=[each.name for each in Goal._meta.fields if each.name not in {"id", "strategy"}])
    is_news = goal.status != Goal.Status.RUNNING and (goal.status != before or goal.status not in Goal.OPEN)
    emit(f"goal.{goal.status}" if is_news else "goal.advanced", subject=goal)

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from avatars.chat.selectors import REVIEWERS
from avatars.profiles.models import Avatar
from avatars.teams.goals.engine import STEP_JOB, goal_settle, steps_queue
from avatars.teams.goals.moves import HANDLERS
from avatars.teams.models import Goal, Step
from brainhub.events.models import Job
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.end_users import end_user_for
from brainhub.tenants.journal import emit

MAX_TEXT = 4000
MAX_BUDGETS = {"max_steps": 1000, "max_tokens": 2_000_000, "max_seconds": 7200}


def goal_list(*, actor: Actor) -> QuerySet[Goal]:
    actor.require(*REVIEWERS)
    goals = Goal.objects.select_related("avatar")
    return goals.filter(avatar=actor.avatar_id) if actor.avatar_id else goals


@transaction.atomic
def goal_start(
    *, actor: Actor, avatar: Avatar, kind: str, text: str, options: dict[str, Any] | None = None, **budgets: int
) -> Goal:
    """A goal may teach its avatar and ask others, so it takes someone who may teach them all."""
    actor.require_tenant_wide(Ability.TEACH)
    if kind not in Goal.Kind.values or kind not in HANDLERS:
        raise ValidationError({"kind": _("Choose study, solve or write.")})
    if not 0 < len(text := text.strip()) <= MAX_TEXT:
        raise ValidationError({"text": _("State the goal in up to %(count)d characters.") % {"count": MAX_TEXT}})
    goal = Goal.objects.create(
        avatar=avatar,
        end_user=end_user_for(actor=actor),
        kind=kind,
        text=text,
        options=options or {},
        **_checked(budgets),
    )
    steps_queue([Step.objects.create(goal=goal, kind=kind, task=text, who=avatar.name).pk])
    emit("goal.started", subject=goal, actor=actor, name=avatar.name)
    return goal


@transaction.atomic
def goal_cancel(*, actor: Actor, goal: Goal) -> Goal:
    """With all its steps. Harmless to repeat. A step that is being worked on leaves no trace."""
    actor.require(Ability.TEACH, Ability.OPERATE)
    goal = _locked(goal)
    if goal.status in Goal.OPEN:
        goal.status, goal.halt = Goal.Status.CANCELLED, ""
        goal.save()
        goal.steps.filter(status__in=Step.OPEN).update(status=Step.Status.CANCELLED)
        queued = Job.objects.filter(kind=STEP_JOB, subject__in=goal.steps.values("pk"), status=Job.Status.QUEUED)
        queued.update(status=Job.Status.DONE, finished_at=timezone.now())
        emit("goal.cancelled", subject=goal, actor=actor)
    return goal


@transaction.atomic
def goal_resume(*, actor: Actor, goal: Goal, **budgets: int) -> Goal:
    """Goes on after a halt. A budget that is used up and not given is doubled."""
    actor.require_tenant_wide(Ability.TEACH)
    if not (goal := _locked(goal)).halt:
        raise ValidationError(_("This goal has not halted."))
    spent = {"max_steps": goal.steps_taken, "max_tokens": goal.tokens, "max_seconds": goal.seconds}
    doubled = {
        name: min(2 * getattr(goal, name), MAX_BUDGETS[name]) for name in spent if spent[name] >= getattr(goal, name)
    }
    for name, value in (doubled | _checked(budgets)).items():
        setattr(goal, name, value)
    if goal.is_spent:
        raise ValidationError(_("Its budget would still be used up."))
    goal.halt, goal.fruitless = "", 0
    steps_queue(goal.steps.filter(status=Step.Status.READY).values_list("pk", flat=True))
    goal_settle(goal)
    return goal


@transaction.atomic
def step_reply(*, actor: Actor, step: Step, reply: str) -> Step:
    """A person's answer to what a step asked. An empty one passes."""
    actor.require_tenant_wide(Ability.TEACH)
    goal = _locked(step.goal)
    if not Step.objects.filter(pk=step.pk, status=Step.Status.ASKING).update(status=Step.Status.READY, reply=reply):
        raise ValidationError(_("This step is not waiting for a person."))
    emit("goal.answered", subject=goal, actor=actor, step=step.pk)
    steps_queue([step.pk])
    goal_settle(goal)
    return Step.objects.get(pk=step.pk)


def _locked(goal: Goal) -> Goal:
    return get_object_or_404(Goal.objects.select_for_update(), pk=goal.pk)


def _checked(budgets: dict[str, int]) -> dict[str, int]:
    for name, value in budgets.items():
        if not 1 <= value <= MAX_BUDGETS[name]:
            raise ValidationError({name: _("Give a number from 1 to %(count)d.") % {"count": MAX_BUDGETS[name]}})
    return budgets

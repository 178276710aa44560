from collections.abc import Iterable
from uuid import UUID

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from avatars.chat.models import Message
from avatars.teams.goals.writing.pieces import Block, blocks_in, marks_of
from avatars.teams.models import Goal, Step

register = template.Library()

TONES = {"running": "accent", "paused": "warning", "asking": "warning", "done": "good", "failed": "bad"}
STEPS = {
    **dict(Goal.Kind.choices),
    "answer": Goal.Kind.ASK.label,
    "route": pgettext_lazy("kind of step", "Route"),
    "panel": pgettext_lazy("kind of step", "Panel"),
    "debate": pgettext_lazy("kind of step", "Debate"),
    "review": pgettext_lazy("kind of step", "Review"),
    "manage": pgettext_lazy("kind of step", "Split up"),
    "propose": pgettext_lazy("kind of step", "Proposal"),
    "check": pgettext_lazy("kind of step", "Check"),
    "evidence": pgettext_lazy("kind of step", "Evidence"),
    "tool": pgettext_lazy("kind of step", "Tool"),
}


@register.filter
def status_tone(status: str) -> str:
    return TONES.get(status, "neutral")


@register.filter
def step_kind(kind: str) -> str:
    """Nothing for a kind whose task says it all."""
    return str(STEPS.get(kind, ""))


@register.filter
def step_status(step: Step, goal: Goal) -> str:
    """No new step begins while its goal is halted."""
    return _("Waiting") if goal.halt and step.status == Step.Status.READY else step.get_status_display()


@register.filter
def result_blocks(goal: Goal) -> list[tuple[Block, str]]:
    """As the downloads have them, each with the numbers of its sources."""
    blocks = blocks_in(goal.result)
    return list(zip(blocks, marks_of(blocks), strict=True))


@register.simple_tag
def runs_behind(turns: Iterable[Message]) -> list[tuple[UUID | None, UUID]]:
    """Each of these answers that a team's members worked on, with its run."""
    return list(Goal.objects.filter(answer__in=[turn.pk for turn in turns]).values_list("answer", "pk"))

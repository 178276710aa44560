import re
from collections.abc import Iterable
from uuid import UUID

from django import template
from django.utils.translation import pgettext_lazy

from avatars.chat.models import Message
from avatars.teams.models import Goal

register = template.Library()

HEADING = re.compile(r"(#{1,6}) +(.+)")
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
def text_blocks(text: str) -> list[tuple[int, str]]:
    """A result's lines, each with its level as a heading, or 0. Nothing else in it is read as markup."""
    lines = filter(str.strip, text.splitlines())
    return [(len(found[1]), found[2]) if (found := HEADING.fullmatch(line)) else (0, line) for line in lines]


@register.simple_tag
def runs_behind(turns: Iterable[Message]) -> list[tuple[UUID | None, UUID]]:
    """Each of these answers that a team's members worked on, with its run."""
    return list(Goal.objects.filter(answer__in=[turn.pk for turn in turns]).values_list("answer", "pk"))

"""Boundaries: what a mind refuses to speak of. The central brain's bind every avatar."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from brainhub.brain.learning.examples import examples_prepare
from brainhub.brain.learning.insights import insight_create
from brainhub.brain.learning.skills import MAX_EXAMPLE, MAX_RESPONSE, teacher
from brainhub.brain.minds import changing, revise
from brainhub.brain.models import Holding, Layer, Mind, Scope
from brainhub.brain.sharing.withdrawal import insight_close
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit

MAX_BOUNDARIES = 200
MAX_TOPIC = 200
MAX_EXAMPLES = 100


def boundaries_of(mind: Mind) -> list[dict[str, Any]]:
    """As `boundaries_set` takes them."""
    return [_described(holding) for holding in _held(mind)]


def boundaries_set(*, actor: Actor, mind: Mind, boundaries: Sequence[Mapping[str, Any]]) -> None:
    """Replaces them all. Each is `{topic, examples, reply}`; with no reply, the avatar declines in its own words."""
    (actor.require_tenant_wide if mind.is_brain else actor.require)(Ability.BUILD, Ability.TEACH)
    wanted, author = _tidied(boundaries), teacher(actor)
    prepared = [examples_prepare([each["topic"], *each["examples"]], author=author) for each in wanted]
    with changing():
        held = _held(mind)
        present = [_described(holding) for holding in held]
        if present == wanted:
            return
        for holding, described in zip(held, present, strict=True):
            if described not in wanted:
                insight_close(holding.insight, actor=actor)
        for boundary, examples in zip(wanted, prepared, strict=True):
            if boundary not in present:
                insight = insight_create(
                    mind=mind,
                    layer=Layer.BOUNDARY,
                    name=boundary["topic"],
                    text=boundary["reply"],
                    body={"examples": boundary["examples"]},
                    examples=examples,
                    author=author,
                    scope=Scope.TENANT if mind.is_brain else Scope.AVATAR,
                    important=True,
                ).insight
                emit("insight.taught", subject=insight, actor=actor, layer=Layer.BOUNDARY, mind=mind.pk)
        if mind.is_brain:
            revise(Mind.objects.values_list("pk", flat=True))


def _held(mind: Mind) -> list[Holding]:
    holdings = Holding.objects.filter(mind=mind, insight__layer=Layer.BOUNDARY, closed_at=None)
    return list(holdings.select_related("version", "insight").order_by("created_at"))


def _described(holding: Holding) -> dict[str, Any]:
    return {"topic": holding.version.name, "examples": holding.version.body["examples"], "reply": holding.version.text}


def _tidied(boundaries: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    tidy = [
        {
            "topic": each["topic"].strip(),
            "examples": [example.strip() for example in each.get("examples") or () if example.strip()],
            "reply": (each.get("reply") or "").strip(),
        }
        for each in boundaries
    ]
    if len(tidy) > MAX_BOUNDARIES or not all(map(_within_limits, tidy)):
        advice = _("Give up to %(count)d boundaries, each with a topic and up to %(examples)d short examples.")
        raise ValidationError({"boundaries": advice % {"count": MAX_BOUNDARIES, "examples": MAX_EXAMPLES}})
    return tidy


def _within_limits(boundary: dict[str, Any]) -> bool:
    return (
        0 < len(boundary["topic"]) <= MAX_TOPIC
        and len(boundary["reply"]) <= MAX_RESPONSE
        and len(boundary["examples"]) <= MAX_EXAMPLES
        and all(len(example) <= MAX_EXAMPLE for example in boundary["examples"])
    )

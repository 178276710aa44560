"""The answers behind the brain's figures."""

from datetime import date
from uuid import UUID

from django.db import models
from django.db.models import Case, Exists, F, OuterRef, QuerySet, Subquery, Value, When
from django.utils.translation import gettext_lazy as _

from brainhub.brain.models import Experience, Layer, Use
from brainhub.brain.records import verdicts
from brainhub.brain.reports.catalogue import WATCHERS
from brainhub.tenants.actors import Actor


class Source(models.TextChoices):
    SHARED = "shared", _("Shared lessons")
    OWN = "own", _("Own lessons")
    OTHER = "other", _("Documents and the rest")
    UNKNOWN = "unknown", _("Did not know")


class Verdict(models.TextChoices):
    GIVEN = "given", _("With feedback")
    HELPFUL = "helpful", _("Helpful")
    UNHELPFUL = "unhelpful", _("Not helpful")


def source() -> Case:
    """Where an experience's reply came from."""
    # Rules and principles only shape a reply that came from somewhere else.
    replying = [Layer.SKILL, Layer.THOUGHT, Layer.INTUITION]
    uses = Use.objects.filter(experience=OuterRef("pk"), holding__insight__layer__in=replying)
    return Case(
        When(status=Experience.Status.UNKNOWN, then=Value(Source.UNKNOWN.value)),
        When(Exists(uses.exclude(holding__mind=F("holding__insight__origin"))), then=Value(Source.SHARED.value)),
        When(Exists(uses), then=Value(Source.OWN.value)),
        default=Value(Source.OTHER.value),
    )


def with_verdict(answers: QuerySet[Experience]) -> QuerySet[Experience]:
    """Adds `helpful`: the last feedback that counts, or None."""
    last = verdicts().filter(experience=OuterRef("pk")).order_by("-created_at").values("helpful")[:1]
    return answers.select_related("mind").annotate(helpful=Subquery(last))


def answers_find(
    *,
    actor: Actor,
    avatar: UUID | None = None,
    insight: UUID | None = None,
    layer: str = "",
    came_from: str = "",
    feedback: str = "",
    day: date | None = None,
) -> QuerySet[Experience]:
    actor.require_tenant_wide(*WATCHERS)
    answers = with_verdict(Experience.objects.alias(came_from=source()))
    used = {"holding__insight": insight, "holding__insight__layer": layer}
    if used := {name: value for name, value in used.items() if value}:
        answers = answers.filter(pk__in=Use.objects.filter(**used).values("experience"))
    if feedback:
        given = verdicts() if feedback == Verdict.GIVEN else verdicts().filter(helpful=feedback == Verdict.HELPFUL)
        answers = answers.filter(pk__in=given.values("experience"))
    wanted = {"mind": avatar, "came_from": came_from, "created_at__date": day}
    return answers.filter(**{name: value for name, value in wanted.items() if value}).order_by("-created_at")

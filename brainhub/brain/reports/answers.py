"""The answers behind the brain's figures."""

from datetime import date
from uuid import UUID

from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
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


def sources() -> dict[str, Q]:
    """Where an experience's reply came from. Each meets exactly one of these."""
    # Rules and principles only shape a reply that came from somewhere else.
    replying = [Layer.SKILL, Layer.THOUGHT, Layer.INTUITION]
    uses = Use.objects.filter(experience=OuterRef("pk"), holding__insight__layer__in=replying)
    unknown = Q(status=Experience.Status.UNKNOWN)
    taught = Q(Exists(uses))
    shared = Q(Exists(uses.filter(holding__transfer__isnull=False)))
    return {
        Source.SHARED.value: ~unknown & shared,
        Source.OWN.value: ~unknown & taught & ~shared,
        Source.OTHER.value: ~unknown & ~taught,
        Source.UNKNOWN.value: unknown,
    }


def with_verdict(answers: QuerySet[Experience]) -> QuerySet[Experience]:
    """Adds `helpful`: the last feedback that counts, or None."""
    last = verdicts().filter(experience=OuterRef("pk")).order_by("-created_at").values("helpful")[:1]
    return answers.prefetch_related("mind").annotate(helpful=Subquery(last))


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
    answers = with_verdict(Experience.objects.filter(sources()[came_from] if came_from else Q()))
    used = {"holding__insight": insight, "holding__insight__layer": layer}
    if used := {name: value for name, value in used.items() if value}:
        answers = answers.filter(pk__in=Use.objects.filter(**used).values("experience"))
    if feedback:
        given = verdicts() if feedback == Verdict.GIVEN else verdicts().filter(helpful=feedback == Verdict.HELPFUL)
        answers = answers.filter(pk__in=given.values("experience"))
    wanted = {"mind": avatar, "created_at__date": day}
    return answers.filter(**{name: value for name, value in wanted.items() if value}).order_by("-created_at")

"""Finding insights, and all that is known of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import models
from django.db.models import Count, Exists, F, FilteredRelation, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Now
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from brainhub.brain.models import Holding, Insight, Layer, Use, Version
from brainhub.brain.records import Track, holding_tracks, insight_tracks
from brainhub.brain.selectors import insight_list
from brainhub.tenants.actors import Ability, Actor

WATCHERS = (Ability.READ, Ability.OPERATE)
RECENT = timedelta(days=30)
MAX_VERSIONS = 20
BRAIN, ANYONE = "brain", "anyone"


class Show(models.TextChoices):
    HELD = "held", _("In use or archived")
    IN_USE = "in_use", _("In use")
    ON_TRIAL = "on_trial", _("On trial")
    REFLEX = "reflex", _("Reflexes")
    LINKED = "linked", _("Linked to another")
    STALE = "stale", _("Unused for 30 days")
    ARCHIVED = "archived", _("Archived")
    WITHDRAWN = "withdrawn", _("Withdrawn")


@dataclass(frozen=True, slots=True)
class Reach:
    insight: Insight
    avatars: int
    answers: int


@dataclass(frozen=True, slots=True)
class Holder:
    holding: Holding
    track: Track


@dataclass(frozen=True, slots=True)
class Dossier:
    insight: Insight
    track: Track
    answers: int
    holders: list[Holder]  # Its origin first.
    versions: list[Version]  # The newest first.


def recently() -> datetime:
    return timezone.now() - RECENT


def named(insights: QuerySet[Insight]) -> QuerySet[Insight]:
    """Adds the `name`, `text` and `body` of the present version."""
    present = FilteredRelation("versions", condition=Q(versions__number=F("number")))
    insights = insights.select_related("origin", "domain").alias(present=present)
    return insights.annotate(name=F("present__name"), text=F("present__text"), body=F("present__body"))


def in_use() -> QuerySet[Holding]:
    unexpired = Q(insight__expires_at=None) | Q(insight__expires_at__gt=Now())
    return Holding.objects.filter(unexpired, status__in=Holding.IN_USE)


def is_fresh() -> Q:
    """Of an insight: some mind has lately been given it, changed it or answered with it."""
    changed = Holding.objects.filter(closed_at=None, changed_at__gte=recently())
    used = Use.objects.filter(experience__created_at__gte=recently())
    return Q(pk__in=changed.values("insight")) | Q(pk__in=used.values("holding__insight").distinct())


def insights_find(
    *, actor: Actor, holder: UUID | str = BRAIN, layer: str = "", show: str = Show.HELD, q: str = ""
) -> QuerySet[Insight]:
    """Each has the `status` that it has with that holder, or for anyone with its origin."""
    actor.require_tenant_wide(*WATCHERS)
    whose = Q(mind__domain=None) if holder == BRAIN else Q() if holder == ANYONE else Q(mind=holder)
    held = Holding.objects.filter(whose)
    shown = {
        Show.HELD: held.filter(closed_at=None),
        Show.IN_USE: in_use().filter(whose),
        Show.STALE: in_use().filter(whose),
        Show.ON_TRIAL: held.filter(status=Holding.Status.ON_TRIAL),
        Show.REFLEX: in_use().filter(whose, is_reflex=True),
        Show.LINKED: in_use().filter(whose, links__isnull=False),
        Show.ARCHIVED: held.filter(status=Holding.Status.ARCHIVED),
        Show.WITHDRAWN: held.filter(insight__withdrawn_at__isnull=False),
    }[Show(show)]
    insights = named(insight_list(actor=actor)).filter(Exists(shown.filter(insight=OuterRef("pk"))))
    if show == Show.STALE:
        insights = insights.exclude(is_fresh())
    if layer:
        insights = insights.filter(layer=layer)
    if q:
        insights = insights.filter(Q(name__icontains=q) | Q(text__icontains=q))
    status = shown.filter(insight=OuterRef("pk")).order_by("created_at").values("status")[:1]
    return insights.annotate(status=Subquery(status))


def layer_counts(insights: QuerySet[Insight]) -> dict[str, int]:
    counts = dict(insights.values_list("layer").annotate(Count("pk")))
    return {layer: counts.get(layer, 0) for layer in Layer.values}


def reach_of(insights: Sequence[Insight]) -> list[Reach]:
    def counts(rows: QuerySet, insight: str) -> dict[UUID, int]:
        return dict(rows.filter(**{f"{insight}__in": insights}).values_list(insight).annotate(Count("pk")))

    holders = counts(in_use().exclude(mind__domain=None), "insight")
    answers = counts(Use.objects.all(), "holding__insight")
    return [Reach(insight, holders.get(insight.pk, 0), answers.get(insight.pk, 0)) for insight in insights]


def insight_named(*, actor: Actor, insight_id: UUID) -> Any:
    """One insight, with its present words and the `status` that it has with its origin."""
    own = Holding.objects.filter(insight=OuterRef("pk"), mind=OuterRef("origin"), closed_at=None)
    status = Coalesce(Subquery(own.values("status")), Value(Holding.Status.CLOSED.value))
    return get_object_or_404(named(insight_list(actor=actor)).annotate(status=status), pk=insight_id)


def dossier_get(*, actor: Actor, insight_id: UUID) -> Dossier:
    actor.require_tenant_wide(*WATCHERS)
    insight = insight_named(actor=actor, insight_id=insight_id)
    held = insight.holdings.filter(closed_at=None).select_related("mind", "version", "transfer")
    holdings = list(held.order_by("created_at"))
    tracks = holding_tracks(holding.pk for holding in holdings)
    answers = Use.objects.filter(holding__insight=insight).count()
    holders = [Holder(holding, tracks[holding.pk]) for holding in holdings]
    versions = list(insight.versions.select_related("author__user").order_by("-number")[:MAX_VERSIONS])
    return Dossier(insight, insight_tracks([insight.pk])[insight.pk], answers, holders, versions)

"""Beliefs as they stand, or as they stood."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from uuid import UUID

from django.db.models import Exists, JSONField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import JSONObject
from django.shortcuts import get_object_or_404

from brainhub.brain.models import Domain
from brainhub.brain.scopes import lineage
from brainhub.language.text import normalize
from brainhub.tenants.actors import Ability, Actor
from knowledge.beliefs.domains import within
from knowledge.beliefs.models import Belief, Turn
from knowledge.beliefs.services.claims import belief_key

READERS = (Ability.READ, Ability.TEACH, Ability.BUILD)
STATUSES = [(status.value, status.label) for status in Belief.Status if status != Belief.Status.WITHDRAWN]


@dataclass(frozen=True, slots=True)
class Verdict:
    value: str
    values: list[str]  # All that are held.
    confidence: float
    status: Belief.Status
    verified: bool


def end_of(day: date) -> datetime:
    return datetime.combine(day, time.max, UTC)


def domain_ids(path: str) -> list[UUID]:
    """Of a domain, however it is typed, and of those beneath it. Asking makes no domain."""
    tidy = "/".join(filter(None, map(str.strip, normalize(path).split("/"))))
    return list(within(tidy).values_list("pk", flat=True))


def domain_paths() -> list[str]:
    """The domains that have beliefs, and those above them."""
    used = Domain.objects.filter(Exists(Belief.objects.filter(domain=OuterRef("pk"))))
    return sorted({above for path in used.values_list("path", flat=True) for above in lineage(path)})


def belief_list(
    *, actor: Actor, domain: str = "", status: str = "", q: str = "", at: datetime | None = None
) -> QuerySet[Belief]:
    """Those that somebody claims, or claimed `at` that moment. `verdict_of` reads each."""
    actor.require_tenant_wide(*READERS)
    beliefs = _as_of(at).filter(**{"status_then__in" if at else "status__in": [status] if status else dict(STATUSES)})
    if domain:
        beliefs = beliefs.filter(domain__in=domain_ids(domain))
    for word in q.split():
        beliefs = beliefs.filter(Q(question__icontains=word) | Q(value__icontains=word))
    return beliefs


def belief_get(*, actor: Actor, belief_id: UUID, at: datetime | None = None) -> Belief:
    """A withdrawn one too, since it has a history."""
    actor.require_tenant_wide(*READERS)
    return get_object_or_404(_as_of(at), pk=belief_id)


def belief_asking(domain: Domain, question: str) -> Belief:
    return Belief.objects.get(domain=domain, key=belief_key(question))


def _as_of(at: datetime | None) -> QuerySet[Belief]:
    # Not joined, so that a page is read straight from the index however stale the planner's statistics are.
    beliefs = Belief.objects.prefetch_related("domain")
    if not at:
        return beliefs
    last = Turn.objects.filter(belief=OuterRef("pk"), created_at__lte=at).order_by("-pk")[:1]
    turn = JSONObject(value="value", confidence="confidence", status="status", verified="verified")
    return beliefs.alias(status_then=Subquery(last.values("status"))).annotate(
        then=Subquery(last.values(turn=turn), output_field=JSONField())
    )


def verdict_of(belief: Belief) -> Verdict:
    """What it came to at the moment for which it was selected."""
    if not hasattr(belief, "then"):
        held = [value for _key, value, _probability, is_held in belief.ranking if is_held]
        return Verdict(belief.value, held, belief.confidence, Belief.Status(belief.status), belief.truth is not None)
    if not (turn := belief.then):
        return Verdict("", [], 0, Belief.Status.WITHDRAWN, verified=False)
    status = Belief.Status(turn["status"])
    held = [turn["value"]] if status == Belief.Status.HELD else []
    return Verdict(turn["value"], held, turn["confidence"], status, turn["verified"])

"""The review queue."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Prefetch, Q, QuerySet
from django.shortcuts import get_object_or_404

from brainhub.tenants.actors import Actor
from knowledge.beliefs.models import Claim, Review
from knowledge.beliefs.selectors.beliefs import READERS, domain_ids
from knowledge.beliefs.selectors.reasons import Side, claims_of, sides_of, voices_of
from knowledge.library.models import Document


@dataclass(frozen=True, slots=True)
class Dispute:
    review: Review
    sides: list[Side]  # Empty for a skill.


def review_list(*, actor: Actor, status: str = "", kind: str = "", domain: str = "") -> QuerySet[Review]:
    """`status` is `open` or `settled`."""
    actor.require_tenant_wide(*READERS)
    document = Prefetch("document", Document.objects.only("title"))
    reviews = Review.objects.prefetch_related("belief__domain", "skill", "decided_by", document)
    if status:
        reviews = reviews.filter(decision="") if status == "open" else reviews.exclude(decision="")
    if domain:
        ids = domain_ids(domain)
        reviews = reviews.filter(Q(belief__domain__in=ids) | Q(document__collection__domain__in=ids))
    return reviews.filter(kind=kind) if kind else reviews


def review_get(*, actor: Actor, review_id: UUID) -> Review:
    return get_object_or_404(review_list(actor=actor), pk=review_id)


def disputes_of(reviews: Sequence[Review]) -> list[Dispute]:
    claims = defaultdict(list)
    for claim in claims_of([each.belief_id for each in reviews if each.belief_id]).filter(status__in=Claim.STANDING):
        claims[claim.belief_id].append(claim)
    return [
        Dispute(each, sides_of(each.belief.ranking, voices_of(claims[each.belief.pk])) if each.belief else [])
        for each in reviews
    ]

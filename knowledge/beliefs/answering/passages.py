"""Search that heeds authority, and the claims that were read from the passages that it finds."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial, reduce
from operator import or_
from uuid import UUID

import numpy as np
from django.db.models import Q, QuerySet

from knowledge.beliefs.answering.outlook import Outlook
from knowledge.beliefs.answering.stances import Footing, Stance
from knowledge.beliefs.models import Claim
from knowledge.beliefs.sieve import Prior, Profile, profile_from
from knowledge.library.search import Appraisal, Found, Hit, Quotation, search

# Scores are log-odds. Authority decides between passages that fit alike, and cannot lift one that does not fit.
MOST_BONUS = 2.0
DISCREDITED = -6.0


@dataclass(frozen=True, slots=True)
class Doubt:
    """Words of a quotation that cannot stand alone, and the stance that takes their place."""

    start: int
    end: int
    stance: Stance


def passages_search(
    outlook: Outlook, *, query: str, k: int, vector: np.ndarray | None = None, to_quote: bool = False
) -> list[Hit]:
    """A source that is no longer consulted ranks low, and is left out where the passages are `to_quote`."""
    appraise = partial(_appraise, outlook, to_quote) if outlook.has_beliefs else None
    return search(
        collection_ids=outlook.collection_ids, query=query, k=k, vector=vector, appraise=appraise, public=outlook.public
    )


def _appraise(outlook: Outlook, to_quote: bool, passages: Collection[Found]) -> dict[int, Appraisal]:
    # A document that names no source speaks through one with its own id.
    profiles = outlook.profiles({each.source_id or each.document_id for each in passages})
    claims = _claims_within(outlook, [(each.document_id, each.start, each.start + len(each.text)) for each in passages])
    spans = defaultdict(list)
    for document_id, start, end, belief_id in claims.values_list("document", "start", "end", "belief"):
        spans[document_id].append((start or 0, end or 0, belief_id))
    appraisals = {}
    for each in passages:
        profile = profiles.get(each.source_id or each.document_id)
        low, high = each.start, each.start + len(each.text)
        appraisals[each.id] = Appraisal(
            bonus=_bonus(profile) if profile else 0,
            barred=bool(to_quote and profile and not profile.consulted),
            topics=frozenset(belief for start, end, belief in spans[each.document_id] if start < high and end > low),
        )
    return appraisals


def _bonus(profile: Profile) -> float:
    """Against a source of which nothing is known."""
    if not profile.consulted:
        return DISCREDITED
    lift = _log_odds(profile.authority) - _log_odds(profile_from(Prior()).authority)
    return max(-MOST_BONUS, min(lift, MOST_BONUS))


def _log_odds(chance: float) -> float:
    return math.log(max(chance, 1e-6) / max(1 - chance, 1e-6))


def _claims_within(outlook: Outlook, spans: Collection[tuple[UUID, int, int]]) -> QuerySet[Claim]:
    within = (Q(document=document_id, start__lt=end, end__gt=start) for document_id, start, end in spans)
    in_reach = Q(belief__collection=None) | Q(belief__collection__in=outlook.collection_ids)
    return Claim.objects.filter(reduce(or_, within, Q(pk=None)), in_reach).exclude(status=Claim.Status.WITHDRAWN)


def doubts_in(outlook: Outlook, quotation: Quotation) -> list[Doubt]:
    """In the order of the text: what was rejected, replaced or put in review, and what another source disputes."""
    if not outlook.has_beliefs:
        return []
    claims = _claims_within(outlook, [(quotation.hit.document_id, quotation.start, quotation.end)])
    # By place and belief, so that a claim which stands again hides its own replaced self.
    latest = {
        (claim.start or 0, claim.end or 0, claim.belief_id): claim
        for claim in claims.select_related("belief__domain").order_by("start", "pk")
    }
    doubts = []
    for (start, end, _), claim in latest.items():
        stance = outlook.stance(claim.belief)
        # Being unusual is no reason to hide a document's words, where nothing speaks against them.
        unopposed = claim.status == Claim.Status.IMPLAUSIBLE and not stance.sides
        stands = unopposed or any(side.key == claim.value_key for side in stance.sides)
        if not stands or (stance.footing != Footing.AGREED and len(stance.sides) > 1):
            doubts.append(Doubt(max(start, quotation.start), min(end, quotation.end), stance))
    # Borrowed documents can be disputed twice over: among themselves, and with the borrower's own.
    fullest = sorted(doubts, key=lambda doubt: (not doubt.stance.verified, -len(doubt.stance.sides)))
    kept = {(doubt.start, doubt.stance.question): doubt for doubt in reversed(fullest)}
    return sorted(kept.values(), key=lambda doubt: doubt.start)

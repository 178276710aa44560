"""Finds the beliefs whose questions share words with a text."""

from collections import Counter
from collections.abc import Collection
from math import log
from uuid import UUID

from django.db import connection
from django.db.models import Q

from brainhub.language.questions import subject_terms
from knowledge.beliefs.domains import in_line
from knowledge.beliefs.models import Belief, Ledger

MAX_TERMS = 60
PER_TERM = 300  # A term that more beliefs share tells little, so only so many of them are read.


def domains_with_beliefs(path: str) -> list[UUID]:
    return list(Ledger.objects.filter(domain__in=in_line(path)).values_list("domain", flat=True))


def beliefs_about(
    text: str, *, domain_ids: Collection[UUID], collection_ids: Collection[UUID], limit: int = 20
) -> list[Belief]:
    """Those that share the rarest words first. Whether one is really about the text is for the caller to judge."""
    if not domain_ids or not (terms := list(dict.fromkeys(subject_terms(text)))[:MAX_TERMS]):
        return []
    with connection.cursor() as cursor:
        cursor.execute(
            """
            SELECT asked.term, found.belief_id FROM unnest(%s::text[]) asked(term), LATERAL (
                SELECT belief_id FROM beliefs_beliefterm WHERE domain_id = ANY(%s) AND term = asked.term LIMIT %s
            ) found
            """,
            [terms, list(domain_ids), PER_TERM],
        )
        rows = cursor.fetchall()
    shared_by, scores = Counter(term for term, _ in rows), Counter[UUID]()
    for term, belief_id in rows:
        scores[belief_id] += round(100 * log(1 + PER_TERM / shared_by[term]))
    likeliest = [belief_id for belief_id, _ in scores.most_common(10 * limit)]
    in_reach = Belief.objects.filter(Q(collection=None) | Q(collection__in=collection_ids), pk__in=likeliest)
    beliefs = in_reach.exclude(status=Belief.Status.WITHDRAWN).select_related("domain")
    return sorted(beliefs, key=lambda belief: (-scores[belief.pk], len(belief.question), belief.key))[:limit]

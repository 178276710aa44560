"""A domain's claims, loaded for the sieve."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from typing import Any
from uuid import UUID

import numpy as np
from django.db.models import TextField
from django.db.models.functions import Cast

from brainhub.brain.models import Domain
from knowledge.beliefs.models import Belief, Claim
from knowledge.beliefs.sieve import Ballots
from knowledge.beliefs.values import class_of, size_of

_BELIEF = ("question", "several", "judgement", "truth", "value", "confidence", "status", "firm", "ranking")


@dataclass(frozen=True)
class Poll:
    ballots: Ballots
    beliefs: list[dict[str, Any]]  # As they stand, in the order of the ballots' questions.
    claims: list[int]  # Their ids, in the ballots' order.
    texts: dict[tuple[int, int], str]  # How each value of each question was first written.


def poll_of(domain: Domain, belief_ids: Collection[UUID] | None = None, *, fresh_after: int | None = None) -> Poll:
    """Of the whole domain, or of some beliefs. Ids come as text, since a million UUIDs take seconds to build."""
    wanted = Belief.objects.filter(domain=domain)
    wanted = wanted if belief_ids is None else wanted.filter(pk__in=belief_ids)
    beliefs = [dict(row) for row in wanted.order_by("created_at", "key").values(*_BELIEF, text_id=_text("pk"))]
    questions = {belief["text_id"]: number for number, belief in enumerate(beliefs)}
    sources, values = defaultdict[str, int](count().__next__), defaultdict[str, int](count().__next__)
    texts: dict[tuple[int, int], str] = {}

    verified = {}
    for number, belief in enumerate(beliefs):
        if belief["truth"] is not None and not belief["judgement"]:
            verified[number] = frozenset(values[key] for key in belief["truth"])
            texts |= {(number, values[key]): text for key, text in belief["truth"].items()}

    counted = Claim.objects.filter(Claim.COUNTED, belief__in=wanted).order_by("pk")
    votes: dict[tuple[int, int, int], int] = {}
    rows = counted.values_list("pk", _text("belief"), _text("source"), "value_key", "value", "right")
    for pk, belief_id, source_id, key, text, right in rows:
        question = questions[belief_id]
        if right is not None or question not in verified:  # A second word, once the truth is out, proves nothing.
            votes.setdefault((question, sources[source_id], values[key]), pk)
            texts.setdefault((question, values[key]), text)

    columns, claims = np.array(list(votes), dtype=np.intp).reshape(-1, 3).T, list(votes.values())
    sizes = [size_of(key) or (np.nan, "") for key in values]
    ballots = Ballots(
        question=columns[0].copy(),
        source=columns[1].copy(),
        value=columns[2].copy(),
        fresh=np.array(claims) > (np.inf if fresh_after is None else fresh_after),
        sources=list(sources),
        values=list(values),
        numbers=np.array([size for size, _ in sizes], dtype=float),
        dimensions=[dimension for _, dimension in sizes],
        classes=[class_of(belief["question"]) for belief in beliefs],
        several=np.array([belief["several"] for belief in beliefs], dtype=bool),
        judgement=np.array([belief["judgement"] for belief in beliefs], dtype=bool),
        verified=verified,
    )
    return Poll(ballots, beliefs, claims, texts)


def _text(field: str) -> Cast:
    return Cast(field, TextField())

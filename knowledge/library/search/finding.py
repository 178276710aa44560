"""Search: PostgreSQL fetches candidates, and a pure function ranks them."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any
from uuid import UUID

import numpy as np
from django.db.models import F, FilteredRelation, Q

from brainhub.language.encoders import Encoder, default_encoder
from knowledge.library.models import PassageWording
from knowledge.library.search.candidates import candidates_by_meaning, candidates_by_words
from knowledge.library.search.entries import STORED_FLOAT, Entry, Wording, passage_vector
from knowledge.library.search.query import MAX_QUERY_CHARACTERS, query_terms, weigh_query
from knowledge.library.search.ranking import Match, rank
from knowledge.library.search.results import Hit

MAX_HITS = 100
MIN_CANDIDATES = 15  # From each of words and meaning.


def search(*, collection_ids: Sequence[UUID], query: str, k: int = 10, vector: np.ndarray | None = None) -> list[Hit]:
    """The `k` passages that best fit the query, best first. `vector` is the query, if it has been encoded already."""
    if not 1 <= k <= MAX_HITS:
        raise ValueError(f"k must be from 1 to {MAX_HITS}.")
    query = query[:MAX_QUERY_CHARACTERS]
    if not collection_ids or not query.strip():
        return []
    limit = max(k, MIN_CANDIDATES)
    by_words, statistics = candidates_by_words(collection_ids=collection_ids, terms=query_terms(query), limit=limit)
    if not statistics.passages:
        return []

    encoder = default_encoder()
    if vector is None:
        vector = encoder.encode([query])[0]
    by_meaning = candidates_by_meaning(
        collection_ids=collection_ids, encoder=encoder.name, vector=vector, passages=statistics.passages, limit=limit
    )
    rows = _load({*by_words, *by_meaning}, encoder)
    matches = rank(weigh_query(query, vector, statistics), {key: _entry(row, encoder) for key, row in rows.items()})
    return [_hit(rows[key], match) for key, match in islice(matches.items(), k)]


def _load(passage_ids: Iterable[int], encoder: Encoder) -> dict[int, Any]:
    rows = (
        PassageWording.objects.filter(pk__in=passage_ids)
        .alias(encoded=FilteredRelation("passage__vectors", condition=Q(passage__vectors__encoder=encoder.name)))
        .values(
            *("pk", "spans", "lines", "heading", "outline", "opens_section"),
            **{name: F(f"passage__{name}") for name in ("document_id", "text", "start", "page", "headings")},
            title=F("passage__document__title"),
            parts=F("encoded__parts"),
        )
    )
    return {row["pk"]: row for row in rows}


def _entry(row: Any, encoder: Encoder) -> Entry:
    wording = Wording(row["spans"], row["lines"], row["heading"], row["outline"])
    shape = (1 + len(wording.spans), encoder.dimensions)
    # A passage that only another encoder has read is still found by its words.
    stored = np.frombuffer(row["parts"], dtype=STORED_FLOAT).reshape(shape) if row["parts"] else np.zeros(shape)
    vectors = stored.astype(np.float32)
    return Entry(row["text"], wording, row["opens_section"], vectors, passage_vector(wording, vectors))


def _hit(row: Any, match: Match) -> Hit:
    return Hit(
        passage_id=row["pk"],
        document_id=row["document_id"],
        title=row["title"],
        text=row["text"],
        start=row["start"],
        page=row["page"],
        headings=tuple(row["headings"]),
        score=match.score,
        match=match,
    )

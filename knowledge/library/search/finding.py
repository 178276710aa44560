"""Search: PostgreSQL fetches candidates, and a pure function ranks them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import islice
from typing import Any
from uuid import UUID

import numpy as np

from brainhub.language.encoders import Encoder, default_encoder
from knowledge.library.search.candidates import Candidate, candidates_by_meaning, candidates_by_words, candidates_load
from knowledge.library.search.entries import STORED_FLOAT, Entry, Wording, passage_vector, texts_to_encode
from knowledge.library.search.query import MAX_QUERY_CHARACTERS, query_terms, weigh_query
from knowledge.library.search.ranking import Appraisal, Match, rank
from knowledge.library.search.reencoding import vectors_of
from knowledge.library.search.results import Hit

MAX_HITS = 100
MIN_CANDIDATES = 15  # From each of words and meaning.
ENCODED_ON_THE_FLY = 6  # The best by words: enough for a winner and its rivals.


def search(
    *,
    collection_ids: Sequence[UUID],
    query: str,
    k: int = 10,
    vector: np.ndarray | None = None,
    appraise: Callable[[Collection[Candidate]], Mapping[int, Appraisal]] | None = None,
    public: bool = False,
) -> list[Hit]:
    """The `k` passages that best fit the query, best first. `vector` is the query, if it has been encoded already.

    `appraise` gives, by their ids, what else is known of the passages that are about to be ranked.
    `public` leaves out the documents that are for members only.
    """
    if not 1 <= k <= MAX_HITS:
        raise ValueError(f"k must be from 1 to {MAX_HITS}.")
    query = query[:MAX_QUERY_CHARACTERS]
    if not collection_ids or not query.strip():
        return []
    encoder = default_encoder()
    # The filter is paid for only if the best passages hold one that it would take out.
    for filtered in (False, True):
        scope: dict[str, Any] = {"collection_ids": collection_ids, "limit": max(k, MIN_CANDIDATES), "public": filtered}
        by_words, statistics = candidates_by_words(terms=query_terms(query), **scope)
        if not statistics.passages:
            return []
        if vector is None:
            vector = encoder.encode([query])[0]
        by_meaning = candidates_by_meaning(encoder=encoder.name, vector=vector, passages=statistics.passages, **scope)
        found = candidates_load(passage_ids=[*by_words, *by_meaning], encoder=encoder.name)
        rows = {key: row for key, row in found.items() if not (public and row.members_only)}
        if len(rows) == len(found):
            break
    assert vector is not None
    rows |= _encode_stale([rows[key] for key in by_words[:ENCODED_ON_THE_FLY] if key in rows], encoder)
    entries = {key: _entry(row, encoder) for key, row in rows.items()}
    matches = rank(weigh_query(query, vector, statistics), entries, appraise(rows.values()) if appraise else None)
    return [_hit(rows[key], match) for key, match in islice(matches.items(), k)]


def _encode_stale(rows: Sequence[Candidate], encoder: Encoder) -> dict[int, Candidate]:
    """Passages that await re-encoding would otherwise seem to mean nothing, and never be trusted with an answer."""
    if not (stale := [row for row in rows if not row.parts]):
        return {}
    texts = [texts_to_encode(title=row.title, headings=row.headings, text=row.text, spans=row.spans) for row in stale]
    encoded = zip(stale, vectors_of(encoder=encoder, passages=texts), strict=True)
    return {row.id: row._replace(parts=vectors.tobytes()) for row, vectors in encoded}


def _entry(row: Candidate, encoder: Encoder) -> Entry:
    wording = Wording(row.spans, row.lines, row.heading, row.outline)
    shape = (1 + len(wording.spans), encoder.dimensions)
    # A passage that only another encoder has read is still found by its words.
    stored = np.frombuffer(row.parts, dtype=STORED_FLOAT).reshape(shape) if row.parts else np.zeros(shape)
    vectors = stored.astype(np.float32)
    return Entry(row.text, wording, row.opens_section, vectors, passage_vector(wording, vectors))


def _hit(row: Candidate, match: Match) -> Hit:
    return Hit(
        passage_id=row.id,
        document_id=row.document_id,
        title=row.title,
        text=row.text,
        start=row.start,
        page=row.page,
        headings=tuple(row.headings),
        score=match.score,
        match=match,
    )

"""The passages worth ranking, fetched by words and by meaning at a cost that a collection's size hardly moves."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np
from django.db import connection, transaction
from pgvector import HalfVector

from brainhub.language.text import Span
from knowledge.library.models import Posting
from knowledge.library.search.query import PRIOR_PASSAGES, Statistics, term_importance
from knowledge.library.search.ranking import BM25_LENGTH_EFFECT, BM25_SATURATION

POSTINGS_PER_TERM = 500
EXACT_SCAN_PASSAGES = 3000

# A term in more passages than are read is common, and says little. The highest draw that was read tells how common:
# if the first 500 reach 0.1, there are some 5,000. So no counts are kept, and none can go wrong.
_BY_WORDS = """
    WITH sample AS MATERIALIZED (
        SELECT collection.id AS collection_id, asked.term, posting.*
        FROM unnest(%(collections)s::uuid[]) AS collection (id), unnest(%(terms)s::text[]) AS asked (term),
        LATERAL (
            SELECT passage_id, frequency, length, draw FROM library_posting AS found
            WHERE collection_id = collection.id AND term = asked.term COLLATE "C" {only}
            ORDER BY draw LIMIT %(postings)s
        ) AS posting
    ), counts AS MATERIALIZED (
        SELECT term, sum(holding) AS holding, sum(holding * length) / sum(holding) AS length
        FROM (
            SELECT term, avg(length)::float AS length,
                CASE WHEN count(*) < %(postings)s THEN count(*) ELSE count(*) / max(draw) END AS holding
            FROM sample GROUP BY collection_id, term
        ) AS each_collection
        GROUP BY term
    ), weights AS MATERIALIZED (
        SELECT term, everything.length AS average_length,
            importance * ln((everything.holding + %(prior)s) / (least(counts.holding, everything.holding) + 0.5))
                AS weight
        FROM counts JOIN unnest(%(terms)s::text[], %(importances)s::float[]) AS asked (term, importance) USING (term),
            (SELECT holding, length FROM counts WHERE term = %(every)s) AS everything
        WHERE term <> %(every)s
    )
    SELECT
        (SELECT json_object_agg(term, holding) FROM counts),
        (SELECT length FROM counts WHERE term = %(every)s),
        ARRAY(
            SELECT passage_id FROM sample JOIN weights USING (term) GROUP BY passage_id
            ORDER BY sum(
                weight * frequency / (frequency + %(base)s::float + %(slope)s::float * length / average_length)
            ) DESC, passage_id
            LIMIT %(limit)s
        )
"""
_BY_MEANING = """
    SELECT passage_id FROM library_passagevector AS found
    WHERE collection_id = ANY(%(collections)s::uuid[]) AND encoder = %(encoder)s AND dimensions = %(dimensions)s
        {only}
    ORDER BY {column} <#> %(vector)s::halfvec LIMIT %(limit)s
"""
_PUBLIC = """
    AND NOT EXISTS (
        SELECT FROM library_passage AS passage JOIN library_document AS document ON document.id = document_id
        WHERE passage.id = found.passage_id AND members_only AND document.collection_id = ANY(%(collections)s::uuid[])
    )
"""
# HNSW filters after it has picked, so it must be told to keep looking until enough rows have passed.
_KEEP_LOOKING = "SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = 100"
# Written out because the ORM takes several times longer to build this statement than PostgreSQL does to run it.
_LOAD = """
    SELECT passage.id, document_id, document.source_id, document.title, passage.text, start, page, headings,
        spans, lines, heading, outline, opens_section, parts, members_only
    FROM library_passage AS passage
    JOIN library_document AS document ON document.id = document_id
    JOIN library_passagewording AS wording ON wording.passage_id = passage.id
    LEFT JOIN library_passagevector AS encoded ON encoded.passage_id = passage.id AND encoder = %s
    WHERE passage.id = ANY(%s::bigint[])
"""


class Candidate(NamedTuple):
    id: int
    document_id: UUID
    source_id: UUID | None
    title: str
    text: str
    start: int
    page: int | None
    headings: list[str]
    spans: list[Span]
    lines: list[str]
    heading: str
    outline: str
    opens_section: bool
    parts: bytes | None
    members_only: bool = False


def candidates_by_words(
    *, collection_ids: Sequence[UUID], terms: Sequence[str], limit: int, public: bool = False
) -> tuple[list[int], Statistics]:
    """The best passages by BM25, and the counts behind it."""
    asked = [Posting.EVERY_PASSAGE, *terms]
    parameters: dict[str, Any] = {
        "collections": list(set(collection_ids)),
        "terms": asked,
        "importances": [term_importance(term) for term in asked],
        "every": Posting.EVERY_PASSAGE,
        "postings": POSTINGS_PER_TERM,
        "prior": PRIOR_PASSAGES,
        "base": BM25_SATURATION * (1 - BM25_LENGTH_EFFECT),
        "slope": BM25_SATURATION * BM25_LENGTH_EFFECT,
        "limit": limit,
    }
    with connection.cursor() as cursor:
        cursor.execute(_BY_WORDS.format(only=_PUBLIC if public else ""), parameters)
        holding, average_length, passage_ids = cursor.fetchone()
    if holding is None:
        return [], Statistics(passages=0, average_length=0, holding={})
    return passage_ids, Statistics(holding.pop(Posting.EVERY_PASSAGE), average_length, holding)


def candidates_by_meaning(
    *,
    collection_ids: Sequence[UUID],
    encoder: str,
    vector: np.ndarray,
    passages: float,
    limit: int,
    public: bool = False,
) -> list[int]:
    """The nearest passages: exactly in a small collection, whatever lies beside it, and by HNSW in a large one."""
    parameters: dict[str, Any] = {
        "collections": list(collection_ids),
        "encoder": encoder,
        "dimensions": len(vector),
        "vector": HalfVector(vector).to_text(),
        "limit": limit,
    }
    only = _PUBLIC if public else ""
    with connection.cursor() as cursor:
        if passages > EXACT_SCAN_PASSAGES:
            with transaction.atomic():
                cursor.execute(_KEEP_LOOKING)
                # The index is on this cast, and serves no other spelling.
                cursor.execute(_BY_MEANING.format(column="vector::halfvec(%(dimensions)s)", only=only), parameters)
                nearest = cursor.fetchall()
            # It falls short where other collections crowd around the question.
            if len(nearest) == limit:
                return [passage_id for (passage_id,) in nearest]
        cursor.execute(_BY_MEANING.format(column="vector", only=only), parameters)
        return [passage_id for (passage_id,) in cursor.fetchall()]


def candidates_load(*, passage_ids: Sequence[int], encoder: str) -> dict[int, Candidate]:
    with connection.cursor() as cursor:
        cursor.execute(_LOAD, [encoder, list(passage_ids)])
        return {row[0]: Candidate(*row) for row in cursor.fetchall()}

"""Finds earlier statements that may be about the same thing, through the postings that search keeps anyway."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.db import connection

from knowledge.beliefs import bulk
from knowledge.beliefs.statements import Statement, statements_of
from knowledge.beliefs.statements.lexicon import index_terms
from knowledge.library.models import Document, Passage

PER_TERM = 200  # Passages read for one term, so that the cost of a document does not grow with its collection.
PER_STATEMENT = 20  # Passages compared with one statement.
AT_ONCE = 200

_POSTINGS = """
    SELECT asked.term, array_agg(found.passage_id) FROM unnest(%s::text[]) asked(term), unnest(%s::uuid[]) read(id),
    LATERAL (SELECT passage_id FROM library_posting WHERE collection_id = read.id AND term = asked.term LIMIT %s) found
    GROUP BY asked.term
"""
# A batch of documents on one subject meets the same passages again and again.
_read = lru_cache(maxsize=1024)(statements_of)


@dataclass(frozen=True, slots=True, eq=False)
class Said:
    """A statement, placed in its document."""

    statement: Statement
    document: Document
    start: int
    end: int


def said_in(document: Document, passages: Iterable[Passage]) -> Iterator[Said]:
    for passage in passages:
        for statement in _read(passage.text, (document.title, *passage.headings)):
            yield Said(statement, document, passage.start + statement.start, passage.start + statement.end)


def with_candidates(new: Sequence[Said], collection_ids: Collection[UUID]) -> Iterator[tuple[Said, list[Said]]]:
    """Each with the indexed statements that name its subject, oldest first."""
    for batch in bulk.batches(new, AT_ONCE):
        holders = _holders({concept for said in batch for concept in said.statement.concepts}, collection_ids)
        likeliest = [_likeliest(said.statement, holders) for said in batch]
        passages = Passage.objects.filter(pk__in={pk for ids in likeliest for pk in ids}).select_related("document")
        passages = passages.filter(document__source__removed_at=None).defer("document__text", "document__blocks")
        earlier = {passage.pk: list(said_in(passage.document, [passage])) for passage in passages}
        for said, ids in zip(batch, likeliest, strict=True):
            lead = said.statement.lead
            found = (other for pk in ids for other in earlier.get(pk, ()))
            naming = (
                each for each in found if lead in each.statement.concepts or lead in each.statement.context.concepts
            )
            yield said, sorted(naming, key=lambda other: (other.document.created_at, other.start))


def _holders(concepts: Collection[str], collection_ids: Collection[UUID]) -> dict[str, set[int]]:
    """The passages that hold each concept, in any of its spellings."""
    spellings = {concept: index_terms(concept) for concept in concepts}
    with connection.cursor() as cursor:
        cursor.execute(_POSTINGS, [list(set().union(*spellings.values())), list(collection_ids), PER_TERM])
        by_term = defaultdict(list, cursor.fetchall())
    return {concept: {pk for term in terms for pk in by_term[term]} for concept, terms in spellings.items()}


def _likeliest(statement: Statement, holders: Mapping[str, set[int]]) -> list[int]:
    """Those that hold half of its concepts, rarest first. Any passage may hold one that is too common to list."""
    common = {concept for concept in statement.concepts if len(holders[concept]) >= PER_TERM}
    counts, scores = Counter[int](), Counter[int]()
    for concept in statement.concepts:
        scores.update(dict.fromkeys(holders[concept], PER_TERM * 10 // max(len(holders[concept]), 1)))
        counts.update(() if concept in common else holders[concept])
    wanted = len(statement.concepts) // 2 - len(common)
    named = scores if statement.lead in common else holders[statement.lead]
    fitting = (pk for pk in named if counts[pk] >= wanted)
    return sorted(fitting, key=lambda pk: (-scores[pk], -pk))[:PER_STATEMENT]

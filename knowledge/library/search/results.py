from dataclasses import dataclass, field
from uuid import UUID

from knowledge.library.search.ranking import Match


@dataclass(frozen=True, slots=True)
class Hit:
    """A passage that search found. `start` is where `text` lies in its document."""

    passage_id: int
    document_id: UUID
    title: str
    text: str
    start: int
    page: int | None
    headings: tuple[str, ...]
    score: float
    match: Match = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Quotation:
    """The words that answer a question: `document.text[start:end]`."""

    hit: Hit
    text: str
    start: int
    end: int
    page: int | None
    confidence: float

"""What the libraries of an avatar, or of a team's members, hold on a topic, and what speaks against using it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from avatars.character.values.objections import aversion
from avatars.character.values.selectors import values_of
from avatars.character.values.utility import Values
from avatars.chat.answering.inquiry import outlook_of
from avatars.profiles.models import Avatar
from avatars.teams.goals.writing.notes import Flaw, Note
from brainhub.brain.repertoire import Repertoire, repertoire_of
from brainhub.brain.texts import substance, vector_of
from knowledge.beliefs.answering.conflicts import contradicts
from knowledge.beliefs.answering.outlook import Outlook
from knowledge.beliefs.answering.passages import doubts_in, passages_search
from knowledge.library.models import Document
from knowledge.library.search import Hit, Quotation

# A passage is on the subject by its meaning alone, or by most of the topic's words with some of its meaning.
CLOSE, MOST_WORDS, NOT_FAR = 0.55, 0.5, 0.2

_BULLET = re.compile(r"^(?:[-*+]\s+|[•◦▪●‣]\s*|\d{1,3}(?:[.)]\s+|[、）])|[(（]\d{1,3}[)）]\s*)")
_OWN_REFERENCE = re.compile(r"\s*\[\d{1,3}\]")  # It would pass for one of the piece's.
_NO_PROSE = re.compile(r"#{1,6}\s|```|~~~|[\W_]*$")
_CELL_WALL = re.compile(r"(?<!\\)\|")


@dataclass
class Reader:
    """An avatar, with what it believes and what it will not say."""

    avatar: Avatar

    @cached_property
    def outlook(self) -> Outlook:
        return outlook_of(self.avatar)

    @cached_property
    def repertoire(self) -> Repertoire:
        return repertoire_of(self.avatar.mind_id)

    @cached_property
    def values(self) -> Values:
        return values_of(self.avatar)

    def declines(self, text: str, vector: Callable[[], np.ndarray] | None = None) -> bool:
        """Boundaries are taught by requests, so a statement also falls under one whose topic it names."""
        boundaries = self.repertoire.boundaries
        if any(substance(each.name) and substance(each.name) <= substance(text) for each in boundaries.lessons):
            return True
        match = boundaries.match(text, vector or partial(vector_of, text)) if boundaries.lessons else None
        return bool(match and match.fits)

    def objects_to(self, text: str) -> bool:
        return bool(aversion(self.values, requests=(), reply=text))

    def disbelieves(self, text: str) -> bool:
        """By a firm belief, which may be newer than the document."""
        stances = (self.outlook.stance(each) for each in self.outlook.beliefs_near(text) if each.firm)
        return any(not stance.is_only_written and contradicts(text, stance) for stance in stances)


def readers_of(avatar: Avatar) -> list[Reader]:
    """The avatar, and then its members if it fronts a team."""
    members = Avatar.objects.filter(seats__team=avatar.pk).select_related("mind__domain").order_by("seats__pk")
    return [Reader(avatar), *map(Reader, members if avatar.is_team else ())]


def notes_on(topic: str, *, readers: Sequence[Reader], passages: int) -> list[Note]:
    """From the best passages of all their libraries, best first. The first reader's guards hold for all."""
    found: dict[int, tuple[Reader, Hit]] = {}
    for reader in readers:
        if not reader.declines(topic):
            for hit in passages_search(reader.outlook, query=topic, k=passages, vector=vector_of(topic), to_quote=True):
                found.setdefault(hit.passage_id, (reader, hit))
    # Scores do not compare between libraries, and fits do.
    best = sorted(found.values(), key=lambda each: (not _is_on_subject(each[1]), -_fit(each[1])))[:passages]
    return [note for reader, hit in best for note in _notes(hit, reader, readers[0])]


def still_there(notes: Sequence[Note]) -> list[Note]:
    """Without those whose document has gone or changed since they were taken."""
    texts = Document.objects.filter(pk__in={note.document_id for note in notes}).values_list("pk", "text")
    sound: set[tuple[str, int]] = set()
    for pk, text in texts.iterator(chunk_size=1):
        own = (note for note in notes if note.document_id == str(pk))
        sound.update((note.document_id, note.start) for note in own if text[note.start : note.end] == note.quote)
    return [note for note in notes if (note.document_id, note.start) in sound]


def _fit(hit: Hit) -> float:
    return hit.match.evidence.best_similarity + hit.match.evidence.coverage / 2


def _is_on_subject(hit: Hit) -> bool:
    evidence = hit.match.evidence
    return evidence.best_similarity >= (NOT_FAR if evidence.coverage >= MOST_WORDS else CLOSE)


def _notes(hit: Hit, supplier: Reader, front: Reader) -> Iterator[Note]:
    entry, guards = hit.match.evidence.entry, [supplier] if supplier is front else [supplier, front]
    whole = Quotation(hit, hit.text, hit.start, hit.start + len(hit.text), hit.page, 0)
    doubts = doubts_in(supplier.outlook, whole) if _is_on_subject(hit) else []

    def flaw(text: str, start: int, end: int, vector: np.ndarray) -> str:
        if not _is_on_subject(hit):
            return Flaw.OFF_SUBJECT
        if any(doubt.start < end and doubt.end > start for doubt in doubts) or supplier.disbelieves(text):
            return Flaw.DOUBTED
        barred = (
            each.declines(text, vector.copy) or each.objects_to(text) or any(map(each.declines, hit.headings[-1:]))
            for each in guards
        )
        return Flaw.BARRED if any(barred) else ""

    paragraph, before, header = hit.start, 0, _header_above(hit)
    for (start, end), vector in zip(entry.wording.spans, entry.vectors[1:], strict=True):
        quote, gap, before = hit.text[start:end], hit.text[before:start], end
        is_item, cells = bool(_BULLET.match(quote)), _cells(quote)
        if gap.count("\n") > 1 and not is_item:
            paragraph, header = hit.start + start, []
        if _NO_PROSE.match(quote) or quote in hit.headings:
            continue
        if cells and len(cells) != len(header):
            header = cells
            continue
        named = [[name, cell] for name, cell in zip(header, cells, strict=False) if cell]
        text = "; ".join(f"{name}: {cell}" if name else cell for name, cell in named) or _BULLET.sub("", quote)
        text = " ".join(_OWN_REFERENCE.sub("", text).split())
        start, end = hit.start + start, hit.start + end
        place = (str(hit.document_id), hit.title, hit.headings, hit.page, start, end)
        if text:
            about = (paragraph, supplier.avatar.name, _fit(hit), gap, is_item, named, flaw(text, start, end, vector))
            yield Note(*place, quote, text, *about)


def _cells(line: str) -> list[str]:
    return [cell.strip().replace("\\|", "|") for cell in _CELL_WALL.split(line)[1:-1]] if line.startswith("|") else []


def _header_above(hit: Hit) -> list[str]:
    """Where the passage begins in the middle of a table."""
    if not hit.text.startswith("|"):
        return []
    text = Document.objects.filter(pk=hit.document_id).values_list("text", flat=True).first() or ""
    table = text[: hit.start].rpartition("\n\n")[2]
    return next(filter(None, map(_cells, table.splitlines())), [])

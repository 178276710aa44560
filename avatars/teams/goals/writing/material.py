"""What the libraries of an avatar, or of a team's members, hold on a topic, and what speaks against using it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Any
from uuid import UUID

import numpy as np

from avatars.character.values.objections import aversion
from avatars.character.values.selectors import values_of
from avatars.character.values.utility import Values
from avatars.chat.answering.inquiry import outlook_of
from avatars.profiles.models import Avatar
from avatars.teams.goals.writing.notes import Flaw, Note
from avatars.teams.goals.writing.subject import fit_of, on_subject
from brainhub.brain.repertoire import Repertoire, repertoire_of
from brainhub.brain.texts import substance, vector_of
from knowledge.beliefs.answering.conflicts import contradicts
from knowledge.beliefs.answering.outlook import Outlook
from knowledge.beliefs.answering.passages import doubts_in, passages_search
from knowledge.library.models import Document
from knowledge.library.readers import Kind
from knowledge.library.search import Hit, Quotation

_BULLET = re.compile(r"^(?:[-*+]\s+|[•◦▪●‣]\s*|\d{1,3}(?:[.)]\s+|[、）])|[(（]\d{1,3}[)）]\s*)")
_OWN_REFERENCE = re.compile(r"\s*\[\d{1,3}\]")  # It would pass for one of the piece's.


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
    found: dict[int, tuple[Reader, Hit, bool]] = {}
    for reader in readers:
        if not reader.declines(topic):
            hits = passages_search(reader.outlook, query=topic, k=passages, vector=vector_of(topic), to_quote=True)
            field = substance(f"{reader.avatar.name} {reader.avatar.mind.path}".replace("/", " "))
            for hit, is_on in zip(hits, on_subject(hits, field), strict=True):
                found.setdefault(hit.passage_id, (reader, hit, is_on))
    # Scores do not compare between libraries, and fits do.
    best = sorted(found.values(), key=lambda each: (not each[2], -fit_of(each[1])))[:passages]
    blocks = cache(_blocks)
    return [
        note for reader, hit, is_on in best for note in _notes(hit, is_on, blocks(hit.document_id), reader, readers[0])
    ]


def still_there(notes: Sequence[Note]) -> list[Note]:
    """Without those whose document has gone or changed since they were taken."""
    texts = Document.objects.filter(pk__in={note.document_id for note in notes}).values_list("pk", "text")
    sound: set[tuple[str, int]] = set()
    for pk, text in texts.iterator(chunk_size=1):
        own = (note for note in notes if note.document_id == str(pk))
        sound.update((note.document_id, note.start) for note in own if text[note.start : note.end] == note.quote)
    return [note for note in notes if (note.document_id, note.start) in sound]


def _blocks(document_id: UUID) -> list[dict[str, Any]]:
    """Each row has its table's columns, which are stored with the first only."""
    blocks = Document.objects.filter(pk=document_id).values_list("blocks", flat=True).first() or []
    for before, block in pairwise(blocks):
        if block["kind"] == Kind.ROW and not block.get("columns"):
            block["columns"] = before.get("columns", ())
    return blocks


def _notes(
    hit: Hit, is_on_subject: bool, blocks: Sequence[dict[str, Any]], supplier: Reader, front: Reader
) -> Iterator[Note]:
    entry, guards = hit.match.evidence.entry, [supplier] if supplier is front else [supplier, front]
    limit = hit.start + len(hit.text)
    doubts = doubts_in(supplier.outlook, Quotation(hit, hit.text, hit.start, limit, hit.page, 0))

    def flaw(text: str, start: int, end: int, vector: np.ndarray) -> str:
        if not is_on_subject:
            return Flaw.OFF_SUBJECT
        if any(doubt.start < end and doubt.end > start for doubt in doubts) or supplier.disbelieves(text):
            return Flaw.DOUBTED
        barred = (
            each.declines(text, vector.copy) or each.objects_to(text) or any(map(each.declines, hit.headings[-1:]))
            for each in guards
        )
        return Flaw.BARRED if any(barred) else ""

    own = [block for block in blocks if block["start"] < limit and block["end"] > hit.start]
    paragraph = before = hit.start
    for (first, last), vector in zip(entry.wording.spans, entry.vectors[1:], strict=True):
        start, end = hit.start + first, hit.start + last
        block = next((each for each in own if each["end"] > start), None)
        if not block or start < before or block["kind"] in (Kind.HEADING, Kind.CODE):
            continue
        if block["kind"] == Kind.ROW:
            end = min(block["end"], limit)  # A row is one note, however many sentences its cells hold.
        elif block["kind"] == Kind.PARAGRAPH:
            paragraph = max(block["start"], hit.start)
        quote, gap = hit.text[first : end - hit.start], hit.text[before - hit.start : first]
        if not (text := " ".join(_OWN_REFERENCE.sub("", _BULLET.sub("", quote)).split())):
            continue
        before = end
        yield Note(
            document_id=str(hit.document_id),
            title=hit.title,
            headings=hit.headings,
            page=hit.page,
            start=start,
            end=end,
            quote=quote,
            text=text,
            paragraph=paragraph,
            supplied_by=supplier.avatar.name,
            fit=fit_of(hit),
            gap=gap,
            is_item=block["kind"] == Kind.ITEM,
            cells=[pair for pair in zip(block.get("columns", ()), block.get("cells", ()), strict=False) if pair[1]],
            flaw=flaw(text, start, end, vector),
        )

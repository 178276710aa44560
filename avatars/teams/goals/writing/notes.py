"""A note is one sentence, list item or table row of a document, with where it stands. Pure."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from itertools import groupby
from typing import Any

from avatars.teams.goals.writing.pieces import Citation
from brainhub.language.text import HAN, language_of

_WORD = re.compile(rf"[{HAN}]|[^\s{HAN}]*[^\W{HAN}][^\s{HAN}]*")
_ENDED = re.compile(r"[.!?:;,…。！？：；，][\"'”’)）」]*$")
_ROWS = re.compile(r"(?:^| · )(?:Rows? [\d–]+|第 ?[\d–至 ]+行)$")  # As a passage of a spreadsheet is placed.
_REQUEST = re.compile(
    r"^(?:please )?(?:(?:write|draft|compose|prepare|produce)\b.{0,60}?\b(?:about|on|to|of|covering|explaining)"
    r"|write(?: up)?|study|research|learn about|find out about) "
    r"|^请?(?:帮我)?(?:(?:撰写|写|起草).{0,12}?(?:关于|有关|介绍)|(?:撰写|写)一[篇份个]|研究一下|学习一下|研究(?![生所院员])|学习(?![方成能障]))"
    r"|的(?:[长短]?文章?|报告|指南|综述|介绍|说明)[。！]?$|[.。!！]+$",
    re.IGNORECASE,
)


class Flaw(StrEnum):
    OFF_SUBJECT = "off_subject"
    REPEATED = "repeated"
    DOUBTED = "doubted"
    BARRED = "barred"


@dataclass(frozen=True, slots=True)
class Note:
    document_id: str
    title: str
    headings: Sequence[str]
    page: int | None
    start: int
    end: int
    quote: str  # The document's words.
    text: str  # As it reads in a piece: on one line, and with no bullet.
    paragraph: int  # Where its paragraph starts in the document.
    supplied_by: str
    fit: float
    gap: str = ""  # The white space before it.
    is_item: bool = False
    cells: Sequence[Sequence[str]] = field(default_factory=list)  # Of a row: each column's name and value.
    flaw: str = ""
    tags: Sequence[str] = field(default_factory=list)
    section: str = ""

    @property
    def heading(self) -> str:
        nearest = _ROWS.sub("", self.headings[-1]) if self.headings else ""
        return nearest if nearest != self.title else ""


def notes_in(state: dict[str, Any]) -> list[Note]:
    return [Note(**each) for each in state.get("notes", [])]


def state_of(notes: Iterable[Note]) -> dict[str, Any]:
    return {"notes": [asdict(each) for each in notes]}


def topic_of(request: str) -> str:
    """ "Write a guide to pruning roses" is about pruning roses."""
    request = " ".join(request.split())
    return _REQUEST.sub("", request).strip(' :：“”"') or request


def paragraphs_of(notes: Iterable[Note]) -> list[list[Note]]:
    return [list(run) for _, run in groupby(notes, lambda note: (note.document_id, note.paragraph))]


def prose_of(notes: Sequence[Note]) -> str:
    text = ""
    for note in notes:
        stop, space = ("。", "") if language_of(note.text) == "zh" else (".", " ")
        text += note.text + ("" if _ENDED.search(note.text) else stop) + space
    return text.strip()


def size_of(text: str, language: str) -> int:
    """In characters for Chinese, and otherwise in words."""
    return len("".join(text.split())) if language == "zh" else len(_WORD.findall(text))


def citations_of(notes: Iterable[Note]) -> list[Citation]:
    """One for each unbroken run, so that none quotes words that were left out."""
    citations: list[Citation] = []
    for note in notes:
        last = citations[-1] if citations else None
        if last and (last["document_id"], last["end"] + len(note.gap)) == (note.document_id, note.start):
            last.update(quote=last["quote"] + note.gap + note.quote, end=note.end)
        else:
            names = ("document_id", "title", "quote", "page", "start", "end", "headings", "supplied_by")
            citations.append({name: getattr(note, name) for name in names} | {"is_row": bool(note.cells)})
    return citations

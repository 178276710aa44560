"""Opens a citation: the quoted words, marked, in the text around them."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page

from avatars.profiles.documents.reader import reader_page
from knowledge.library.models import Document

READER_CONTEXT = 20_000  # Characters on either side of the quote, for those who may read the whole document.


@dataclass(frozen=True, slots=True)
class Cited:
    citation: dict[str, Any]
    reader: Page | None = None  # None once the document is gone.
    headings: tuple[str, ...] = ()


def citation_open(citation: dict[str, Any], *, passage_only: bool) -> Cited:
    start, end = citation["start"], citation["end"]
    document = Document.objects.filter(pk=citation["document_id"]).first()
    if not document or document.text[start:end] != citation["quote"]:
        return Cited(citation)
    passages = list(document.passages.filter(start__lt=end, end__gt=start).order_by("start"))
    if passage_only or not document.downloadable:
        low, high = passages[0].start, passages[-1].end
    else:
        low, high = start - READER_CONTEXT, end + READER_CONTEXT
    blocks = [
        {**block, "start": max(block["start"], low), "end": min(block["end"], high)}
        for block in document.blocks
        if block["end"] > low and block["start"] < high
    ]
    return Cited(
        citation, reader_page(text=document.text, blocks=blocks, span=(start, end)), tuple(passages[0].headings)
    )

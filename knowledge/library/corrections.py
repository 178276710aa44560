"""Correcting a passage that was read wrongly. The original file stays as it was."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from brainhub.formats.decoding import clean
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.scope import tenant_lock
from knowledge.library.models import Collection, Document, Passage, Source
from knowledge.library.search import document_unindex, passages_encode, passages_index
from knowledge.library.signals import NOTICING_LOCK, collection_changed, document_leaving, document_understood
from knowledge.library.versions import collection_lock, versions_lock

MAX_PASSAGE = 5000

StoredBlock = dict[str, Any]


@transaction.atomic
def passage_correct(*, actor: Actor, passage: Passage, text: str) -> Passage:
    """Gives a passage new words. Its document's text, blocks, index and claims follow."""
    actor.require(Ability.BUILD)
    text = clean(text).strip()
    if not 0 < len(text) <= MAX_PASSAGE:
        raise ValidationError({"text": _("A passage needs from 1 to %(limit)d characters.") % {"limit": MAX_PASSAGE}})
    collection_lock(passage.collection_id)
    versions_lock(passage.document_id)
    document = get_object_or_404(Document, pk=passage.document_id)
    passages = list(document.passages.order_by("position"))
    passage = passages[passage.position]
    if text == passage.text:
        return passage

    document.blocks = blocks_after_edit(document.text, document.blocks, passage.start, passage.end, text)
    document.text = document.text[: passage.start] + text + document.text[passage.end :]
    shift = len(text) - len(passage.text)
    passage.text, passage.end = text, passage.end + shift
    for later in passages[passage.position + 1 :]:
        later.start, later.end = later.start + shift, later.end + shift
    encoded = passages_encode(title=document.title, passages=passages, reuse=document)

    tenant_lock(NOTICING_LOCK)
    _store_afresh(document, passages)
    document_understood.send(Document, document=document, passages=passages)
    passages_index(passages=passages, encoded=encoded)
    collection_changed.send(Collection, collection_id=document.collection_id)
    emit("document.corrected", subject=document, actor=actor, name=document.title, passage=passage.number)
    return passage


def blocks_after_edit(text: str, blocks: Sequence[StoredBlock], start: int, end: int, new: str) -> list[StoredBlock]:
    """Where the blocks lie once `text[start:end]` is `new`. One whose lines were taken out is dropped."""
    edited, shift = text[:start] + new + text[end:], len(new) - (end - start)
    touched = [block for block in blocks if block["end"] > start and block["start"] < end]
    moved = dict(_line_starts(text[start:end], new))
    cuts = [touched[0]["start"], *(start + moved[block["start"] - start] for block in touched[1:])]
    rebuilt = []
    for block, low, high in zip(touched, cuts, [*cuts[1:], touched[-1]["end"] + shift], strict=True):
        if (piece := edited[low:high]).strip():
            rebuilt.append({**block, "start": high - len(piece.lstrip("\n")), "end": low + len(piece.rstrip())})
    after = (block for block in blocks if block["start"] >= end)
    return [
        *(block for block in blocks if block["end"] <= start),
        *rebuilt,
        *({**block, "start": block["start"] + shift, "end": block["end"] + shift} for block in after),
    ]


def _line_starts(old: str, new: str) -> Iterator[tuple[int, int]]:
    """Where each line of the old text begins, and where what became of it begins in the new."""
    before, after = old.split("\n"), new.split("\n")
    was, now = ([0, *accumulate(len(line) + 1 for line in lines)] for lines in (before, after))
    for _change, first, last, new_first, new_last in SequenceMatcher(None, before, after, False).get_opcodes():
        for line in range(first, last):
            yield was[line], min(now[min(new_first + line - first, new_last)], len(new))


def _store_afresh(document: Document, passages: Sequence[Passage]) -> None:
    """The row leaves and returns under its own id, so that nothing keeps pointing into the old text."""
    own_source = Source.objects.filter(pk=document.source_id or document.pk)
    removed_at = own_source.values_list("removed_at", flat=True).first()
    successors = list(Document.objects.filter(replaces=document).values_list("pk", flat=True))
    document_leaving.send(Document, document=document)
    document_unindex(document=document)
    Document.objects.filter(pk=document.pk).delete()

    Document.objects.bulk_create([document])
    Document.objects.filter(pk__in=successors).update(replaces=document)
    own_source.update(removed_at=removed_at)
    for passage in passages:
        passage.pk = None
    Passage.objects.bulk_create(passages, batch_size=500)

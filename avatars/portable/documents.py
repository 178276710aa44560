"""An avatar's documents travel as the files that they were given as, numbered in the manifest's order."""

import zipfile
from collections.abc import Iterator
from typing import Any

from avatars.portable.package import Member
from brainhub.tenants.actors import Actor
from brainhub.tenants.models import JournalEntry
from knowledge.library.intake import Arrival, arrivals_take
from knowledge.library.models import Collection, Document, Source

_OFFICE, _LOCKED_OFFICE = b"\xd0\xcf\x11\xe0", "EncryptedPackage".encode("utf-16-le")


def documents_pack(collection: Collection, package: zipfile.ZipFile) -> list[dict[str, Any]]:
    """The version of each that answers, or will once it is read. What a removed source said stays behind."""
    documents = collection.documents.exclude(status=Document.Status.FAILED).filter(source__removed_at=None)
    documents = documents.filter(replaces=None) | documents.filter(status=Document.Status.READY)
    corrected = set(JournalEntry.objects.filter(kind="document.corrected").values_list("subject", flat=True))
    listed: list[dict[str, Any]] = []
    for document in documents.select_related("source").defer("text", "blocks").order_by("created_at"):
        original = None if document.pk in corrected else _original(document)
        package.writestr(f"documents/{len(listed)}", "".join(_as_read(document)) if original is None else original)
        source = document.source
        listed.append(
            {
                **{
                    name: getattr(document, name) for name in ("title", "origin", "url", "members_only", "downloadable")
                },
                "filename": "" if original is None else document.filename,
                "publisher": source.name if source and source.kind != Source.Kind.DOCUMENT else "",
            }
        )
    return listed


def documents_unpack(
    *, actor: Actor, collection: Collection, package: zipfile.ZipFile, listed: list[dict[str, Any]]
) -> None:
    arrivals = []
    for number, each in enumerate(listed):
        fields = dict(each)
        arrivals.append(Arrival(Member(package, f"documents/{number}"), source=fields.pop("publisher"), **fields))
    arrivals_take(actor=actor, collection=collection, arrivals=arrivals)


def _original(document: Document) -> bytes | None:
    """None where it could not be read again: it is lost, or needs a password, which is not kept."""
    try:
        with document.file.open("rb") as file:
            data = file.read()
    except FileNotFoundError:
        return None
    is_locked = _LOCKED_OFFICE in data if data.startswith(_OFFICE) else b"%PDF" in data[:1024] and b"/Encrypt" in data
    return None if is_locked and document.status == Document.Status.READY else data


def _as_read(document: Document) -> Iterator[str]:
    """Its text, with the headings marked as in Markdown."""
    done = 0
    for block in document.blocks:
        if block["kind"] == "heading":
            yield document.text[done : block["start"]] + "#" * min(max(block["level"], 1), 6) + " "
            done = block["start"]
    yield document.text[done:]

"""Puts passages into the index and takes them out. No row is shared between documents, so intakes never wait."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from django.db import connection
from pgvector import HalfVector

from brainhub.language.encoders import default_encoder
from knowledge.library.models import Document, Passage, PassageVector, PassageWording, Posting
from knowledge.library.search.entries import STORED_FLOAT, Entry, passage_vector, read_wording, texts_to_encode

PASSAGES_TO_ENCODE_AT_ONCE = 16
PASSAGES_TO_STORE_AT_ONCE = 200

# One row of parameters a passage: as model instances, its hundreds of postings would cost a good part of its encoding.
_INSERT_POSTINGS = """
    INSERT INTO library_posting (tenant_id, collection_id, passage_id, length, term, frequency, draw)
    SELECT tenant_id, collection_id, passage_id, length, term, frequency::int, random()
    FROM unnest(%s::uuid[], %s::uuid[], %s::bigint[], %s::int[], %s::text[], %s::text[])
        AS passage (tenant_id, collection_id, passage_id, length, terms, frequencies),
    unnest(string_to_array(terms, ' '), string_to_array(frequencies, ' ')) AS posting (term, frequency)
"""


@dataclass(frozen=True, slots=True)
class EncodedPassages:
    encoder: str
    entries: Sequence[Entry]


def passages_encode(
    *,
    title: str,
    passages: Sequence[Passage],
    progress: Callable[[float], None] | None = None,
    reuse: Document | None = None,
) -> EncodedPassages:
    """The slow part of indexing a document, which needs no transaction. Each distinct sentence is encoded once.

    What `reuse` also says is not encoded at all. Its stored passages must still be as they were indexed.
    """
    encoder = default_encoder()
    known = {"": np.zeros(encoder.dimensions, dtype=STORED_FLOAT)}
    if reuse:
        known.update(_stored_vectors(reuse, encoder.name))
    entries: list[Entry] = []
    for first in range(0, len(passages), PASSAGES_TO_ENCODE_AT_ONCE):
        batch = passages[first : first + PASSAGES_TO_ENCODE_AT_ONCE]
        wordings = [read_wording(title=title, headings=passage.headings, text=passage.text) for passage in batch]
        texts = [
            texts_to_encode(title=title, headings=passage.headings, text=passage.text, spans=wording.spans)
            for passage, wording in zip(batch, wordings, strict=True)
        ]
        new = [text for text in dict.fromkeys(chain.from_iterable(texts)) if text not in known]
        known.update(zip(new, encoder.encode(new).astype(STORED_FLOAT), strict=True))

        for index, (passage, wording, parts) in enumerate(zip(batch, wordings, texts, strict=True), first):
            vectors = np.array([known[part] for part in parts])
            opens_section = index == 0 or passages[index - 1].headings != passage.headings
            entries.append(Entry(passage.text, wording, opens_section, vectors, passage_vector(wording, vectors)))
        if progress:
            progress(len(entries) / len(passages))
    return EncodedPassages(encoder.name, entries)


def passages_index(*, passages: Sequence[Passage], encoded: EncodedPassages) -> None:
    """The quick part, for the transaction that has just saved these passages."""
    pairs = list(zip(passages, encoded.entries, strict=True))
    for first in range(0, len(pairs), PASSAGES_TO_STORE_AT_ONCE):
        batch = pairs[first : first + PASSAGES_TO_STORE_AT_ONCE]
        PassageWording.objects.bulk_create(_wording_row(passage, entry) for passage, entry in batch)
        PassageVector.objects.bulk_create(_vector_row(passage, entry, encoded.encoder) for passage, entry in batch)
        rows = [_postings_row(passage, entry) for passage, entry in batch]
        with connection.cursor() as cursor:
            cursor.execute(_INSERT_POSTINGS, [list(column) for column in zip(*rows, strict=True)])


def document_unindex(*, document: Document) -> None:
    """Search finds nothing of the document from now on, and counts none of its words."""
    passages = Passage.objects.filter(document=document)
    for model in (Posting, PassageVector, PassageWording):
        model.objects.filter(passage__in=passages).delete()


def _stored_vectors(document: Document, encoder: str) -> Iterator[tuple[str, np.ndarray]]:
    rows = PassageVector.objects.filter(passage__document=document, encoder=encoder).values_list(
        "passage__headings", "passage__text", "passage__wording__spans", "dimensions", "parts"
    )
    for headings, text, spans, dimensions, parts in rows:
        texts = texts_to_encode(title=document.title, headings=headings, text=text, spans=[(a, b) for a, b in spans])
        yield from zip(texts, np.frombuffer(parts, dtype=STORED_FLOAT).reshape(-1, dimensions), strict=True)


def _wording_row(passage: Passage, entry: Entry) -> PassageWording:
    wording = entry.wording
    return PassageWording(
        passage=passage,
        spans=[list(span) for span in wording.spans],
        lines=list(wording.lines),
        heading=wording.heading,
        outline=wording.outline,
        opens_section=entry.opens_section,
    )


def _vector_row(passage: Passage, entry: Entry, encoder: str) -> PassageVector:
    return PassageVector(
        passage=passage,
        collection_id=passage.collection_id,
        encoder=encoder,
        dimensions=len(entry.vector),
        vector=HalfVector(entry.vector),
        parts=entry.vectors.tobytes(),
    )


def _postings_row(passage: Passage, entry: Entry) -> tuple[object, ...]:
    terms = entry.wording.all_terms.split()
    counts = Counter([Posting.EVERY_PASSAGE, *terms])
    frequencies = " ".join(map(str, counts.values()))
    return passage.tenant_id, passage.collection_id, passage.pk, len(terms), " ".join(counts), frequencies

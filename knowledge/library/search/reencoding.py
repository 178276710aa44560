"""Replaces the vectors of an earlier encoder. What is left to do is read from the rows, so no work is ever lost."""

from itertools import chain
from uuid import UUID

import numpy as np
from django.db import transaction
from django.db.models import QuerySet
from pgvector import HalfVector

from brainhub.brain.models import Example
from brainhub.language.encoders import Encoder
from knowledge.library.models import Collection, PassageVector
from knowledge.library.search.entries import STORED_FLOAT, Wording, passage_vector, texts_to_encode
from knowledge.library.signals import collection_changed

EXAMPLES_A_BATCH = 100
PASSAGES_A_BATCH = 16


def stale_vectors_exist(*, encoder: Encoder) -> bool:
    return _stale_examples(encoder).exists() or _stale_passages(encoder).exists()


def vectors_reencode(*, encoder: Encoder) -> int:
    """Does one batch, and says how large it was. Examples come first, since a stale one is encoded at every load."""
    return _examples_reencode(encoder) or _passages_reencode(encoder)


def vectors_of(*, encoder: Encoder, passages: list[list[str]]) -> list[np.ndarray]:
    """Each passage's vectors as they are stored, from its `texts_to_encode`."""
    texts = [text for text in dict.fromkeys(chain.from_iterable(passages)) if text]
    known = dict(zip(texts, encoder.encode(texts), strict=True)) | {"": np.zeros(encoder.dimensions)}
    return [np.array([known[text] for text in parts], dtype=STORED_FLOAT) for parts in passages]


def _stale_examples(encoder: Encoder) -> QuerySet[Example]:
    return Example.objects.exclude(encoder=encoder.name)


def _stale_passages(encoder: Encoder) -> QuerySet[PassageVector]:
    return PassageVector.objects.exclude(encoder=encoder.name)


def _examples_reencode(encoder: Encoder) -> int:
    stale = _stale_examples(encoder)
    rows = list(stale.values_list("pk", "text")[:EXAMPLES_A_BATCH])
    for (key, _), vector in zip(rows, encoder.encode([text for _, text in rows]), strict=True):
        stale.filter(pk=key).update(encoder=encoder.name, vector=vector.astype(STORED_FLOAT).tobytes())
    return len(rows)


def _passages_reencode(encoder: Encoder) -> int:
    stale = _stale_passages(encoder)
    batch = stale.filter(pk__in=list(stale.values_list("pk", flat=True)[:PASSAGES_A_BATCH]))
    columns = [f"passage__wording__{name}" for name in ("spans", "lines", "heading", "outline")]
    wordings: dict[int, Wording] = {}
    texts: list[list[str]] = []
    collection_ids: set[UUID] = set()
    for key, collection_id, title, headings, text, *wording in batch.values_list(
        "pk", "collection", "passage__document__title", "passage__headings", "passage__text", *columns
    ):
        wordings[key] = Wording(*wording)
        texts.append(texts_to_encode(title=title, headings=headings, text=text, spans=wordings[key].spans))
        collection_ids.add(collection_id)

    # In place and one at a time: a row that was deleted meanwhile stays gone, and no two locks are ever held.
    for (key, words), vectors in zip(wordings.items(), vectors_of(encoder=encoder, passages=texts), strict=True):
        stale.filter(pk=key).update(
            encoder=encoder.name,
            dimensions=encoder.dimensions,
            vector=HalfVector(passage_vector(words, vectors)),
            parts=vectors.tobytes(),
        )
    # A cached "I don't know" may now have an answer.
    for collection_id in collection_ids:
        with transaction.atomic():
            collection_changed.send(Collection, collection_id=collection_id)
    return len(wordings)

"""Keeps what was said."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np
from django.db import connection, transaction
from django.db.models import Max
from pgvector import HalfVector

from avatars.memory.models import Episode
from avatars.memory.owners import Owner
from avatars.memory.reading import without_secrets
from avatars.memory.recall.cues import episode_terms
from brainhub.language.encoders import default_encoder

_INSERT_TERMS = """
    INSERT INTO memory_episodeterm (tenant_id, end_user_id, episode_id, memory, position, term)
    SELECT DISTINCT tenant_id, end_user_id, id, memory, position, unnest(string_to_array(terms, ' '))
    FROM memory_episode WHERE id = ANY(%s::uuid[])
"""


@dataclass(frozen=True, slots=True, eq=False)
class Said:
    message_id: str
    speaker: str
    text: str
    at: datetime  # Aware, by the speaker's clock.
    vector: np.ndarray | None = None  # Of the text, where the caller has it already.


def episodes_add(*, owner: Owner, said: Sequence[Said]) -> list[Episode]:
    """An episode for each message id, in the order given. An id that is known keeps the episode that it has."""
    by_id: dict[str, Said] = {}
    for each in said:
        by_id.setdefault(each.message_id, each)
    stored = Episode.objects.filter(memory=owner.memory).defer("vector")
    known = {episode.message_id: episode for episode in stored.filter(message_id__in=by_id)}
    if new := [each for message_id, each in by_id.items() if message_id not in known]:
        episodes = _encoded(owner, new)
        last = stored.aggregate(last=Max("position"))["last"] or 0
        for position, episode in enumerate(episodes, last + 1):
            episode.position = position
        with transaction.atomic(savepoint=False), connection.cursor() as cursor:
            Episode.objects.bulk_create(episodes)
            cursor.execute(_INSERT_TERMS, [[episode.pk for episode in episodes]])
        known.update((episode.message_id, episode) for episode in episodes)
    return [known[message_id] for message_id in by_id]


def _encoded(owner: Owner, said: Sequence[Said]) -> list[Episode]:
    encoder = default_encoder()
    texts = [without_secrets(each.text) for each in said]
    # A vector of the text as it was given would keep a trace of its secret.
    given = {text: each.vector for each, text in zip(said, texts, strict=True) if text == each.text}
    vectors = {text: vector for text, vector in given.items() if vector is not None}
    if missing := [text for text in dict.fromkeys(texts) if text not in vectors]:
        vectors.update(zip(missing, encoder.encode(missing), strict=True))
    return [
        Episode(
            **owner.fields,
            memory=owner.memory,
            message_id=each.message_id,
            speaker=each.speaker,
            text=text,
            at=each.at,
            utc_offset=(each.at.utcoffset() or timedelta()) // timedelta(minutes=1),
            terms=" ".join(episode_terms(text)),
            encoder=encoder.name,
            dimensions=len(vectors[text]),
            vector=HalfVector(vectors[text]),
        )
        for each, text in zip(said, texts, strict=True)
    ]

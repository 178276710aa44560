"""Keeps what was said."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

import numpy as np
from django.db import connection, transaction
from django.db.models import Func, QuerySet
from pgvector import HalfVector

from avatars.memory.models import Episode
from avatars.memory.owners import Owner
from avatars.memory.reading import without_secrets
from avatars.memory.recall.cues import asks, episode_terms, tells_time
from brainhub.language.encoders import default_encoder
from brainhub.tenants.prepared import prepared

PAUSE = timedelta(hours=1)  # A longer one ends a sitting.

_INSERT_TERMS = """
    INSERT INTO memory_episodeterm (tenant_id, end_user_id, memory, episode_id, position, term)
    SELECT %s, %s, %s, id, position, unnest(string_to_array(terms, ' '))
    FROM unnest(%s::uuid[], %s::int[], %s::text[]) AS episode (id, position, terms)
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
    known = {episode.message_id: episode for episode in _of_messages(owner.memory, list(by_id))}
    if new := [each for message_id, each in by_id.items() if message_id not in known]:
        episodes = _encoded(owner, new)
        _place(episodes, after=_latest.first(owner.memory))
        episodes_store(owner=owner, episodes=episodes)
        known.update((episode.message_id, episode) for episode in episodes)
    return [known[message_id] for message_id in by_id]


def episodes_store(*, owner: Owner, episodes: Sequence[Episode]) -> None:
    """Saves encoded and placed episodes with their terms, in two statements."""
    columns: list[list] = [
        [episode.pk for episode in episodes],
        [episode.position for episode in episodes],
        [" ".join(episode_terms(episode.text, episode.local_time)) for episode in episodes],
    ]
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        Episode.objects.bulk_create(episodes)
        cursor.execute(_INSERT_TERMS, [owner.end_user.tenant_id, owner.end_user.pk, owner.memory, *columns])


@prepared
def _of_messages(memory: UUID, message_ids: list[str]) -> QuerySet[Episode]:
    among = Func(message_ids, template="SELECT unnest(%(expressions)s::text[])")
    return Episode.objects.filter(memory=memory, message_id__in=among).defer("vector")


@prepared
def _latest(memory: UUID) -> QuerySet[Episode]:
    return Episode.objects.filter(memory=memory).defer("vector").order_by("-position")[:1]


def _place(episodes: Sequence[Episode], *, after: Episode | None) -> None:
    for episode in episodes:
        episode.position = episode.opening = after.position + 1 if after else 1
        if after and after.conversation_id == episode.conversation_id and abs(episode.at - after.at) <= PAUSE:
            episode.opening = after.opening
            episode.follows_question = asks(after.text)
        after = episode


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
            tells_time=tells_time(text),
            encoder=encoder.name,
            dimensions=len(vectors[text]),
            vector=HalfVector(vectors[text]),
        )
        for each, text in zip(said, texts, strict=True)
    ]

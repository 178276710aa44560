"""The two statements of a recall, whose cost the size of a memory hardly moves.

They are written out because the ORM takes longer to build them than PostgreSQL does to run them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from django.db import connection, transaction

from avatars.memory.models.episodes import SCANNED_EPISODES
from avatars.memory.owners import Owner
from avatars.memory.recall.ranking import POSTINGS_PER_TERM, Turn

NEAREST = 30
TURNS_FOR_SPEAKERS = 200

_COMPARABLE = "memory = %(memory)s AND encoder = %(encoder)s AND dimensions = %(dimensions)s"
_NEAREST = f"""
    SELECT position FROM memory_episode WHERE {_COMPARABLE} AND position {{side}} {SCANNED_EPISODES}
    ORDER BY {{column}} <#> %(vector)s::halfvec LIMIT {NEAREST}
"""
_SURVEY = f"""
    SELECT max(position), array_agg(DISTINCT speaker), ARRAY({_NEAREST.format(side="<=", column="vector")}), (
        SELECT json_object_agg(asked.term, ARRAY(
            SELECT position FROM memory_episodeterm
            WHERE end_user_id = %(end_user)s AND memory = %(memory)s AND term = asked.term COLLATE "C"
            ORDER BY position DESC LIMIT {POSTINGS_PER_TERM}
        ))
        FROM unnest(%(terms)s::text[]) AS asked (term)
    )
    FROM (
        SELECT position, speaker FROM memory_episode WHERE memory = %(memory)s
        ORDER BY position DESC LIMIT {TURNS_FOR_SPEAKERS}
    ) AS latest
"""
# HNSW filters after it has picked, so it must be told to keep looking until enough rows have passed.
_KEEP_LOOKING = "SET LOCAL hnsw.iterative_scan = relaxed_order"
_LOAD = f"""
    SELECT position, opening, message_id, speaker, text, date_part('epoch', at), utc_offset,
        follows_question, tells_time,
        CASE WHEN {_COMPARABLE} THEN -(vector <#> %(vector)s::halfvec) END
    FROM memory_episode WHERE memory = %(memory)s AND position = ANY(%(positions)s::int[])
    ORDER BY position
"""


class Survey(NamedTuple):
    size: int
    speakers: list[str]
    nearest: list[int]  # Positions.
    postings: dict[str, np.ndarray]  # The latest positions of each term that is held, in rising order.


@dataclass(frozen=True, slots=True)
class Probe:
    """One query's vector against one memory."""

    parameters: dict[str, Any]

    @classmethod
    def of(cls, owner: Owner, encoder: str, vector: np.ndarray) -> "Probe":
        written = "[" + ",".join([f"{value:.4f}" for value in vector.tolist()]) + "]"
        whose = {"end_user": owner.end_user.pk, "memory": owner.memory}
        return cls({**whose, "encoder": encoder, "dimensions": len(vector), "vector": written})

    def survey(self, terms: Sequence[str]) -> Survey | None:
        """None if the memory is empty."""
        [(size, speakers, nearest, postings)] = self._rows(_SURVEY, terms=list(terms))
        if size is None:
            return None
        if size > SCANNED_EPISODES:
            nearest += self._nearest_of_the_later(size - SCANNED_EPISODES)
        held = {term: np.array(positions[::-1]) for term, positions in (postings or {}).items() if positions}
        return Survey(size, speakers, nearest, held)

    def load(self, positions: Sequence[int]) -> list[Turn]:
        return [Turn(*row) for row in self._rows(_LOAD, positions="{" + ",".join(map(str, positions)) + "}")]

    def _nearest_of_the_later(self, count: int) -> list[int]:
        found = []
        if count > SCANNED_EPISODES:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(_KEEP_LOOKING)
                # The index is on this cast, and serves no other spelling.
                found = self._rows(_NEAREST.format(side=">", column="vector::halfvec(%(dimensions)s)"))
        if len(found) < NEAREST:  # HNSW falls short where other memories crowd around the query.
            found = self._rows(_NEAREST.format(side=">", column="vector"))
        return [position for (position,) in found]

    def _rows(self, statement: str, **more: Any) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(statement, self.parameters | more)
            return cursor.fetchall()

from dataclasses import dataclass
from datetime import datetime

import numpy as np
from pgvector import HalfVector
from pgvector.django import MaxInnerProduct

from avatars.memory.models import Episode
from avatars.memory.owners import Owner
from brainhub.language.encoders import default_encoder


@dataclass(frozen=True, slots=True)
class Recollection:
    text: str
    message_ids: list[str]
    at: datetime
    score: float


def recall(*, owner: Owner, query: str, k: int, vector: np.ndarray | None = None) -> list[Recollection]:
    """The `k` episodes that best fit the query, best first."""
    encoder = default_encoder()
    vector = encoder.encode([query])[0] if vector is None else vector
    rows = Episode.objects.filter(memory=owner.memory, encoder=encoder.name)
    rows = rows.annotate(distance=MaxInnerProduct("vector", HalfVector(vector))).order_by("distance")[:k]
    return [Recollection(row.text, [row.message_id], row.local_time, -row.distance) for row in rows]

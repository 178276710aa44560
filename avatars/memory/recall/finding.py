"""From a query to the episodes that answer it."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

import numpy as np
from django.utils.timezone import now

from avatars.memory.models import Preferences
from avatars.memory.owners import Owner
from avatars.memory.recall.candidates import Probe
from avatars.memory.recall.cues import read_cues, speakers_named
from avatars.memory.recall.ranking import Traces, Turn, rank
from brainhub.language.encoders import default_encoder
from knowledge.library.search.query import MAX_QUERY_CHARACTERS

SHORTLIST = 80


@dataclass(frozen=True, slots=True)
class Recollection:
    text: str
    message_ids: list[str]
    at: datetime
    score: float
    speaker: str = ""
    similarity: float = 0  # Of its meaning to the query's, up to 1. A score compares only within one recall.


def recall(*, owner: Owner, query: str, k: int, vector: np.ndarray | None = None) -> list[Recollection]:
    """The `k` things said that best fit the query, best first. What a speaker said several times comes once."""
    query = query[:MAX_QUERY_CHARACTERS]
    encoder = default_encoder()
    probe = Probe.of(owner, encoder.name, encoder.encode([query])[0] if vector is None else vector)
    cues = read_cues(query, now().astimezone(Preferences.of(owner.end_user).zone))
    if not (survey := probe.survey([*cues.words, *cues.days])):
        return []
    named = speakers_named(cues.words, survey.speakers)
    # People seldom say their own name, so as a word it would find only those who greet them.
    traces = Traces.of(cues, survey.postings, survey.size, ignored=set().union(*named.values()))
    replies = [position + 1 for position in survey.nearest]
    turns = probe.load([*traces.shortlist(SHORTLIST + k), *survey.nearest, *replies])

    repeats: dict[tuple[str, str], list[tuple[Turn, float]]] = {}
    for turn, score in rank(turns, traces, cues, speaker=next(iter(named)) if len(named) == 1 else None):
        repeats.setdefault((turn.speaker, turn.text.casefold().strip(".!。！ ")), []).append((turn, score))
    return [_recollection(scored) for scored in list(repeats.values())[:k]]


def _recollection(scored: list[tuple[Turn, float]]) -> Recollection:
    best, score = scored[0]
    at = datetime.fromtimestamp(best.timestamp, timezone(timedelta(minutes=best.utc_offset)))
    message_ids = [turn.message_id for turn in sorted(turn for turn, _ in scored)]
    return Recollection(best.text, message_ids, at, score, best.speaker, best.similarity or 0)

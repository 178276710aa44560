"""How well placed outside agents are for a request, by their cards."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, zip_longest
from uuid import UUID

import numpy as np

from avatars.chat.answering.inquiry import Inquiry
from avatars.teams.models import Agent
from avatars.teams.roster import NEAR_MISSION
from brainhub.language.encoders import default_encoder
from brainhub.language.matching import Matcher, Sample

MOST_PHRASES = 100
FITS = 0.5


def agents_placed(agents: Iterable[Agent], inquiry: Inquiry) -> tuple[list[UUID], list[UUID]]:
    """The one whose card fits best, if any does, and the others whose cards come near."""
    sureness, nearness = dict[UUID, float](), dict[UUID, float]()
    for agent in agents:
        matcher, vectors = _index(_phrases(agent))
        fits = matcher.match(inquiry.question, inquiry.vector)
        sureness[agent.pk] = max((each.confidence for each in fits), default=0)
        nearness[agent.pk] = float(np.max(vectors @ inquiry.vector))
    ranked = sorted(nearness, key=lambda pk: -nearness[pk])
    leaders = [pk for pk in ranked if sureness[pk] >= FITS][:1]
    return leaders, [pk for pk in ranked if pk not in leaders and nearness[pk] >= NEAR_MISSION]


def _phrases(agent: Agent) -> tuple[str, ...]:
    """The skills take turns, so that each is among the first hundred."""
    by_skill = [[f"{each['name']}. {each['description']}", *each["examples"]] for each in agent.skills]
    phrases = filter(None, chain.from_iterable(zip_longest(*by_skill)))
    return (f"{agent.name}. {agent.description}", *phrases)[:MOST_PHRASES]


@lru_cache(maxsize=100)
def _index(phrases: tuple[str, ...]) -> tuple[Matcher, np.ndarray]:
    vectors = default_encoder().encode(list(phrases))
    return Matcher([Sample("card", text, vector) for text, vector in zip(phrases, vectors, strict=True)]), vectors

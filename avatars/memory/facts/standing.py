"""What a consultation may take as known without asking."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from avatars.memory.facts.attention import FRESH, attention_of
from avatars.memory.models import Fact
from avatars.memory.reading.words import is_passing

PREGNANCY = timedelta(weeks=42)
A_YEAR = timedelta(days=365)


def standing(facts: Iterable[Fact], now: datetime) -> list[Fact]:
    """What the user has said of themselves that lasts, or is recent and was no passing complaint."""
    return [fact for fact in facts if not fact.inferred and fact.kind != Fact.Kind.PERSON and _stands(fact, now)]


def _stands(fact: Fact, now: datetime) -> bool:
    if fact.lasting:
        return True
    if fact.topic in ("pregnancy", "age"):  # They run out by the calendar, however much they are talked about.
        return now - fact.valid_from < (A_YEAR if fact.topic == "age" else PREGNANCY)
    is_state = fact.kind not in (Fact.Kind.EVENT, Fact.Kind.PLAN) and not is_passing(fact.topic)
    return is_state and attention_of(fact, now) >= FRESH

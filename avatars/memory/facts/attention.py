"""Attention halves with time, and is renewed by use."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone

from avatars.memory.models import Fact

HALF_LIFE = timedelta(days=90)
FRESH = 0.5  # From here up, a consultation relies on a fact without asking.
FADED = 0.1  # Below it, a fact comes up only when it is asked for.
MOST = 8.0


def attention_of(fact: Fact, now: datetime) -> float:
    return fact.attention if fact.lasting else fact.attention * 0.5 ** max(0, (now - fact.attended_at) / HALF_LIFE)


def attention_renew(fact: Fact, at: datetime) -> None:
    """A use that lies in the past, as an imported one may, counts for what is left of it."""
    if at < fact.attended_at:
        gain = 1 if fact.lasting else 0.5 ** ((fact.attended_at - at) / HALF_LIFE)
        fact.attention = min(MOST, fact.attention + gain)
    else:
        fact.attention, fact.attended_at = min(MOST, attention_of(fact, at) + 1), at


def by_attention(facts: Iterable[Fact], now: datetime) -> list[Fact]:
    return sorted(facts, key=lambda fact: (fact.lasting, attention_of(fact, now)), reverse=True)


def facts_attend(*, ids: Collection[UUID]) -> None:
    facts = list(Fact.objects.filter(pk__in=ids))
    for fact in facts:
        attention_renew(fact, timezone.now())
    Fact.objects.bulk_update(facts, ["attention", "attended_at"])

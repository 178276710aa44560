from collections.abc import Iterable

from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.utils import timezone

from avatars.memory.facts.attention import attention_of
from avatars.memory.models import Fact, Mention
from avatars.memory.owners import Owner
from avatars.memory.reading.claims import gist
from avatars.memory.recall import Recollection

MOST_SEARCHED = 2000


def facts_current(owner: Owner) -> QuerySet[Fact]:
    """What holds of the user now, oldest first. A `denied` one says that its value does not hold."""
    return owner.rows(Fact).filter(valid_until=None, speaker="").order_by("valid_from", "created_at")


def facts_search(*, owner: Owner, query: str, k: int) -> list[Recollection]:
    """The current facts, of any speaker, that share most of the query's words. Attention orders those alike."""
    now, wanted = timezone.now(), gist(query)
    facts = owner.rows(Fact).filter(valid_until=None).order_by("-lasting", "-attended_at")[:MOST_SEARCHED]
    scored = [
        (shared / len(wanted) * (1 - 0.5 / (1 + attention_of(fact, now))), fact)
        for fact in facts
        if (shared := len(wanted & fact_gist(fact)))
    ]
    best = sorted(scored, key=lambda each: -each[0])[:k]
    mentions = Mention.objects.select_related("episode").defer("episode__vector").order_by("episode__at")
    prefetch_related_objects([fact for _, fact in best], Prefetch("mentions", mentions))
    return [
        Recollection(fact.text, [each.episode.message_id for each in fact.mentions.all()], fact.valid_from, score)
        for score, fact in best
    ]


def facts_about(facts: Iterable[Fact], words: str) -> list[Fact]:
    """Those that have all that the words say."""
    wanted = gist(words)
    return [fact for fact in facts if wanted and wanted <= fact_gist(fact)]


def fact_gist(fact: Fact) -> frozenset[str]:
    return gist(f"{fact.speaker} {fact.topic} {fact.text}")

"""A search of one user's memory: facts and episodes in one list."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db.models import Q

from avatars.memory.facts import facts_search
from avatars.memory.models import Fact, Mention
from avatars.memory.owners import Owner
from avatars.memory.recall import Recollection, recall
from avatars.memory.recall.cues import speakers_named
from avatars.profiles.models import Avatar
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.models import EndUser
from knowledge.library.search.query import query_terms

MAX_RESULTS = 100
FACTS_SHOWN = 2
FITTING_FACT = 0.4


def memories_search(
    *, actor: Actor, user: str, query: str, k: int = 10, avatar: Avatar | None = None
) -> list[Recollection]:
    """Best first. A statement comes once however often it was made, and never above the one that replaced it."""
    actor.require(Ability.READ)
    try:
        end_user = EndUser.objects.select_related("preferences").get(kind=EndUser.Kind.PARTNER, name=user)
    except EndUser.DoesNotExist:
        return []
    owner = Owner.of(end_user, avatar)
    found = recall(owner=owner, query=query, k=k)
    # A name fits every fact about its bearer, so what a named speaker said is left to recall.
    if not speakers_named(query_terms(query), {each.speaker for each in found}):
        facts = facts_search(owner=owner, query=query, k=FACTS_SHOWN)
        found = [*(fact for fact in facts if fact.score >= FITTING_FACT), *found]
    return _once_each(list(_successors_first(owner, found)))[:k]


def _successors_first(owner: Owner, found: Sequence[Recollection]) -> Iterator[Recollection]:
    recalled = {message_id for each in found for message_id in each.message_ids}
    replaced = Mention.objects.filter(
        episode__memory=owner.memory, episode__message_id__in=recalled, fact__valid_until__isnull=False
    ).values_list("episode__message_id", "fact")
    for each in found:
        for message_id, fact_id in replaced:
            if message_id in each.message_ids and (fact := owner.rows(Fact).filter(pk=fact_id).first()):
                yield from _successors(owner, fact, recalled)
        yield each


def _successors(owner: Owner, fact: Fact, recalled: set[str]) -> Iterator[Recollection]:
    """Newest first: what holds now, and whichever steps on the way to it were recalled."""
    follows = Q(valid_from__gte=fact.valid_until) if fact.sole else Q(valid_from=fact.valid_until)
    later = owner.rows(Fact).filter(follows, speaker=fact.speaker, topic=fact.topic).exclude(pk=fact.pk)
    for each in later.order_by("-valid_from", "-valid_until").prefetch_related("mentions__episode"):
        episodes = sorted((mention.episode for mention in each.mentions.all()), key=lambda episode: episode.at)
        message_ids = [episode.message_id for episode in episodes]
        if each.valid_until is None or recalled.intersection(message_ids):
            at = episodes[0].local_time if episodes else each.valid_from
            yield Recollection(each.text, message_ids, at, score=0, speaker=each.speaker)


def _once_each(found: Sequence[Recollection]) -> list[Recollection]:
    """A fact stands for the messages that state it, and takes its speaker and the speaker's clock from them."""
    said = {each.message_ids[0]: each for each in found if each.message_ids and each.speaker}
    shown: set[str] = set()
    kept = []
    for each in found:
        if not shown.issuperset(keys := each.message_ids or [each.text]):
            shown.update(keys)
            source = said.get(keys[0], each)
            kept.append(replace(each, speaker=source.speaker, at=each.at.astimezone(source.at.tzinfo)))
    return kept

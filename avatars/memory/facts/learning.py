"""Turns what was said into facts, in the order in which it was said."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime

from django.db import transaction
from django.db.models import Prefetch, Q

from avatars.memory.facts.attention import attention_renew
from avatars.memory.models import Episode, Fact, Mention
from avatars.memory.owners import Owner
from avatars.memory.reading.claims import Claim
from avatars.memory.reading.history import Spell, spells
from avatars.memory.reading.statements import claims_in
from brainhub.language.text import normalize
from brainhub.tenants.models import EndUser

USER = "user"
_USERS = {USER, "", "human", "me", "customer", "client", "visitor", "用户", "我", "客户"}
_ASSISTANTS = {
    "assistant",
    "ai",
    "bot",
    "chatbot",
    "system",
    "avatar",
    "agent",
    "model",
    "tool",
    "expert",
    "助手",
    "客服",
}


@dataclass(frozen=True, slots=True, eq=False)
class _Telling:
    episode: Episode | None  # None for a fact that was written down, and never said.
    fact: Fact | None = None  # Where it is stored already.


def facts_learn(*, owner: Owner, episodes: Sequence[Episode]) -> list[Fact]:
    """The facts that the episodes state. An episode that has been read before counts once."""
    told = [
        (each, claim) for each in episodes if not is_assistant(each) for claim in claims_in(each.text, each.local_time)
    ]
    if not told:
        return []
    with transaction.atomic(savepoint=False):
        memory_lock(owner)
        read = set(Mention.objects.filter(episode__in=episodes, fact__inferred=False).values_list("episode", flat=True))
        others = _others(owner, episodes)
        topics = defaultdict(list)
        for episode, claim in told:
            if episode.pk not in read:
                topics[episode.speaker if episode.speaker in others else "", claim.topic].append((episode, claim))
        return [fact for (speaker, topic), new in topics.items() for fact in topic_settle(owner, speaker, topic, new)]


def is_assistant(episode: Episode) -> bool:
    return normalize(episode.speaker) in _ASSISTANTS


def memory_lock(owner: Owner) -> None:
    """Two avatars may hear one user at once."""
    list(EndUser.objects.select_for_update(no_key=True).filter(pk=owner.end_user.pk).values("pk"))


def claim_of(fact: Fact) -> Claim:
    return Claim(**{field.name: getattr(fact, field.name) for field in fields(Claim)})


def claim_write(fact: Fact, claim: Claim) -> None:
    for field in fields(Claim):
        setattr(fact, field.name, getattr(claim, field.name))


def topic_settle(owner: Owner, speaker: str, topic: str, new: Sequence[tuple[Episode, Claim]] = ()) -> list[Fact]:
    """Lays out one topic's history afresh, with any new claims in their places. Gives the facts that hold those."""
    stored = owner.rows(Fact).filter(speaker=speaker, topic=topic, inferred=False).order_by("created_at")
    if new and topic in ("event", "plan"):  # Only those of the same days can be the same.
        days = {claim.starts_on for _, claim in new}
        stored = stored.filter(Q(starts_on__in=days) | Q(starts_on=None))
    mentions = Prefetch("mentions", Mention.objects.select_related("episode").defer("episode__vector"))
    unused = {fact.pk: fact for fact in stored.prefetch_related(mentions)}
    told: list[tuple[datetime, Claim, _Telling]] = []
    for fact in unused.values():
        claim = claim_of(fact)
        said = [(each.episode.at, claim, _Telling(each.episode, fact)) for each in fact.mentions.all()]
        told += said or [(fact.valid_from, claim, _Telling(None, fact))]
    told += [(episode.at, claim, _Telling(episode)) for episode, claim in new]
    told.sort(key=lambda each: each[2].episode.position if each[2].episode else 0)  # For those said at one moment.
    learned = []
    for spell in spells(told):
        held = next((unused.pop(each.fact.pk) for each in spell.tellings if each.fact and each.fact.pk in unused), None)
        fact = _store(held or Fact(**owner.fields, speaker=speaker, attention=0, attended_at=spell.since), spell)
        if any(each.fact is None for each in spell.tellings):
            learned.append(fact)
    if unused:
        Fact.objects.filter(pk__in=unused).delete()
    return learned


def _store(fact: Fact, spell: Spell[_Telling]) -> Fact:
    gained = {each.episode.pk: each for each in spell.tellings if each.episode and each.fact is not fact}
    first = spell.tellings[0].episode
    if not gained and (fact.valid_from, fact.valid_until) == (spell.since, spell.until):
        return fact
    claim_write(fact, spell.claim)
    fact.valid_from, fact.valid_until = spell.since, spell.until
    fact.conversation_id = first.conversation_id if first else fact.conversation_id
    for each in gained.values():
        if each.episode:
            attention_renew(fact, each.episode.at)
        if each.fact:
            Mention.objects.filter(fact=each.fact, episode=each.episode).delete()
    fact.save()
    Mention.objects.bulk_create([Mention(fact=fact, episode_id=pk) for pk in gained], ignore_conflicts=True)
    return fact


def _others(owner: Owner, episodes: Sequence[Episode]) -> set[str]:
    """The speakers who are not the user. Where only one person speaks, that is the user, under whatever name."""
    own = _USERS | {normalize(owner.end_user.name)}
    people = {each.speaker for each in episodes if not is_assistant(each)}
    if not (named := {name for name in people if normalize(name) not in own}):
        return set()
    known_apart = owner.rows(Fact).exclude(speaker="").exists()
    return named if len(people) > 1 or known_apart else set()

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from avatars.memory.episodes import Said, episodes_add
from avatars.memory.facts.attention import attention_renew
from avatars.memory.facts.learning import claim_of, claim_write, memory_lock, topic_settle
from avatars.memory.models import Episode, Fact, Mention
from avatars.memory.owners import Owner
from avatars.memory.reading import without_secrets
from avatars.memory.reading.statements import claims_in

LONGEST = 500


@transaction.atomic
def fact_correct(*, fact: Fact, text: str) -> Fact:
    """Puts right what was misheard. The wrong words leave the memory, and do not become history."""
    text = without_secrets(text).strip()
    if not text or len(text) > LONGEST:
        raise ValidationError(_("A correction needs between 1 and %(most)s characters.") % {"most": LONGEST})
    owner, old, now = _owner_of(fact), claim_of(fact), timezone.now()
    memory_lock(owner)
    first = Episode.objects.filter(mentions__fact=fact).order_by("at").first()
    claims = claims_in(text, first.local_time if first else now)
    claim = next((each for each in claims if each.topic == old.topic), claims[0] if claims else None)
    if not fact.inferred:
        for episode in _unsay(fact, instead=text):
            Mention.objects.create(fact=fact, episode=episode)
    claim_write(fact, replace(claim or replace(old, value=text), text=text))
    fact.inferred = False
    attention_renew(fact, now)
    fact.save()
    for topic in {old.topic, fact.topic}:
        topic_settle(owner, fact.speaker, topic)
    # It may have turned out to repeat another, and joined it.
    alike = owner.rows(Fact).filter(speaker=fact.speaker, topic=fact.topic).order_by("-valid_from")
    return alike.filter(pk=fact.pk).first() or next(each for each in alike if claim_of(each).repeats(claim_of(fact)))


@transaction.atomic
def fact_forget(*, fact: Fact) -> None:
    """With the words that it was read from. What it had replaced stays history."""
    memory_lock(_owner_of(fact))
    if not fact.inferred:
        _unsay(fact)
    fact.delete()


@transaction.atomic
def impression_note(*, owner: Owner, topic: str, text: str, episodes: Sequence[Episode]) -> Fact:
    """Keeps a conclusion that the user never stated. Noting it again strengthens it."""
    memory_lock(owner)
    now = timezone.now()
    fact = owner.rows(Fact).filter(inferred=True, topic=topic[:200], valid_until=None).first() or Fact(
        **owner.fields,
        kind=Fact.Kind.PROFILE,
        topic=topic[:200],
        inferred=True,
        attention=0,
        attended_at=now,
        valid_from=now,
    )
    fact.text, fact.value = text, text[:LONGEST]
    attention_renew(fact, now)
    fact.save()
    Mention.objects.bulk_create([Mention(fact=fact, episode=each) for each in episodes], ignore_conflicts=True)
    return fact


@transaction.atomic
def conversation_forget(*, conversation_id: UUID) -> None:
    """Takes what was said there. What was also said elsewhere stays, and what it had replaced holds again."""
    episodes = Episode.objects.filter(conversation_id=conversation_id)
    ids = {*Mention.objects.filter(episode__in=episodes).values_list("fact", flat=True)}
    facts = list(Fact.objects.filter(pk__in=ids) | Fact.objects.filter(conversation_id=conversation_id))
    if facts:
        memory_lock(_owner_of(facts[0]))
    episodes.delete()
    topics = {(_owner_of(fact), fact.speaker, fact.topic) for fact in facts}
    for fact in facts:
        if not (first := Episode.objects.filter(mentions__fact=fact).order_by("at").first()):
            fact.delete()
            continue
        claims = claims_in(first.text, first.local_time)
        claim_write(fact, next((each for each in claims if each.repeats(claim_of(fact))), claim_of(fact)))
        fact.conversation_id = first.conversation_id
        fact.save()
    for owner, speaker, topic in topics:
        topic_settle(owner, speaker, topic)


def _owner_of(row: Fact | Episode) -> Owner:
    return Owner(row.end_user, row.avatar_id, row.conversation_id)


def _unsay(fact: Fact, instead: str = "") -> list[Episode]:
    """Cuts each episode that stated the fact down to its other facts, and gives those that are left."""
    left = []
    for episode in Episode.objects.filter(mentions__fact=fact):
        others = list(Fact.objects.filter(mentions__episode=episode, inferred=False).exclude(pk=fact.pk))
        text = "\n".join(dict.fromkeys(filter(None, [*(other.text for other in others), instead])))
        said = Said(episode.message_id, episode.speaker, text, episode.local_time)
        episode.delete()
        if text:
            left += episodes_add(owner=_owner_of(episode), said=[said])
            Mention.objects.bulk_create(Mention(fact=other, episode=left[-1]) for other in others)
    return left

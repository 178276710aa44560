"""Brings a partner's earlier conversations into a user's memory."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from avatars.memory.episodes import Said, episodes_add
from avatars.memory.facts import facts_learn
from avatars.memory.models import Arrival, Episode, Preferences
from avatars.memory.owners import Owner
from avatars.memory.reading import without_secrets
from avatars.profiles.models import Avatar
from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue
from brainhub.language.encoders import default_encoder
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.end_users import end_user_for
from brainhub.tenants.scope import tenant_lock

IMPORT_JOB = "memories.import"
MAX_MESSAGES = 1000
MAX_MESSAGE_CHARACTERS = 100_000
MESSAGES_TO_ENCODE_AT_ONCE = 32


@transaction.atomic
def memories_import(
    *, actor: Actor, user: str, messages: Sequence[Mapping[str, Any]], avatar: Avatar | None = None
) -> Job:
    """Each message has `id`, `speaker`, `text` and `at`. A time with no offset is read in the user's zone."""
    actor.require(Ability.CHAT, Ability.TEACH)
    owner = Owner.of(end_user_for(actor=actor, name=user), avatar)
    zone = Preferences.of(owner.end_user).zone
    waiting = []
    for message in messages:
        at = message.get("at") or timezone.localtime(timezone=zone)
        if message["text"].strip():
            at = at if at.tzinfo else at.replace(tzinfo=zone)
            waiting.append([message["id"], message["speaker"], without_secrets(message["text"]), at.isoformat()])
    arrival = Arrival.objects.create(**owner.fields, messages=waiting)
    return job_enqueue(IMPORT_JOB, subject=arrival.pk, actor=actor)


def arrival_absorb(*, arrival_id: UUID, progress: Callable[[float], None]) -> int:
    """Turns waiting messages into episodes and facts, and says how many messages there were."""
    waiting = Arrival.objects.filter(pk=arrival_id)
    if not (arrival := waiting.select_related("end_user").first()):
        return 0
    owner = Owner(arrival.end_user, arrival.avatar_id)
    said = [Said(key, speaker, text, datetime.fromisoformat(at)) for key, speaker, text, at in arrival.messages]
    new = sorted(_unknown(owner, said), key=lambda each: each.at)
    encoded: list[Said] = []
    for first in range(0, len(new), MESSAGES_TO_ENCODE_AT_ONCE):
        batch = new[first : first + MESSAGES_TO_ENCODE_AT_ONCE]
        vectors = default_encoder().encode([each.text for each in batch])
        encoded += [replace(each, vector=vector) for each, vector in zip(batch, vectors, strict=True)]
        progress(len(encoded) / len(new))

    with transaction.atomic():
        tenant_lock(f"{IMPORT_JOB}:{owner.memory}")
        if waiting.delete()[0]:  # Or else the user was erased meanwhile.
            facts_learn(owner=owner, episodes=episodes_add(owner=owner, said=_unknown(owner, encoded)))
    return len(said)


def _unknown(owner: Owner, said: Sequence[Said]) -> list[Said]:
    stored = Episode.objects.filter(memory=owner.memory, message_id__in=[each.message_id for each in said])
    known = set(stored.values_list("message_id", flat=True))
    return [each for each in said if each.message_id not in known]

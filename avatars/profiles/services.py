from collections.abc import Sequence
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from avatars.profiles.models import Avatar, Respondent
from brainhub.brain.domains import domain_for
from brainhub.brain.lifecycle import mind_moved, mind_retire, mind_welcome, minds_reread
from brainhub.brain.minds import changing
from brainhub.brain.models import Mind
from brainhub.events.files import file_discard
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.quotas import quota_check
from knowledge.beliefs.domains import settling
from knowledge.library.models import Collection
from knowledge.library.signals import collection_changed

MAX_TEXT = 4000
MAX_SUGGESTIONS = 12
MAX_SUGGESTION = 300


@transaction.atomic
def avatar_create(
    *, actor: Actor, name: str, domain: str, mission: str = "", greeting: str = "", suggestions: Sequence[str] = ()
) -> Avatar:
    actor.require_tenant_wide(Ability.BUILD)
    quota_check("avatars", adding=1)
    shared_id, field = uuid4(), domain_for(domain)
    avatar = Avatar.objects.create(
        id=shared_id,
        respondent=Respondent.objects.create(id=shared_id, name=name),
        mind=Mind.objects.create(id=shared_id, name=name, domain=field, mission=mission),
        collection=Collection.objects.create(name=name, domain=field),
        name=name,
        greeting=greeting,
        suggestions=list(suggestions),
    )
    emit("avatar.created", subject=avatar, actor=actor, name=name)
    mind_welcome(avatar.mind)
    return avatar


@changing()
def avatar_update(*, actor: Actor, avatar: Avatar, **changes: Any) -> Avatar:
    """Changes any of what `avatar_create` takes, `strictness`, `entropy`, `own_memory`, and borrowed `collections`."""
    actor.require(Ability.BUILD)
    if "domain" in changes:
        changes["domain"] = domain_for(changes["domain"])
    moved = changes.get("domain", avatar.mind.domain) != avatar.mind.domain
    if "collections" in changes:
        _borrow(actor, avatar, changes["collections"])
    for row, fields in (
        (avatar, ("name", "greeting", "suggestions", "strictness", "own_memory")),
        (avatar.mind, ("name", "domain", "mission", "entropy")),
        (avatar.respondent, ("name",)),
        (avatar.collection, ("name", "domain")),
    ):
        changed = [field for field in fields if field in changes]
        for field in changed:
            setattr(row, field, changes[field])
        row.save(update_fields=changed)
    if moved:
        mind_moved(avatar.mind)
    if changes:
        emit("avatar.updated", subject=avatar, actor=actor, name=avatar.name, fields=sorted(changes))
    return avatar


def _borrow(actor: Actor, avatar: Avatar, collection_ids: Sequence[UUID]) -> None:
    wanted = set(collection_ids) - {avatar.collection_id}
    if wanted == set(avatar.borrowings.values_list("collection_id", flat=True)):
        return
    actor.require_tenant_wide(Ability.BUILD)
    # Foreign keys ignore row-level security, so the ids go through a scoped query.
    collections = list(Collection.objects.filter(pk__in=wanted))
    if len(collections) < len(wanted):
        raise ValidationError({"collections": _("One of these collections does not exist.")})
    avatar.borrowed.set(collections)
    collection_changed.send(Collection, collection_id=avatar.collection_id)


@changing()
def avatar_delete(*, actor: Actor, avatar: Avatar) -> None:
    """Deletes the avatar with its documents, conversations and keys, and its lessons wherever they went."""
    actor.require(Ability.BUILD)
    # Answers and readings that are being stored finish first, and later ones find the avatar gone.
    get_object_or_404(Respondent.objects.select_for_update(), pk=avatar.respondent_id)
    files = list(avatar.collection.documents.select_for_update().values_list("file", flat=True))
    emit("avatar.deleted", subject=avatar, actor=actor, name=avatar.name)
    with settling(avatar.collection.domain):  # Its documents' claims go too, and that lock comes before any mind's.
        collection_changed.send(Collection, collection_id=avatar.collection_id)
        mind_retire(avatar.mind)
    for name in filter(None, [avatar.picture.name, *files]):
        file_discard(name)
    for row in (avatar.collection, avatar.respondent, avatar.mind):
        row.delete()


def avatars_reread(*, collection_id: UUID, **kwargs: Any) -> None:
    readers = Avatar.objects.filter(Q(collection=collection_id) | Q(borrowed=collection_id))
    minds_reread(readers.values_list("mind_id", flat=True))

from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404

from avatars.profiles.models import Avatar, Borrowing
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.directory import OPEN, tenant_with
from brainhub.tenants.prepared import prepared
from brainhub.tenants.scope import tenant_scope

# Those who work on avatars, as against those who only talk to them.
INSIDERS = (Ability.READ, Ability.TEACH, Ability.BUILD)


def avatar_list(*, actor: Actor) -> QuerySet[Avatar]:
    """The avatars that exist, as far as this actor can tell."""
    avatars = Avatar.objects.select_related("mind__domain")
    if actor.avatar_id:
        return avatars.filter(pk=actor.avatar_id)
    return avatars if actor.can(*INSIDERS) else avatars.exclude(visibility=Avatar.Visibility.DRAFT)


def avatar_get(*, actor: Actor, avatar_id: UUID) -> Avatar:
    """One of `avatar_list`."""
    if not (avatar := _avatar.first(avatar_id)):
        raise Http404
    is_shown = actor.can(*INSIDERS) or avatar.visibility != Avatar.Visibility.DRAFT
    if not (avatar.pk == actor.avatar_id if actor.avatar_id else is_shown):
        raise Http404
    return avatar


@prepared
def _avatar(avatar_id: UUID) -> QuerySet[Avatar]:
    return Avatar.objects.filter(pk=avatar_id).select_related("mind__domain")


def avatars_counted() -> int:
    return Avatar.objects.count()


def avatar_collection_ids(*, avatar: Avatar) -> list[UUID]:
    """Every collection that the avatar answers from."""
    return [avatar.collection_id, *_borrowed(avatar.pk)]


@prepared
def _borrowed(avatar_id: UUID) -> QuerySet[Borrowing, UUID]:
    return Borrowing.objects.filter(avatar=avatar_id).values_list("collection_id", flat=True)


def actor_for_link(*, token: str, visitor: str) -> Actor | None:
    """Whoever holds a public link may chat with that avatar, and nothing else."""
    match = {"link_token": token, "visibility": Avatar.Visibility.PUBLIC}
    if not (tenant_id := tenant_with(Avatar, **match)):
        return None
    with tenant_scope(tenant_id):
        served = Avatar.objects.filter(**match, **OPEN)
        avatar_id = served.values_list("pk", flat=True).first()
    return Actor(tenant_id, frozenset({Ability.CHAT}), avatar_id=avatar_id, visitor=visitor) if avatar_id else None

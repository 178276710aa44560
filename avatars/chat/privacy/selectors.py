"""Who may see an end user's memory, and what is in it."""

from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from avatars.chat.selectors import REVIEWERS
from avatars.memory.models import Episode, Fact, Mention
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.end_users import own_end_user
from brainhub.tenants.models import EndUser

KEEPERS = (Ability.BUILD, Ability.MANAGE)


def partner_user(name: str) -> EndUser | None:
    """By the name as `ask` would read it."""
    return None if "\0" in name else EndUser.objects.filter(kind=EndUser.Kind.PARTNER, name=name.strip()).first()


def own_user(actor: Actor) -> EndUser | None:
    return EndUser.objects.filter(**own_end_user(actor)).first()


def require_reach(*, actor: Actor, end_user: EndUser, to_change: bool = False) -> None:
    """People reach themselves. A key without wider rights reaches the users who have spoken through no other key."""
    if own_end_user(actor) == {"kind": end_user.kind, "name": end_user.name}:
        return
    if not actor.avatar_id and actor.can(*KEEPERS, *(() if to_change else REVIEWERS)):
        return
    actor.require(Ability.CHAT)
    keys = set(end_user.conversations.values_list("key_id", flat=True).distinct())
    is_sole = keys == {actor.key_id} or not (keys or Episode.objects.filter(end_user=end_user).exists())
    if not (actor.key_id and end_user.kind == EndUser.Kind.PARTNER and is_sole):
        raise PermissionDenied(_("This key does not reach this user. Use one for all avatars, with the scope “build”."))


def fact_list(*, actor: Actor, end_user: EndUser) -> QuerySet[Fact]:
    """Those that hold and those that once did, in the shared memory and in every avatar's own."""
    require_reach(actor=actor, end_user=end_user)
    said = Mention.objects.select_related("episode").defer("episode__vector")
    mentions = Prefetch("mentions", said.order_by("episode__at"))
    return Fact.objects.filter(end_user=end_user).select_related("avatar").prefetch_related(mentions)


def episode_list(*, actor: Actor, end_user: EndUser) -> QuerySet[Episode]:
    require_reach(actor=actor, end_user=end_user)
    return Episode.objects.filter(end_user=end_user).select_related("avatar").defer("vector")

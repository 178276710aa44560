"""An end user exists from the first mention."""

from django.db.models import QuerySet

from brainhub.tenants.actors import Actor
from brainhub.tenants.models import EndUser
from brainhub.tenants.prepared import prepared


def end_user_for(*, actor: Actor, name: str | None = None) -> EndUser:
    """The partner's user of that name, or else the actor themselves."""
    who = {"kind": EndUser.Kind.PARTNER, "name": name} if name else own_end_user(actor)
    if known := _named.first(who["kind"], who["name"]):
        return known
    return EndUser.objects.get_or_create(defaults={"user_id": None if name else actor.user_id}, **who)[0]


@prepared
def _named(kind: str, name: str) -> QuerySet[EndUser]:
    return EndUser.objects.filter(kind=kind, name=name).select_related("preferences")


def own_end_user(actor: Actor, prefix: str = "") -> dict[str, str]:
    """The look-ups that find the actor's own end user, who may not exist yet."""
    if actor.user_id:
        kind, name = EndUser.Kind.MEMBER, str(actor.user_id)
    elif actor.user_name:
        kind, name = EndUser.Kind.PARTNER, actor.user_name
    elif actor.visitor:
        kind, name = EndUser.Kind.VISITOR, actor.visitor
    else:
        kind, name = EndUser.Kind.KEY, str(actor.key_id)
    return {f"{prefix}kind": kind, f"{prefix}name": name}

"""An end user exists from the first mention."""

from brainhub.tenants.actors import Actor
from brainhub.tenants.models import EndUser


def end_user_for(*, actor: Actor, name: str | None = None) -> EndUser:
    """The partner's user of that name, or else the actor themselves."""
    if name:
        return EndUser.objects.get_or_create(kind=EndUser.Kind.PARTNER, name=name)[0]
    if actor.user_id:
        defaults = {"user_id": actor.user_id}
        return EndUser.objects.get_or_create(kind=EndUser.Kind.MEMBER, name=str(actor.user_id), defaults=defaults)[0]
    return EndUser.objects.get_or_create(kind=EndUser.Kind.KEY, name=str(actor.key_id))[0]

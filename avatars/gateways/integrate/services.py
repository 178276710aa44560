from avatars.profiles.models import Avatar
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.models import ApiKey
from brainhub.tenants.services import key_create


def chat_key_create(*, actor: Actor, avatar: Avatar) -> tuple[ApiKey, str]:
    """A key that can only chat, and only with this avatar, whose name it bears."""
    return key_create(actor=actor, name=avatar.name, scopes=[Ability.CHAT], avatar_id=avatar.pk)

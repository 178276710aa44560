"""Whether anybody is at the inbox. Valkey forgets whoever has not been heard from."""

from contextlib import suppress
from uuid import UUID

from django.core.cache import cache
from redis import RedisError

from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.scope import current_tenant_id

SEEN_SECONDS = 120  # A browser lets a tab in the background call only once a minute.
MAX_SECONDS = 12 * 3600


def presence_note(*, actor: Actor) -> None:
    """Whoever looks at the inbox is there for a little while."""
    actor.require(Ability.TEACH)
    with suppress(RedisError):
        cache.set(_key("seen", actor.avatar_id), True, SEEN_SECONDS)


def presence_declare(*, actor: Actor, seconds: int) -> None:
    """A helpdesk says for how long it is staffed. With 0 it has left."""
    actor.require(Ability.TEACH)
    cache.delete(_key("seen", actor.avatar_id))  # An open page soon says otherwise.
    cache.set(_key("said", actor.avatar_id), True, seconds)


def anybody_there(*, respondent_id: UUID | None) -> bool:
    with suppress(RedisError):
        return bool(cache.get_many([_key(how, whose) for how in ("seen", "said") for whose in (None, respondent_id)]))
    return False


def _key(how: str, respondent_id: UUID | None) -> str:
    return f"inbox:{current_tenant_id()}:{respondent_id or 'all'}:{how}"

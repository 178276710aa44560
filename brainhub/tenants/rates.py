"""How often a key or a visitor may call. The counts live in Valkey, so they hold across processes."""

import time
from contextlib import suppress

from django.core.cache import cache
from django.utils.translation import gettext as _
from redis import RedisError

from brainhub.tenants.actors import SUSPENDED, Actor
from brainhub.tenants.models import Tenant, strictest
from brainhub.tenants.scope import current_tenant_id
from brainhub.web.api import Refusal, TooMany

WINDOW_SECONDS = 60


def key_admit(actor: Actor) -> None:
    """Every door calls this once for each request with a key."""
    if actor.is_shut_out:
        raise Refusal(str(SUSPENDED), code="suspended", status=403)
    rate_take(f"{actor.tenant_id}:key:{actor.key_id}", actor.rate)


def visitor_rate() -> int | None:
    [rates] = Tenant.objects.filter(pk=current_tenant_id()).values_list("visitor_rate", "plan__visitor_rate")
    return strictest(*rates)


def rate_take(bucket: str, per_minute: int | None) -> None:
    """Counts one call in the minute that began with the bucket's first. While Valkey is away, all may pass."""
    if per_minute is None:
        return
    with suppress(RedisError, ValueError):  # ValueError: Valkey restarted between two of these commands.
        began = cache.get_or_set(f"rate:{bucket}", time.time, WINDOW_SECONDS) or time.time()
        counter = f"rate:{bucket}:{began}"
        if not cache.add(counter, 1, 2 * WINDOW_SECONDS) and cache.incr(counter) > per_minute:
            message = _("That is too many in one minute. Wait a moment, then try again.")
            raise TooMany(message, wait=began + WINDOW_SECONDS - time.time())

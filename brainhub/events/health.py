"""`/healthz`: whether questions can be answered and jobs run."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from redis import RedisError

from brainhub.language.encoders import default_encoder

logger = logging.getLogger(__name__)

HEARTBEAT_KEY = "worker:alive"
HEARTBEAT_SECONDS = 2


def start_heartbeat() -> None:
    """In a thread of its own, since a task would wait behind long jobs."""

    def beat() -> None:
        while True:
            with suppress(RedisError):
                cache.set(HEARTBEAT_KEY, True, timeout=5 * HEARTBEAT_SECONDS)
            time.sleep(HEARTBEAT_SECONDS)

    threading.Thread(target=beat, name="heartbeat", daemon=True).start()


def _database() -> bool:
    connection.ensure_connection()
    return connection.is_usable()


CHECKS: dict[str, Callable[[], object]] = {
    "database": _database,
    "valkey": lambda: cache.get_or_set("valkey:alive", True, timeout=1),
    "encoder": lambda: default_encoder().encode([]).shape,
    "worker": lambda: cache.get(HEARTBEAT_KEY),
}


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    checks = {name: _passes(name, check) for name, check in CHECKS.items()}
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


def _passes(name: str, check: Callable[[], object]) -> bool:
    try:
        return bool(check())
    except Exception as error:
        logger.warning("The %s check failed: %s", name, error)
        return False

"""Whether questions can be answered and jobs run."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from typing import Any

from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from redis import RedisError

from brainhub.language.encoders import default_encoder

logger = logging.getLogger(__name__)

HEARTBEAT_KEY = "worker:alive"
HEARTBEAT_SECONDS = 2
HEALTH_SECONDS = 5
READY_SECONDS = 2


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


class Probe:
    """Asks a service in a thread, and in one only, so that a service that hangs holds up nobody."""

    def __init__(self, ask: Callable[[], Any]) -> None:
        self._ask = ask
        self._lock = threading.Lock()
        self._asking: Future[Any] | None = None

    def start(self, name: str) -> Future[Any]:
        with self._lock:
            if not self._asking or self._asking.done():
                self._asking = Future()
                threading.Thread(target=self._run, args=(name, self._asking), name="probe", daemon=True).start()
            return self._asking

    def _run(self, name: str, asking: Future[Any]) -> None:
        outcome = None
        try:
            with closing(connection):
                outcome = self._ask()
        except Exception as error:
            logger.warning("The %s check failed: %s", name, error)
        asking.set_result(outcome)


def outcomes(probes: Mapping[str, Probe], *, seconds: float) -> dict[str, Any]:
    """None for each that failed, or took longer."""
    started = {name: probe.start(name) for name, probe in probes.items()}
    wait(started.values(), timeout=seconds)
    return {name: asking.result() if asking.done() else None for name, asking in started.items()}


CHECKS = {
    "database": Probe(_database),
    "valkey": Probe(lambda: cache.get_or_set("valkey:alive", True, timeout=1)),
    "encoder": Probe(lambda: default_encoder().encode([]).shape),
    "worker": Probe(lambda: cache.get(HEARTBEAT_KEY)),
}


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    return _report(CHECKS, seconds=HEALTH_SECONDS)


def readiness() -> JsonResponse:
    """A web process can serve while no worker runs: jobs wait."""
    return _report([name for name in CHECKS if name != "worker"], seconds=READY_SECONDS)


def _report(names: Iterable[str], *, seconds: float) -> JsonResponse:
    found = outcomes({name: CHECKS[name] for name in names}, seconds=seconds)
    checks = {name: bool(outcome) for name, outcome in found.items()}
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)

"""The threads of one worker, which take turns for the tenants that wait in its lanes."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from uuid import UUID

from django.core.cache import cache
from django.db import connection

from brainhub.events.lanes import Lane, line_join, line_next
from brainhub.events.models import Job
from brainhub.events.queue import jobs_in
from brainhub.events.runner import job_run_next, jobs_free
from brainhub.tenants.directory import OPEN, tenants_with
from brainhub.tenants.models import Tenant
from brainhub.tenants.scope import tenant_scope
from brainhub.web.outages import is_outage

logger = logging.getLogger(__name__)

TURN_SECONDS = 1
SWEEP_SECONDS = 2
PAUSE_SECONDS = 2


def turn_take(tenant_id: UUID, lane: Lane, *, stopping: Callable[[], bool] = lambda: False) -> None:
    """Runs a tenant's jobs for a moment, then sends it to the back of the line, so that no backlog starves others."""
    deadline = time.monotonic() + TURN_SECONDS
    if not Tenant.objects.filter(pk=tenant_id, suspended_at=None, deleted_at=None).exists():
        return
    with tenant_scope(tenant_id):
        while not stopping() and time.monotonic() < deadline:
            if not job_run_next(lane):
                return
    line_join(lane, tenant_id)


def lane_sweep(lane: Lane) -> None:
    """Finds the jobs of a worker that died, those that have rested, and those whose wake-up was lost."""
    waiting = tenants_with(Job, **jobs_in(lane), **OPEN)
    for tenant_id in waiting:
        line_join(lane, tenant_id)


class Crew:
    """Each lane has one thread more than a tenant may use, so that one tenant's long jobs never hold them all."""

    def __init__(self, lanes: Iterable[Lane], *, concurrency: int) -> None:
        self.lanes, self.concurrency = list(lanes), concurrency
        self.stopping = threading.Event()
        self._guard = threading.Lock()
        self._turns: Counter[tuple[Lane, UUID]] = Counter()
        self._turned_away: set[tuple[Lane, UUID]] = set()
        self._threads = [self._thread("sweep", self._sweep)]
        for lane in self.lanes:
            self._threads += [self._thread(lane, partial(self._serve, lane)) for _ in range(concurrency + 1)]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self, *, seconds: float) -> None:
        """Lets the jobs under way finish for so long. The rest go to another worker once this process has ended."""
        self.stopping.set()
        deadline = time.monotonic() + seconds
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))
        jobs_free()

    def _thread(self, name: str, step: Callable[[], None]) -> threading.Thread:
        return threading.Thread(target=self._repeat, args=[step], name=name, daemon=True)

    def _repeat(self, step: Callable[[], None]) -> None:
        while not self.stopping.is_set():
            try:
                step()
            except Exception as error:
                logger.warning("Jobs wait: %s", type(error).__name__, exc_info=not is_outage(error))
                connection.close()
                self.stopping.wait(PAUSE_SECONDS)
        connection.close()

    def _sweep(self) -> None:
        for lane in self.lanes:
            if cache.add(f"swept:{lane}", True, timeout=SWEEP_SECONDS):  # One worker does it for all.
                lane_sweep(lane)
        self.stopping.wait(SWEEP_SECONDS / 2)

    def _serve(self, lane: Lane) -> None:
        if not (tenant_id := line_next(lane)) or not self._admit(lane, tenant_id):
            return
        try:
            turn_take(tenant_id, lane, stopping=self.stopping.is_set)
        finally:
            connection.close()
            self._leave(lane, tenant_id)

    def _admit(self, lane: Lane, tenant_id: UUID) -> bool:
        with self._guard:
            if self._turns[lane, tenant_id] >= self.concurrency:
                self._turned_away.add((lane, tenant_id))
                return False
            self._turns[lane, tenant_id] += 1
            return True

    def _leave(self, lane: Lane, tenant_id: UUID) -> None:
        with self._guard:
            self._turns -= Counter([(lane, tenant_id)])
            if (lane, tenant_id) not in self._turned_away:
                return
            self._turned_away.remove((lane, tenant_id))
        line_join(lane, tenant_id)

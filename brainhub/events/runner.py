"""Running the jobs of the tenant in scope."""

import logging
import time
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import Error, connection, transaction
from django.db.models import F
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from redis import RedisError

from brainhub.events.lanes import Lane
from brainhub.events.models import Job
from brainhub.events.monitoring.counting import job_watched
from brainhub.events.queue import KINDS, Handler, jobs_in
from brainhub.tenants.journal import emit
from brainhub.tenants.locks import claim
from brainhub.tenants.scope import tenant_scope
from brainhub.web.outages import is_outage

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
LOOK_AHEAD = 64  # More than the workers that could be holding this tenant's oldest jobs.
PATIENCE_SECONDS = 6 * 3600  # For so long after a job first meets an outage, outages cost it no attempt.
SHORTEST_REST, LONGEST_REST = 2, 30
RECONNECTIONS = 60

_under_way: dict[UUID, Job] = {}


def job_run_next(lane: Lane | None = None) -> bool:
    """Runs the oldest job that no living worker holds and that is not resting, and says whether there was one."""
    unfinished = Job.objects.filter(**jobs_in(lane))
    oldest = list(unfinished.order_by("created_at").values_list("pk", flat=True)[:LOOK_AHEAD])
    for job_id in _not_resting(oldest):
        with claim(job_id) as claimed:
            if claimed and (job := unfinished.filter(pk=job_id).first()):
                with translation.override(job.language), job_watched(job):
                    _attempt(job)
                return True
    return False


def jobs_free() -> None:
    """Before a worker stops: being cut short by it costs its jobs no attempt."""
    for job in list(_under_way.values()):
        with tenant_scope(job.tenant_id):
            _requeue(job, forgiven=True)


def rest_seconds(outage_seconds: float) -> int:
    """The longer a service has been away, the less often a job asks for it."""
    return round(min(max(outage_seconds / 4, SHORTEST_REST), LONGEST_REST))


def _attempt(job: Job) -> None:
    if job.attempts >= MAX_ATTEMPTS:
        _finish(job, error=_("This failed %(count)d times. The worker's log has the cause.") % {"count": job.attempts})
        return
    # Counted first, so that a job that kills its worker is given up too.
    job.status, job.attempts = Job.Status.RUNNING, job.attempts + 1
    job.save(update_fields=["status", "attempts"])
    _under_way[job.pk] = job
    try:
        _run(job)
    except Exception as error:
        if forgiven := is_outage(error) and _rest(job):
            logger.warning("Job %s (%s) waits for a service: %s", job.pk, job.kind, type(error).__name__)
        else:
            logger.exception("Attempt %d at job %s (%s) failed.", job.attempts, job.pk, job.kind)
        _await_database()
        _requeue(job, forgiven=forgiven)
    finally:
        _under_way.pop(job.pk, None)


def _run(job: Job) -> None:
    try:
        result = KINDS[job.kind].run(job)
    except ValidationError as refusal:
        _finish(job, error=" ".join(refusal.messages))
    else:
        _finish(job, result=result)


def _not_resting(job_ids: list[UUID]) -> list[UUID]:
    resting = cache.get_many([f"job:resting:{each}" for each in job_ids])
    return [each for each in job_ids if f"job:resting:{each}" not in resting]


def _rest(job: Job) -> bool:
    """Puts a job aside for a while, unless patience with it has run out. Without Valkey, every job waits anyway."""
    now, lasted = time.time(), 0.0
    with suppress(RedisError):
        lasted = now - (cache.get_or_set(f"job:outage:{job.pk}", now, timeout=2 * PATIENCE_SECONDS) or now)
        cache.set(f"job:resting:{job.pk}", True, timeout=rest_seconds(lasted))
    return lasted < PATIENCE_SECONDS


def _await_database() -> None:
    if connection.in_atomic_block:  # The caller holds a transaction, which no new connection could carry on.
        return
    for _try in range(RECONNECTIONS):
        with suppress(Error):
            connection.ensure_connection()
            if connection.is_usable():
                return
        connection.close()
        time.sleep(1)


def _requeue(job: Job, *, forgiven: bool) -> None:
    if _under_way.pop(job.pk, None):
        unfinished = Job.objects.filter(pk=job.pk, finished_at=None)
        # Where the connection was lost, so was the claim, and another worker may have begun.
        unfinished.filter(attempts=job.attempts).update(status=Job.Status.QUEUED)
        if forgiven:
            unfinished.filter(attempts__gt=0).update(attempts=F("attempts") - 1)


@transaction.atomic
def _finish(job: Job, *, result: Any = None, error: str = "") -> None:
    job.status = Job.Status.FAILED if error else Job.Status.DONE
    job.progress = job.progress if error else 1
    job.result, job.error, job.finished_at = result, error, timezone.now()
    job.save(update_fields=["status", "progress", "result", "error", "finished_at"])
    if error and (kind := KINDS.get(job.kind)) and kind.on_failure:
        _tidy_up(job, kind.on_failure)
    emit(f"job.{job.status}", subject=job, job_kind=job.kind)


def _tidy_up(job: Job, on_failure: Handler) -> None:
    """If this fails too, the job ends all the same. As its tenant's oldest, it would hold up the lane for ever."""
    try:
        with transaction.atomic():
            on_failure(job)
    except Exception as error:
        if is_outage(error) and _rest(job):
            raise
        logger.exception("Tidying up after job %s (%s) failed.", job.pk, job.kind)

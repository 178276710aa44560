"""Declaring and queueing jobs. Each app's `jobs` module is imported at start-up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils.translation import get_language

from brainhub.events.lanes import Lane, line_join
from brainhub.events.live import push
from brainhub.events.models import Job
from brainhub.tenants.actors import Actor
from brainhub.tenants.receipts import effect_note
from brainhub.tenants.scope import current_tenant_id

Handler = Callable[[Job], Any]


@dataclass(frozen=True, slots=True)
class JobKind:
    run: Handler
    on_failure: Handler | None
    lane: Lane = Lane.INTAKE


KINDS: dict[str, JobKind] = {}


def job(kind: str, *, lane: Lane = Lane.INTAKE, on_failure: Handler | None = None) -> Callable[[Handler], Handler]:
    """Registers a handler, which runs in the job's tenant and language, outside any transaction.

    It may run more than once, so it must be idempotent. What it returns is the job's result. A ValidationError fails
    the job with that message; any other error, or the worker's death, is tried again. `on_failure` sees `job.error`.
    """

    def register(run: Handler) -> Handler:
        KINDS[kind] = JobKind(run, on_failure, lane)
        return run

    return register


def job_enqueue(kind: str, *, subject: UUID | None = None, actor: Actor | None = None, **arguments: Any) -> Job:
    return jobs_enqueue(kind, subjects=[subject], actor=actor, **arguments)[0]


def jobs_enqueue(
    kind: str, *, subjects: Iterable[UUID | None], actor: Actor | None = None, **arguments: Any
) -> list[Job]:
    """Queues one job for each subject, as part of the running transaction."""
    common = {"language": get_language() or settings.LANGUAGE_CODE, "key_id": actor and actor.key_id}
    jobs = Job.objects.bulk_create(Job(kind=kind, subject=each, arguments=arguments, **common) for each in subjects)
    if jobs:
        effect_note(jobs[0].pk)
    tenant_id = current_tenant_id()
    # Robust: if Valkey is away, the sweep finds the rows.
    transaction.on_commit(lambda: line_join(lane_of(kind), tenant_id), robust=True)
    return jobs


def lane_of(kind: str) -> Lane:
    return KINDS[kind].lane if kind in KINDS else Lane.INTAKE


def jobs_in(lane: Lane | None) -> dict[str, Any]:
    """A filter for the unfinished jobs of one lane, or of all. A kind that only a newer release knows is left to it."""
    return {"finished_at": None, "kind__in": [name for name, kind in KINDS.items() if lane in (None, kind.lane)]}


def wake_worker(tenant_id: UUID) -> None:
    for lane in Lane:
        line_join(lane, tenant_id)


def job_progress(job: Job, progress: float) -> None:
    """Reports progress from 0 to 1. Steps too small to see, or straight to the end, are dropped, so call it freely."""
    if 0.02 <= progress - job.progress < 1:
        job.progress = round(min(progress, 1), 3)
        Job.objects.filter(pk=job.pk).update(progress=job.progress)
        subject = job.subject and str(job.subject)
        push(job.tenant_id, {"type": "progress", "job": str(job.pk), "subject": subject, "progress": job.progress})

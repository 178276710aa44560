"""Re-encoding in the background, and the sweep that finds the tenants which need it."""

import time
from typing import Any

from celery import shared_task
from celery.signals import worker_ready
from django.db import transaction

from brainhub.brain.models import Mind
from brainhub.events.models import Job
from brainhub.events.queue import job, job_enqueue
from brainhub.language.encoders import default_encoder
from brainhub.tenants.directory import tenants_with
from brainhub.tenants.scope import tenant_lock, tenant_scope
from knowledge.library.search.reencoding import stale_vectors_exist, vectors_reencode

REENCODE_JOB = "vectors.reencode"
JOB_SECONDS = 5


@job(REENCODE_JOB)
def reencode(job: Job) -> dict[str, int]:
    """Works for a few seconds, then queues its successor behind whatever else the tenant has asked for."""
    deadline, count = time.monotonic() + JOB_SECONDS, 0
    while done := vectors_reencode(encoder=default_encoder()):
        count += done
        if time.monotonic() >= deadline:
            _reencode_soon(after=job)
            break
    return {"reencoded": count}


@shared_task
def sweep_vectors() -> None:
    for tenant_id in tenants_with(Mind):
        with tenant_scope(tenant_id):
            if stale_vectors_exist(encoder=default_encoder()):
                _reencode_soon()


@transaction.atomic
def _reencode_soon(*, after: Job | None = None) -> None:
    tenant_lock(REENCODE_JOB)
    if not Job.objects.filter(kind=REENCODE_JOB, finished_at=None).exclude(pk__in=[after.pk] if after else []).exists():
        job_enqueue(REENCODE_JOB)


@worker_ready.connect
def _on_start(**kwargs: Any) -> None:
    sweep_vectors.delay()

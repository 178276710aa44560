"""The worker's Celery tasks. All real work is a job; see `queue`."""

import time
from typing import Any
from uuid import UUID

from celery import shared_task
from celery.signals import worker_ready
from django.utils import timezone

from brainhub.events.health import start_heartbeat
from brainhub.events.models import Job
from brainhub.events.queue import wake_worker
from brainhub.events.runner import job_run_next
from brainhub.tenants.directory import tenants_with
from brainhub.tenants.models import Receipt, Tenant
from brainhub.tenants.receipts import KEPT_FOR
from brainhub.tenants.scope import tenant_scope

TURN_SECONDS = 3


@shared_task
def work(tenant: str) -> None:
    """Gives a tenant one turn, then sends it to the back of the line, so that no large intake starves the others."""
    tenant_id, deadline = UUID(tenant), time.monotonic() + TURN_SECONDS
    if not Tenant.objects.filter(pk=tenant_id, suspended_at=None, deleted_at=None).exists():
        return
    with tenant_scope(tenant_id):
        while job_run_next():
            if time.monotonic() > deadline:
                wake_worker(tenant_id)
                return


@shared_task
def sweep() -> None:
    """Finds the jobs whose wake-up was lost with a worker or the broker."""
    for tenant_id in tenants_with(Job, finished_at=None):
        wake_worker(tenant_id)


@shared_task
def drop_receipts() -> None:
    expired = {"created_at__lt": timezone.now() - KEPT_FOR}
    for tenant_id in tenants_with(Receipt, **expired):
        with tenant_scope(tenant_id):
            Receipt.objects.filter(**expired).delete()


@worker_ready.connect
def _on_start(**kwargs: Any) -> None:
    start_heartbeat()
    sweep.delay()

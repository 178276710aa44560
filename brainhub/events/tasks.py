"""The worker's Celery tasks, and the start and end of the threads that run its jobs."""

from typing import Any

from celery import shared_task
from celery.signals import worker_ready, worker_shutdown, worker_shutting_down
from django.utils import timezone

from brainhub.events.crew import Crew
from brainhub.events.health import start_heartbeat
from brainhub.events.lanes import Lane
from brainhub.runtime.application import give_way
from brainhub.runtime.installation import Installation
from brainhub.tenants.directory import tenants_with
from brainhub.tenants.models import Receipt
from brainhub.tenants.receipts import KEPT_FOR
from brainhub.tenants.scope import tenant_scope


@shared_task
def drop_receipts() -> None:
    expired = {"created_at__lt": timezone.now() - KEPT_FOR}
    for tenant_id in tenants_with(Receipt, **expired):
        with tenant_scope(tenant_id):
            Receipt.objects.filter(**expired).delete()


@worker_ready.connect
def _on_start(sender: Any, **kwargs: Any) -> None:
    lanes = [lane for lane in Lane if lane in sender.app.amqp.queues.consume_from]
    crew, seconds = Crew(lanes, concurrency=sender.pool.limit), Installation.from_env().shutdown_seconds
    worker_shutting_down.connect(lambda **kwargs: crew.stopping.set(), weak=False)
    worker_shutdown.connect(lambda **kwargs: crew.stop(seconds=seconds), weak=False)
    give_way()
    crew.start()
    start_heartbeat()

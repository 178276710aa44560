"""The worker's part: it listens for new entries, and sweeps for retries and for whatever it did not hear."""

import logging
import threading
import time
from datetime import timedelta
from typing import Any

from celery import shared_task
from celery.signals import worker_ready
from django.db import connection
from django.db.models import Exists, OuterRef
from django.utils import timezone

from brainhub.tenants.directory import OPEN, tenants_with
from brainhub.tenants.scope import tenant_scope
from brainhub.webhooks.bell import rings
from brainhub.webhooks.feed import deliveries_queue
from brainhub.webhooks.lanes import lane_wake
from brainhub.webhooks.models import Delivery, Webhook

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=30)
PRUNED_AT_ONCE = 2000
PAUSE_SECONDS = 5


@shared_task
def send_due() -> None:
    _dispatch()
    expired = {"created_at__lt": timezone.now() - KEPT_FOR}
    for tenant_id in tenants_with(Delivery, **expired):
        with tenant_scope(tenant_id):
            Delivery.objects.filter(pk__in=Delivery.objects.filter(**expired)[:PRUNED_AT_ONCE]).delete()


def _dispatch(**match: Any) -> None:
    for tenant_id in tenants_with(Webhook, is_on=True, **OPEN, **match):
        with tenant_scope(tenant_id):
            deliveries_queue()
            due = Delivery.objects.filter(webhook=OuterRef("pk"), due_at__lte=timezone.now())
            for webhook_id in Webhook.objects.filter(Exists(due), is_on=True).values_list("pk", flat=True):
                lane_wake(tenant_id, webhook_id)


def _listen() -> None:
    while True:
        try:
            for tenant_ids in rings():
                _dispatch(tenant_id__in=tenant_ids)
        except Exception as error:
            logger.warning("Webhooks wait for the sweep: %r", error)
            connection.close()
            time.sleep(PAUSE_SECONDS)


@worker_ready.connect
def _on_start(**kwargs: Any) -> None:
    # Not a task, which would wait behind long jobs.
    threading.Thread(target=_listen, name="webhooks", daemon=True).start()

"""A thread for each webhook that has something due, so that a slow receiver delays nobody else, and no job."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import connection

from brainhub.tenants.scope import tenant_scope
from brainhub.webhooks.sending import attempt_record, delivery_send, delivery_take

logger = logging.getLogger(__name__)

_connections = threading.Semaphore(4)
_guard = threading.Lock()
_woken: dict[UUID, bool] = {}  # For each open lane, whether it should look for work again.


def lane_wake(tenant_id: UUID, webhook_id: UUID) -> None:
    with _guard:
        if webhook_id not in _woken:
            threading.Thread(target=_run, args=(tenant_id, webhook_id), name="webhook", daemon=True).start()
        _woken[webhook_id] = True


def _run(tenant_id: UUID, webhook_id: UUID) -> None:
    while _stays_open(webhook_id):
        try:
            with tenant_scope(tenant_id):
                _drain(webhook_id)
        except Exception:
            logger.exception("Sending to webhook %s failed.", webhook_id)


def _stays_open(webhook_id: UUID) -> bool:
    with _guard:
        if is_woken := _woken.pop(webhook_id):
            _woken[webhook_id] = False
        return is_woken


def _drain(webhook_id: UUID) -> None:
    with _database():
        delivery = delivery_take(webhook_id)
    while delivery:
        attempt = delivery_send(delivery)
        with _database():
            attempt_record(attempt)
            delivery = delivery_take(webhook_id)


@contextmanager
def _database() -> Iterator[None]:
    """However many lanes wait for their receivers, they hold few connections."""
    with _connections:
        try:
            yield
        finally:
            connection.close()

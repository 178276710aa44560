"""One attempt at a delivery, in three steps: take it, send it, record it. The second needs no database."""

import time
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from brainhub import net
from brainhub.tenants.directory import OPEN
from brainhub.tenants.journal import emit
from brainhub.webhooks.models import Attempt, Delivery, Fault, Webhook
from brainhub.webhooks.signing import secrets_in_force, signed_headers

SECONDS = 15.0
LEASE = timedelta(minutes=2)
DELAYS = [timedelta(minutes=minutes) for minutes in (5 / 60, 1, 5, 30, 2 * 60, 5 * 60, 10 * 60, 24 * 60, 24 * 60)]


@transaction.atomic
def delivery_take(webhook_id: UUID) -> Delivery | None:
    """The delivery that has been due longest. It falls due again by itself if its sender dies."""
    now = timezone.now()
    due = Delivery.objects.filter(webhook_id=webhook_id, webhook__is_on=True, due_at__lte=now, **OPEN)
    free = due.select_related("webhook").select_for_update(skip_locked=True, of=["self"])
    if delivery := free.order_by("due_at", "position").first():
        delivery.due_at = now + LEASE
        delivery.save(update_fields=["due_at"])
    return delivery


def delivery_send(delivery: Delivery) -> Attempt:
    attempt, start = Attempt(delivery=delivery), time.monotonic()
    attempt.http_status, attempt.fault = _post(delivery)
    attempt.milliseconds = round((time.monotonic() - start) * 1000)
    return attempt


def _post(delivery: Delivery) -> tuple[int | None, str]:
    if not (keys := secrets_in_force(delivery.webhook)):
        return None, Fault.SECRET
    body, allow_private = delivery.body.encode(), settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES
    headers = signed_headers(message_id=str(delivery.pk), timestamp=int(time.time()), body=body, keys=keys)
    try:
        status = net.post(delivery.webhook.url, body, headers=headers, allow_private=allow_private, seconds=SECONDS)
    except net.PrivateAddress:
        return None, Fault.PRIVATE
    except net.TooSlow:
        return None, Fault.SLOW
    except net.FetchError:
        return None, Fault.UNREACHABLE
    return status, "" if 200 <= status < 300 else Fault.STATUS


@transaction.atomic
def attempt_record(attempt: Attempt) -> None:
    sent, now = attempt.delivery, timezone.now()
    webhook = Webhook.objects.select_for_update().filter(pk=sent.webhook_id).first()
    delivery = Delivery.objects.select_for_update().filter(pk=sent.pk).first()
    if not (webhook and delivery):
        return  # Deleted meanwhile.
    attempt.save()
    if not attempt.fault:
        webhook.delivered_at = now
        webhook.save(update_fields=["delivered_at"])
    if delivery.due_at != sent.due_at:
        return  # Replayed meanwhile, which is still to be done.

    is_gone = attempt.http_status == 410 and webhook.url == sent.webhook.url
    if not attempt.fault:
        delivery.status, delivery.due_at = Delivery.Status.DELIVERED, None
    elif is_gone or delivery.failures >= len(DELAYS):
        delivery.status, delivery.due_at = Delivery.Status.FAILED, None
        if is_gone or not webhook.delivered_at or webhook.delivered_at < delivery.created_at:
            _switch_off(webhook, Webhook.Cause.GONE if is_gone else Webhook.Cause.FAILING)
    else:
        delivery.due_at = now + DELAYS[delivery.failures]
    delivery.failures += bool(attempt.fault)
    delivery.save(update_fields=["status", "due_at", "failures"])


def _switch_off(webhook: Webhook, cause: Webhook.Cause) -> None:
    webhook.is_on, webhook.off_because = False, cause
    webhook.save(update_fields=["is_on", "off_because"])
    emit("webhook.switched_off", subject=webhook, cause=cause)

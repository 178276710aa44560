"""From the journal to deliveries. A webhook's position moves in the transaction that queues them."""

import json
from collections.abc import Collection
from uuid import UUID

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction

from brainhub.events.wording import KINDS
from brainhub.tenants.journal import journal_position, journal_read
from brainhub.tenants.models import JournalEntry
from brainhub.tenants.scope import current_tenant_id
from brainhub.webhooks.models import Delivery, Webhook

BATCH = 500


def known_kinds() -> set[str]:
    """Every kind, and every topic: the first word of a kind."""
    kinds = {*KINDS, "job.done"}  # The pages have no words for a job that went well.
    return kinds | {kind.partition(".")[0] for kind in kinds}


def is_wanted(kind: str, kinds: Collection[str]) -> bool:
    return not kinds or kind in kinds or kind.partition(".")[0] in kinds


def journal_end() -> int:
    journal_read()  # Numbers what has been committed.
    return journal_position()


def delivery_for(webhook: Webhook, entry: JournalEntry) -> Delivery:
    event = {
        "type": entry.kind,
        "timestamp": entry.created_at,
        "tenant": current_tenant_id(),
        "position": entry.position,
        "subject": entry.subject,
        "data": entry.data,
    }
    body = json.dumps(event, cls=DjangoJSONEncoder, ensure_ascii=False)
    return Delivery(webhook=webhook, position=entry.position, kind=entry.kind, body=body)


def deliveries_queue() -> None:
    """Queues what the webhooks of the tenant in scope have not yet been told."""
    end = journal_end()
    for webhook_id in Webhook.objects.filter(is_on=True, position__lt=end).values_list("pk", flat=True):
        while _queue_batch(webhook_id):
            pass


@transaction.atomic
def _queue_batch(webhook_id: UUID) -> bool:
    """Whether there may be more."""
    if not (webhook := Webhook.objects.select_for_update().filter(pk=webhook_id, is_on=True).first()):
        return False
    if entries := list(JournalEntry.objects.filter(position__gt=webhook.position).order_by("position")[:BATCH]):
        Delivery.objects.bulk_create(delivery_for(webhook, e) for e in entries if is_wanted(e.kind, webhook.kinds))
        Webhook.objects.filter(pk=webhook_id).update(position=entries[-1].position)
    return len(entries) == BATCH

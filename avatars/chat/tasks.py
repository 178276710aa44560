from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from avatars.chat.inbox.services import handoff_lapse, has_lapsed
from avatars.chat.models import Conversation, Handoff
from avatars.chat.services import conversation_delete
from brainhub.brain.minds import changing
from brainhub.tenants.actors import Actor
from brainhub.tenants.directory import tenants_with
from brainhub.tenants.models import Tenant
from brainhub.tenants.scope import tenant_scope

BATCH = 100


@shared_task
def end_silences() -> None:
    """Takes conversations back from people who have gone quiet."""
    for tenant_id in tenants_with(Handoff, status=Handoff.Status.JOINED):
        with tenant_scope(tenant_id):
            for handoff in filter(has_lapsed, Handoff.objects.filter(status=Handoff.Status.JOINED)):
                handoff_lapse(handoff=handoff)


@shared_task
def expire_conversations() -> None:
    """Deletes a batch of each tenant's old conversations, and goes to the back of the line if there may be more."""
    tenants = Tenant.objects.filter(deleted_at=None, conversation_days__isnull=False)
    if max(map(_batch_expire, tenants), default=0) == BATCH:
        expire_conversations.apply_async(expires=600)


def _batch_expire(tenant: Tenant) -> int:
    assert tenant.conversation_days
    with tenant_scope(tenant.pk):
        old = Conversation.objects.filter(updated_at__lt=timezone.now() - timedelta(days=tenant.conversation_days))
        batch = list(old.order_by("updated_at").values_list("pk", flat=True)[:BATCH])
        for conversation_id in batch:
            with changing():
                # Someone may have written in it since.
                if conversation := old.select_for_update().filter(pk=conversation_id).first():
                    conversation_delete(actor=Actor.system(tenant.pk), conversation=conversation)
    return len(batch)

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from brainhub.tenants.actors import Ability, Actor
from brainhub.webhooks.models import Delivery, Webhook


def webhook_list(*, actor: Actor) -> QuerySet[Webhook]:
    actor.require_tenant_wide(Ability.MANAGE)
    return Webhook.objects.order_by("created_at")


def webhook_get(*, actor: Actor, webhook_id: UUID) -> Webhook:
    return get_object_or_404(webhook_list(actor=actor), pk=webhook_id)


def delivery_list(*, actor: Actor, webhook_id: UUID, status: str = "") -> QuerySet[Delivery]:
    deliveries = webhook_get(actor=actor, webhook_id=webhook_id).deliveries.prefetch_related("attempts")
    return (deliveries.filter(status=status) if status else deliveries).order_by("-created_at")


def delivery_get(*, actor: Actor, webhook_id: UUID, delivery_id: UUID) -> Delivery:
    return get_object_or_404(delivery_list(actor=actor, webhook_id=webhook_id), pk=delivery_id)

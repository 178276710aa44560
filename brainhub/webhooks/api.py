import json
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists
from brainhub.webhooks import services
from brainhub.webhooks.models import Attempt, Delivery, Webhook
from brainhub.webhooks.selectors import delivery_get, delivery_list, webhook_get, webhook_list

EXAMPLE = {"url": "https://example.com/brainhub", "kinds": ["handoff", "document.ready"]}


class WebhookSerializer(serializers.ModelSerializer):
    kinds = serializers.ListField(
        child=serializers.CharField(max_length=64),
        required=False,
        max_length=500,
        help_text="Kinds (`document.ready`) and topics (`document`). Empty for everything.",
    )
    off_because = serializers.ChoiceField(Webhook.Cause.choices, allow_blank=True, read_only=True)

    class Meta:
        model = Webhook
        fields = ["id", "url", "kinds", "is_on", "off_because", "old_secret_until", "delivered_at", "created_at"]
        read_only_fields = ["old_secret_until", "delivered_at"]


class WebhookWithSecretSerializer(WebhookSerializer):
    secret = serializers.SerializerMethodField(help_text="Not shown again.")

    class Meta(WebhookSerializer.Meta):
        fields = [*WebhookSerializer.Meta.fields, "secret"]

    def get_secret(self, webhook: Webhook) -> str:
        return self.context["secret"]


class WebhookRotationSerializer(serializers.Serializer):
    overlap_hours = serializers.IntegerField(
        min_value=0,
        max_value=services.MAX_OVERLAP_HOURS,
        default=services.OVERLAP_HOURS,
        help_text="How long the old secret signs too.",
    )


class WebhookAttemptSerializer(serializers.ModelSerializer):
    fault = serializers.CharField(help_text="Empty, or `status`, `slow`, `unreachable`, `private` or `secret`.")

    class Meta:
        model = Attempt
        fields = ["http_status", "fault", "milliseconds", "created_at"]


class WebhookDeliverySerializer(serializers.ModelSerializer):
    event = serializers.SerializerMethodField()
    attempts = WebhookAttemptSerializer(many=True)

    class Meta:
        model = Delivery
        fields = ["id", "kind", "status", "event", "attempts", "due_at", "created_at"]

    def get_event(self, delivery: Delivery) -> dict[str, Any]:
        return json.loads(delivery.body)


class WebhookDeliveryFilter(serializers.Serializer):
    status = serializers.ChoiceField(Delivery.Status.choices, required=False)


def _with_secret(webhook: Webhook, secret: str, *, status: int = 200) -> Response:
    return Response(WebhookWithSecretSerializer(webhook, context={"secret": secret}).data, status=status)


class Webhooks(Endpoint):
    @lists(WebhookSerializer)
    def get(self, request: Request) -> Response:
        """The addresses that are told of events."""
        return self.page(webhook_list(actor=self.actor), WebhookSerializer)

    @extend_schema(
        request=WebhookSerializer,
        responses={201: WebhookWithSecretSerializer},
        examples=[OpenApiExample("A topic and a kind", EXAMPLE, request_only=True)],
    )
    def post(self, request: Request) -> Response:
        """Adds a webhook, and shows its secret once."""
        return _with_secret(*services.webhook_create(actor=self.actor, **self.valid(WebhookSerializer)), status=201)


class WebhookDetail(Endpoint):
    @extend_schema(responses=WebhookSerializer)
    def get(self, request: Request, webhook_id: UUID) -> Response:
        """One webhook."""
        return self.reply(webhook_get(actor=self.actor, webhook_id=webhook_id), WebhookSerializer)

    @extend_schema(request=WebhookSerializer, responses=WebhookSerializer)
    def patch(self, request: Request, webhook_id: UUID) -> Response:
        """Changes a webhook, or switches it on or off."""
        changes = self.valid(WebhookSerializer, partial=True)
        webhook = services.webhook_update(actor=self.actor, webhook_id=webhook_id, **changes)
        return self.reply(webhook, WebhookSerializer)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, webhook_id: UUID) -> Response:
        """Deletes a webhook and its deliveries."""
        services.webhook_delete(actor=self.actor, webhook_id=webhook_id)
        return Response(status=204)


class WebhookRotate(Endpoint):
    @extend_schema(request=WebhookRotationSerializer, responses=WebhookWithSecretSerializer)
    def post(self, request: Request, webhook_id: UUID) -> Response:
        """Replaces the secret, and shows the new one once."""
        overlap = self.valid(WebhookRotationSerializer)
        return _with_secret(*services.webhook_rotate(actor=self.actor, webhook_id=webhook_id, **overlap))


class WebhookTest(Endpoint):
    @extend_schema(request=None, responses={202: WebhookDeliverySerializer})
    def post(self, request: Request, webhook_id: UUID) -> Response:
        """Queues a `webhook.test` event."""
        delivery = services.webhook_test(actor=self.actor, webhook_id=webhook_id)
        return self.reply(delivery, WebhookDeliverySerializer, status=202)


class WebhookDeliveries(Endpoint):
    @lists(WebhookDeliverySerializer, filters=WebhookDeliveryFilter)
    def get(self, request: Request, webhook_id: UUID) -> Response:
        """The delivery log, newest first."""
        deliveries = delivery_list(actor=self.actor, webhook_id=webhook_id, **self.valid(WebhookDeliveryFilter))
        return self.page(deliveries, WebhookDeliverySerializer, order="-created_at")


class WebhookDelivery(Endpoint):
    @extend_schema(responses=WebhookDeliverySerializer)
    def get(self, request: Request, webhook_id: UUID, delivery_id: UUID) -> Response:
        """One delivery, with its attempts."""
        delivery = delivery_get(actor=self.actor, webhook_id=webhook_id, delivery_id=delivery_id)
        return self.reply(delivery, WebhookDeliverySerializer)


class WebhookReplay(Endpoint):
    @extend_schema(request=None, responses={202: WebhookDeliverySerializer})
    def post(self, request: Request, webhook_id: UUID, delivery_id: UUID) -> Response:
        """Sends a delivery again, with the same `webhook-id`."""
        delivery = services.delivery_replay(actor=self.actor, webhook_id=webhook_id, delivery_id=delivery_id)
        return self.reply(delivery, WebhookDeliverySerializer, status=202)

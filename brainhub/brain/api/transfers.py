"""Transfers: asking for one, the log, approval and rollback."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.brain.api.previews import PreviewSerializer, ReasonInput
from brainhub.brain.forms import FAILED_TESTS
from brainhub.brain.models import Layer, Transfer
from brainhub.brain.reports import logs
from brainhub.brain.reports.catalogue import WATCHERS
from brainhub.brain.selectors import STEWARDS, insight_get, mind_list, transfer_list
from brainhub.brain.sharing import rollback
from brainhub.brain.sharing.transfers import transfer_approve, transfer_decline, transfer_request
from brainhub.tenants.access import Endpoint
from brainhub.web.api import IdField
from brainhub.web.schema import lists


class TransferSerializer(serializers.ModelSerializer):
    to = serializers.UUIDField(source="receiver_id", help_text="An avatar or, for an upload, the central brain.")
    reasons = serializers.ListField(child=serializers.CharField())
    layer = serializers.CharField(source="insight.layer")
    sender = serializers.UUIDField(source="insight.origin_id", allow_null=True)
    name = serializers.CharField(source="version.name", allow_null=True)
    after = serializers.CharField(source="version.text", allow_null=True)

    class Meta:
        model = Transfer
        fields = ["id", "status", "reasons", "insight", "to", "flow", "layer", "sender", "name", "before", "after"]
        fields += ["findings", "decided_at", "ending", "ending_note", "ended_at"]

    def to_representation(self, instance: Transfer) -> dict[str, Any]:
        data = super().to_representation(instance)
        if self.context["actor"].avatar_id:
            # Its key learns neither who sent a lesson, nor what one said that never reached it.
            data |= dict.fromkeys(["sender"] if instance.holding_id else ["sender", "name", "after"])
        return data


class TransferInput(serializers.Serializer):
    insight = IdField()
    to = IdField(help_text="An avatar.")


class TransferFilter(serializers.Serializer):
    to = IdField(required=False)
    sender = IdField(required=False)
    insight = IdField(required=False)
    flow = serializers.ChoiceField([logs.EVERY_FLOW, *dict(logs.FLOWS)], default=logs.TO_AVATARS)
    status = serializers.ChoiceField(logs.STATUSES, required=False, allow_blank=True)
    layer = serializers.ChoiceField(Layer.choices, required=False, allow_blank=True)
    failed_test = serializers.ChoiceField(FAILED_TESTS, required=False, allow_blank=True)
    since = serializers.DateField(required=False)
    q = serializers.CharField(required=False, allow_blank=True, max_length=200, help_text="Part of an insight's name.")


class SinceFilter(serializers.Serializer):
    since = serializers.DateTimeField()


class SinceInput(SinceFilter, ReasonInput):
    pass


class UndoneSerializer(serializers.Serializer):
    results = TransferSerializer(many=True)


class TransferEndpoint(Endpoint):
    def transfer(self, transfer_id: UUID) -> Transfer:
        return get_object_or_404(transfer_list(actor=self.actor), pk=transfer_id)

    def found(self) -> Any:
        self.actor.require(*WATCHERS)
        filters = self.valid(TransferFilter)
        if "to" in filters:
            get_object_or_404(mind_list(actor=self.actor), pk=filters["to"])
        return logs.transfers_find(actor=self.actor, **filters)


class Transfers(TransferEndpoint):
    @lists(TransferSerializer, filters=TransferFilter)
    def get(self, request: Request) -> Response:
        """Transfers into avatars, newest first. `flow` can ask for uploads, or for all."""
        return self.page(self.found(), TransferSerializer, order="-created_at")

    @extend_schema(request=TransferInput, responses={201: TransferSerializer})
    def post(self, request: Request) -> Response:
        """Offers an insight to an avatar. The gate decides at once, and gives its reasons."""
        self.actor.require(*STEWARDS)
        data = self.valid(TransferInput)
        insight = insight_get(actor=self.actor, insight_id=data["insight"])
        receiver = get_object_or_404(mind_list(actor=self.actor), pk=data["to"])
        return self.reply(
            transfer_request(actor=self.actor, insight=insight, receiver=receiver), TransferSerializer, 201
        )


class TransferExport(TransferEndpoint):
    @extend_schema(parameters=[TransferFilter], responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request) -> HttpResponse:
        """The same list as CSV."""
        return logs.transfers_csv(actor=self.actor, transfers=self.found())


class TransferDetail(TransferEndpoint):
    @extend_schema(responses=TransferSerializer)
    def get(self, request: Request, transfer_id: UUID) -> Response:
        """One transfer, with the gate's reasons and the receiver's reply before and after."""
        self.actor.require(*WATCHERS)
        return self.reply(self.transfer(transfer_id), TransferSerializer)


class TransferApproval(TransferEndpoint):
    @extend_schema(request=None, responses=TransferSerializer)
    def post(self, request: Request, transfer_id: UUID) -> Response:
        """Approves a transfer that waits. The gate decides again."""
        return self.reply(transfer_approve(actor=self.actor, transfer=self.transfer(transfer_id)), TransferSerializer)


class TransferRefusal(TransferEndpoint):
    @extend_schema(request=ReasonInput, responses=TransferSerializer)
    def post(self, request: Request, transfer_id: UUID) -> Response:
        """Declines a transfer that waits."""
        transfer = transfer_decline(actor=self.actor, transfer=self.transfer(transfer_id), **self.valid(ReasonInput))
        return self.reply(transfer, TransferSerializer)


class TransferRollback(TransferEndpoint):
    @extend_schema(responses=PreviewSerializer)
    def get(self, request: Request, transfer_id: UUID) -> Response:
        """What a rollback would do, and the answers that used the lesson. It changes nothing."""
        transfer = self.transfer(transfer_id)
        self.actor.require_tenant_wide(*WATCHERS)
        return self.reply(rollback.rollback_preview(transfer=transfer), PreviewSerializer)

    @extend_schema(request=ReasonInput, responses=TransferSerializer)
    def post(self, request: Request, transfer_id: UUID) -> Response:
        """Undoes a transfer. It is in force when this returns, and harmless to repeat."""
        transfer = self.transfer(transfer_id)
        undone = rollback.transfer_rollback(actor=self.actor, transfer=transfer, **self.valid(ReasonInput))
        return self.reply(undone, TransferSerializer)


class SenderRollback(Endpoint):
    @extend_schema(parameters=[SinceFilter], responses=PreviewSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """What undoing everything from this avatar since then would do."""
        sender = get_object_or_404(mind_list(actor=self.actor), pk=avatar_id)
        self.actor.require_tenant_wide(*WATCHERS)
        preview = rollback.undo_since_preview(actor=self.actor, sender=sender, **self.valid(SinceFilter))
        return self.reply(preview, PreviewSerializer)

    @extend_schema(request=SinceInput, responses=UndoneSerializer)
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Undoes everything from this avatar since then."""
        sender = get_object_or_404(mind_list(actor=self.actor), pk=avatar_id)
        undone = rollback.transfers_undo_since(actor=self.actor, sender=sender, **self.valid(SinceInput))
        return self.reply({"results": undone}, UndoneSerializer)

"""The brain as a whole: its state, health and growth, its flows, its trust and its settings."""

import math
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.brain.api.insights import TrackRecordSerializer
from brainhub.brain.flows import FLOWS, flow_start, policy_update
from brainhub.brain.minds import policy_get
from brainhub.brain.models import Layer, Mind, Policy
from brainhub.brain.reports import status
from brainhub.brain.reports.advice import advise
from brainhub.brain.reports.answers import Source, Verdict, answers_find
from brainhub.brain.reports.catalogue import WATCHERS
from brainhub.brain.reports.history import MAX_DAYS, history_get
from brainhub.brain.reports.measures import checkup_get
from brainhub.brain.selectors import mind_list
from brainhub.brain.sharing.trust import quarantine_lift
from brainhub.events.api import JobStartedSerializer, job_started
from brainhub.tenants.access import Endpoint
from brainhub.tenants.actors import Actor
from brainhub.web.api import IdField, Pagination
from brainhub.web.schema import lists


class DreamSerializer(serializers.Serializer):
    at = serializers.DateTimeField()
    counts = serializers.DictField(child=serializers.IntegerField())


class BrainStatusSerializer(serializers.Serializer):
    paused = serializers.BooleanField()
    needs_approval = serializers.BooleanField()
    avatars = serializers.IntegerField()
    quarantined = serializers.IntegerField()
    insights = serializers.IntegerField(help_text="In any mind.")
    held = serializers.IntegerField(help_text="In the central brain.")
    in_force = serializers.IntegerField(help_text="Transfers into avatars, those on trial among them.")
    on_trial = serializers.IntegerField()
    pending = serializers.IntegerField()
    refused = serializers.IntegerField()
    rolled_back = serializers.IntegerField()
    last_dream = DreamSerializer(allow_null=True)


class MeasureSerializer(serializers.Serializer):
    name = serializers.CharField()
    value = serializers.FloatField(source="share.value", allow_null=True, help_text="Null where unmeasured.")
    part = serializers.IntegerField(source="share.part")
    whole = serializers.IntegerField(source="share.whole")


class LayerHealthSerializer(serializers.Serializer):
    layer = serializers.CharField()
    insights = serializers.IntegerField()
    score = serializers.FloatField(allow_null=True)
    measures = MeasureSerializer(many=True)


class AdviceSerializer(serializers.Serializer):
    code = serializers.CharField()
    text = serializers.CharField()
    action = serializers.CharField()
    url = serializers.CharField(help_text="The path of the page where it is done.")


class BrainHealthSerializer(serializers.Serializer):
    score = serializers.FloatField(allow_null=True)
    layers = LayerHealthSerializer(many=True)
    advice = AdviceSerializer(many=True)


class PeriodFilter(serializers.Serializer):
    days = serializers.IntegerField(min_value=1, max_value=MAX_DAYS, default=30)


class BrainHistorySerializer(serializers.Serializer):
    days = serializers.ListField(child=serializers.DateField())
    insights = serializers.DictField(child=serializers.ListField(child=serializers.IntegerField()))
    answers = serializers.DictField(child=serializers.ListField(child=serializers.IntegerField()))


class StandingSerializer(serializers.Serializer):
    id = serializers.UUIDField(source="mind.pk")
    name = serializers.CharField(source="mind.name")
    trust = serializers.FloatField()
    quarantined_at = serializers.DateTimeField(source="mind.quarantined_at", allow_null=True)
    record = TrackRecordSerializer(source="record.answers")
    uploads = serializers.IntegerField(source="record.uploads")
    rejected = serializers.IntegerField(source="record.rejected")
    rollbacks = serializers.IntegerField(source="record.rollbacks")
    sent = serializers.IntegerField()
    received = serializers.IntegerField()


class BrainAnswerSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    avatar = serializers.UUIDField(source="mind_id")
    status = serializers.CharField()
    helpful = serializers.BooleanField(allow_null=True)
    created_at = serializers.DateTimeField()


class BrainAnswerFilter(serializers.Serializer):
    avatar = IdField(required=False)
    insight = IdField(required=False)
    layer = serializers.ChoiceField(Layer.choices, required=False)
    came_from = serializers.ChoiceField(Source.choices, required=False)
    feedback = serializers.ChoiceField(Verdict.choices, required=False)
    day = serializers.DateField(required=False)


class FlowInput(serializers.Serializer):
    flow = serializers.ChoiceField(list(FLOWS))
    avatar = IdField(required=False)


class PolicySerializer(serializers.ModelSerializer):
    class Meta:
        model = Policy
        exclude = ["id", "tenant"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # NaN is neither below the least nor above the most, so the fields let it through.
        if faults := {name: _("Enter a number.") for name, value in attrs.items() if math.isnan(value)}:
            raise serializers.ValidationError(faults)
        return attrs


def health_of(actor: Actor) -> dict[str, Any]:
    checkup = checkup_get(actor=actor)
    report = {
        "score": checkup.score,
        "layers": checkup.layers,
        "advice": advise(status.status_get(actor=actor), checkup),
    }
    return dict(BrainHealthSerializer(report).data)


class Brain(Endpoint):
    @extend_schema(responses=BrainStatusSerializer)
    def get(self, request: Request) -> Response:
        """What the brain holds and has passed on, and its last dream."""
        return self.reply(status.status_get(actor=self.actor), BrainStatusSerializer)


class BrainHealth(Endpoint):
    @extend_schema(responses=BrainHealthSerializer)
    def get(self, request: Request) -> Response:
        """Health by layer over the last 30 days, and what to fix."""
        return Response(health_of(self.actor))


class BrainGrowth(Endpoint):
    @extend_schema(parameters=[PeriodFilter], responses=BrainHistorySerializer)
    def get(self, request: Request) -> Response:
        """For each day, the insights by layer and the answers by source."""
        return self.reply(history_get(actor=self.actor, **self.valid(PeriodFilter)), BrainHistorySerializer)


class BrainAnswers(Endpoint):
    @lists(BrainAnswerSerializer, filters=BrainAnswerFilter)
    def get(self, request: Request) -> Response:
        """The answers behind a figure, newest first. `/answers/{id}` has their words."""
        answers = answers_find(actor=self.actor, **self.valid(BrainAnswerFilter))
        return self.page(answers, BrainAnswerSerializer, order="-created_at")


class BrainFlows(Endpoint):
    @extend_schema(request=FlowInput, responses={202: JobStartedSerializer})
    def post(self, request: Request) -> Response:
        """Runs a flow now, for one avatar or for all. `transfer` offers an avatar all that fits it."""
        minds, data = mind_list(actor=self.actor), self.valid(FlowInput)
        mind = get_object_or_404(minds, pk=data["avatar"]) if "avatar" in data else None
        return job_started(flow_start(actor=self.actor, flow=data["flow"], mind=mind))


class BrainAvatars(Endpoint):
    @lists(StandingSerializer)
    def get(self, request: Request) -> Response:
        """Each avatar's trust, and whether it is in quarantine."""
        paginator = Pagination()
        paginator.ordering = ("created_at", "pk")
        minds: list[Mind] = paginator.paginate_queryset(status.minds_watched(actor=self.actor), request) or []
        return paginator.get_paginated_response(StandingSerializer(status.standings_of(minds), many=True).data)


class Quarantine(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, avatar_id: UUID) -> Response:
        """Lifts an avatar's quarantine."""
        quarantine_lift(actor=self.actor, mind=get_object_or_404(mind_list(actor=self.actor), pk=avatar_id))
        return Response(status=204)


class BrainPolicy(Endpoint):
    @extend_schema(responses=PolicySerializer)
    def get(self, request: Request) -> Response:
        """The pause switch, the approval mode and the thresholds."""
        self.actor.require_tenant_wide(*WATCHERS)
        return self.reply(policy_get(), PolicySerializer)

    @extend_schema(request=PolicySerializer, responses=PolicySerializer)
    def patch(self, request: Request) -> Response:
        """Changes those that are given."""
        return self.reply(
            policy_update(actor=self.actor, **self.valid(PolicySerializer, partial=True)), PolicySerializer
        )

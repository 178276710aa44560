"""Insights: what the brain holds, one insight and its growth tree, rules, forgetting and recall."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.brain import growth
from brainhub.brain.api.previews import PreviewSerializer, ReasonInput
from brainhub.brain.domains import MAX_PATH
from brainhub.brain.forms import MAX_CORRECTION
from brainhub.brain.learning.insights import MAX_NAME
from brainhub.brain.models import Holding, Insight, Layer
from brainhub.brain.reports import catalogue
from brainhub.brain.reports.tree import Branch, growth_tree
from brainhub.brain.selectors import INSIDERS, holding_list, insight_get
from brainhub.brain.sharing.rollback import insight_recall, recall_preview
from brainhub.tenants.access import Endpoint
from brainhub.web.api import IdField
from brainhub.web.schema import lists


class BrainInsightSerializer(serializers.ModelSerializer):
    name = serializers.CharField()
    status = serializers.ChoiceField(Holding.Status.choices)
    text = serializers.CharField()
    domain = serializers.CharField(source="path")
    version = serializers.IntegerField(source="number")

    class Meta:
        model = Insight
        fields = ["id", "layer", "name", "status", "text", "origin", "scope", "domain", "version", "important"]
        fields += ["merged_into", "created_at", "expires_at", "withdrawn_at"]


class TrackRecordSerializer(serializers.Serializer):
    verifications = serializers.IntegerField()
    success_rate = serializers.FloatField(allow_null=True)
    proficiency = serializers.FloatField()


class HolderSerializer(serializers.Serializer):
    holder = serializers.UUIDField(source="holding.mind_id", help_text="An avatar, or the central brain.")
    status = serializers.CharField(source="holding.status")
    strength = serializers.FloatField(source="holding.strength")
    is_reflex = serializers.BooleanField(source="holding.is_reflex")
    record = TrackRecordSerializer(source="track")


class InsightVersionSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    name = serializers.CharField()
    text = serializers.CharField()
    created_at = serializers.DateTimeField()


class DossierSerializer(serializers.Serializer):
    insight = BrainInsightSerializer()
    record = TrackRecordSerializer(source="track")
    answers = serializers.IntegerField()
    holders = HolderSerializer(many=True)
    versions = InsightVersionSerializer(many=True)


class RootExampleSerializer(serializers.Serializer):
    text = serializers.CharField()
    positive = serializers.BooleanField()
    answer = serializers.UUIDField(source="experience_id", allow_null=True)


class BranchSerializer(serializers.Serializer):
    id = serializers.UUIDField(source="insight.pk")
    layer = serializers.CharField(source="insight.layer")
    name = serializers.CharField(source="insight.name")
    relation = serializers.CharField(help_text="To the branch above: derived, needs or merged.")
    examples = RootExampleSerializer(many=True)
    branches = serializers.SerializerMethodField()
    more_examples = serializers.IntegerField()
    more_branches = serializers.IntegerField()

    @extend_schema_field({"type": "array", "items": {"$ref": "#/components/schemas/Branch"}})
    def get_branches(self, branch: Branch) -> Any:
        return BranchSerializer(branch.branches, many=True).data


class BrainInsightFilter(serializers.Serializer):
    layer = serializers.ChoiceField(["L0", *Layer.values], required=False, allow_blank=True)
    holder = serializers.ChoiceField([catalogue.BRAIN, catalogue.ANYONE], required=False)
    show = serializers.ChoiceField(catalogue.Show.choices, required=False)
    q = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NAME)


class ImportanceInput(serializers.Serializer):
    important = serializers.BooleanField()


class HolderInput(serializers.Serializer):
    holder = IdField(required=False, help_text="An avatar or the central brain; the insight's origin unless given.")


class BrainRuleInput(serializers.Serializer):
    text = serializers.CharField(trim_whitespace=False)
    name = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NAME)
    domain = serializers.CharField(required=False, allow_blank=True, max_length=MAX_PATH, help_text="Empty for all.")


class RecallInput(ReasonInput):
    correction = serializers.CharField(required=False, allow_blank=True, max_length=MAX_CORRECTION)


class RecalledSerializer(serializers.Serializer):
    answer_count = serializers.IntegerField(help_text="How many answers had used it.")


class InsightEndpoint(Endpoint):
    def insight(self, insight_id: UUID) -> Insight:
        """These routes reach into every mind that holds it, so a key for one avatar has none of them."""
        insight = insight_get(actor=self.actor, insight_id=insight_id)
        self.actor.require_tenant_wide(*INSIDERS)
        return insight

    def holding(self, insight_id: UUID) -> Holding:
        insight = self.insight(insight_id)
        holder = self.valid(HolderInput).get("holder", insight.origin_id)
        return get_object_or_404(holding_list(actor=self.actor), insight=insight, mind_id=holder)

    def changed(self, insight_id: UUID, status: int = 200) -> Response:
        return self.reply(
            catalogue.insight_named(actor=self.actor, insight_id=insight_id), BrainInsightSerializer, status
        )


class BrainInsights(Endpoint):
    @lists(BrainInsightSerializer, filters=BrainInsightFilter)
    def get(self, request: Request) -> Response:
        """What the central brain holds."""
        return self.page(
            catalogue.insights_find(actor=self.actor, **self.valid(BrainInsightFilter)), BrainInsightSerializer
        )


class BrainRules(InsightEndpoint):
    @extend_schema(request=BrainRuleInput, responses={201: BrainInsightSerializer})
    def post(self, request: Request) -> Response:
        """Writes a rule. A fault in it is a 400 that names the line and column."""
        return self.changed(growth.rule_write(actor=self.actor, **self.valid(BrainRuleInput)).insight_id, 201)


class InsightDetail(InsightEndpoint):
    @extend_schema(responses=DossierSerializer)
    def get(self, request: Request, insight_id: UUID) -> Response:
        """One insight, with its record, versions and holders."""
        return self.reply(
            catalogue.dossier_get(actor=self.actor, insight_id=self.insight(insight_id).pk), DossierSerializer
        )

    @extend_schema(request=ImportanceInput, responses=BrainInsightSerializer)
    def patch(self, request: Request, insight_id: UUID) -> Response:
        """An important insight is never archived for want of use."""
        growth.insight_mark_important(actor=self.actor, insight=self.insight(insight_id), **self.valid(ImportanceInput))
        return self.changed(insight_id)


class InsightRule(InsightEndpoint):
    @extend_schema(request=BrainRuleInput, responses=BrainInsightSerializer)
    def put(self, request: Request, insight_id: UUID) -> Response:
        """Rewrites a rule."""
        growth.rule_edit(actor=self.actor, insight=self.insight(insight_id), **self.valid(BrainRuleInput))
        return self.changed(insight_id)


class InsightTree(InsightEndpoint):
    @extend_schema(responses=BranchSerializer)
    def get(self, request: Request, insight_id: UUID) -> Response:
        """What an insight was made from, back to the answers where it began."""
        return self.reply(growth_tree(actor=self.actor, insight=self.insight(insight_id)), BranchSerializer)


class InsightArchive(InsightEndpoint):
    @extend_schema(request=HolderInput, responses=BrainInsightSerializer)
    def post(self, request: Request, insight_id: UUID) -> Response:
        """Takes an insight out of use in one mind, restorably."""
        growth.holding_forget(actor=self.actor, holding=self.holding(insight_id))
        return self.changed(insight_id)


class InsightRestoration(InsightEndpoint):
    @extend_schema(request=HolderInput, responses=BrainInsightSerializer)
    def post(self, request: Request, insight_id: UUID) -> Response:
        """Puts an archived insight back in use in one mind."""
        growth.holding_restore(actor=self.actor, holding=self.holding(insight_id))
        return self.changed(insight_id)


class InsightRecall(InsightEndpoint):
    @extend_schema(responses=PreviewSerializer)
    def get(self, request: Request, insight_id: UUID) -> Response:
        """What a recall would do. It changes nothing."""
        insight = self.insight(insight_id)
        self.actor.require(*catalogue.WATCHERS)
        return self.reply(recall_preview(insight=insight), PreviewSerializer)

    @extend_schema(request=RecallInput, responses=RecalledSerializer)
    def post(self, request: Request, insight_id: UUID) -> Response:
        """Withdraws an insight from everywhere, and drafts a correction for each person who got it."""
        count = insight_recall(actor=self.actor, insight=self.insight(insight_id), **self.valid(RecallInput))
        return self.reply({"answer_count": count}, RecalledSerializer)

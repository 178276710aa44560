from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from drf_spectacular.utils import extend_schema
from rest_framework import parsers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.expertise.bone import selectors, serializers, services
from avatars.expertise.bone.checks import review
from avatars.expertise.bone.graph import graph_of
from avatars.expertise.bone.validation import place_of, revision_of
from avatars.expertise.selectors import expertise_get, skeleton_get
from avatars.expertise.skeleton import Skeleton
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_get
from brainhub.tenants.access import Endpoint
from brainhub.web.api import error_body

tagged = extend_schema(tags=["rules and cases"])


class RulesEndpoint(Endpoint):
    def avatar(self, avatar_id: UUID) -> Avatar:
        return avatar_get(actor=self.actor, avatar_id=avatar_id)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, services.Overtaken):
            return Response(error_body("conflict", exc.messages[0]), status=409)
        response = super().handle_exception(exc)
        if isinstance(exc, ValidationError):
            response.data["error"] |= place_of(exc)
        return response


def _verdict(skeleton: Skeleton) -> dict[str, Any]:
    return {"rule_count": len(skeleton.rules), "warnings": review(skeleton).remarks}


@tagged
class AvatarRules(RulesEndpoint):
    @extend_schema(responses=serializers.AvatarRulesSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """The avatar's own rules, and those that it holds from the brain."""
        avatar = self.avatar(avatar_id)
        text = expertise_get(actor=self.actor, avatar=avatar).rules
        rules = {"text": text, "revision": revision_of(text), "shared": selectors.held_rules(avatar)}
        return self.reply(rules, serializers.AvatarRulesSerializer)

    @extend_schema(request=serializers.AvatarRulesInput, responses=serializers.SavedRulesSerializer)
    def put(self, request: Request, avatar_id: UUID) -> Response:
        """Replace its own rules. A fault is a 400 whose `error` has `line` and `column` too."""
        avatar = self.avatar(avatar_id)
        saved = services.rules_save(actor=self.actor, avatar=avatar, **self.valid(serializers.AvatarRulesInput))
        text = saved.expertise.rules
        rules = {"text": text, "revision": revision_of(text), "job": saved.job.pk}
        return self.reply(rules | _verdict(saved.skeleton), serializers.SavedRulesSerializer)


@tagged
class AvatarRuleDraft(RulesEndpoint):
    @extend_schema(request=serializers.RuleDraftInput, responses=serializers.RuleDraftSerializer)
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Judge a text as saving would, without saving it."""
        avatar = self.avatar(avatar_id)
        skeleton = selectors.draft_check(actor=self.actor, avatar=avatar, **self.valid(serializers.RuleDraftInput))
        return self.reply(_verdict(skeleton), serializers.RuleDraftSerializer)


@tagged
class AvatarRuleGraph(RulesEndpoint):
    @extend_schema(parameters=[serializers.RuleGraphFilter], responses=serializers.RuleGraphSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """The way from findings to conclusions, for a few rules at a time."""
        skeleton = skeleton_get(expertise_get(actor=self.actor, avatar=self.avatar(avatar_id)))
        graph = graph_of(skeleton, **self.valid(serializers.RuleGraphFilter))
        return self.reply(graph, serializers.RuleGraphSerializer)


@tagged
class AvatarRuleImport(RulesEndpoint):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(request=serializers.DecisionTableInput, responses=serializers.AddedRulesSerializer)
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Append a rule for each row of a decision table, from CSV or Excel. Harmless to repeat."""
        avatar = self.avatar(avatar_id)
        addition = services.table_import(actor=self.actor, avatar=avatar, **self.valid(serializers.DecisionTableInput))
        return self.reply(addition, serializers.AddedRulesSerializer)


@tagged
class AvatarRuleChecks(RulesEndpoint):
    @extend_schema(responses=serializers.RuleChecksSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """Rules that contradict one another, can never fire, or disagree with the cases."""
        report = selectors.remark_list(actor=self.actor, avatar=self.avatar(avatar_id))
        return self.reply(report, serializers.RuleChecksSerializer)


@tagged
class AvatarRuleProposals(RulesEndpoint):
    @extend_schema(responses=serializers.ProposedRulesSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """Rules that the cases support and the avatar lacks, surest first."""
        report = selectors.proposal_list(actor=self.actor, avatar=self.avatar(avatar_id))
        return self.reply(report, serializers.ProposedRulesSerializer)


@tagged
class AvatarRuleAccept(RulesEndpoint):
    @extend_schema(request=serializers.ProposedRuleInput, responses=serializers.AddedRulesSerializer)
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Append a proposed rule."""
        avatar, fields = self.avatar(avatar_id), self.valid(serializers.ProposedRuleInput)
        addition = services.proposal_accept(actor=self.actor, avatar=avatar, **fields)
        return self.reply(addition, serializers.AddedRulesSerializer)


@tagged
class AvatarRuleDismiss(RulesEndpoint):
    @extend_schema(request=serializers.ProposedRuleInput, responses={204: None})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Never propose this rule again."""
        avatar = self.avatar(avatar_id)
        services.proposal_dismiss(actor=self.actor, avatar=avatar, **self.valid(serializers.ProposedRuleInput))
        return Response(status=204)


@tagged
class AvatarRuleShare(RulesEndpoint):
    @extend_schema(parameters=[serializers.RuleLineInput], responses=serializers.RuleSharingSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """What would be shared: the rule on that line, after those that it rests on."""
        expertise = expertise_get(actor=self.actor, avatar=self.avatar(avatar_id))
        text = selectors.sharing_text(expertise, **self.valid(serializers.RuleLineInput))
        return self.reply({"text": text, "revision": revision_of(expertise.rules)}, serializers.RuleSharingSerializer)

    @extend_schema(request=serializers.RuleShareInput, responses={201: serializers.SharedRuleSerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Give them to the brain, for the avatar's domain. Harmless to repeat."""
        avatar = self.avatar(avatar_id)
        holding = services.rule_share(actor=self.actor, avatar=avatar, **self.valid(serializers.RuleShareInput))
        return self.reply(holding, serializers.SharedRuleSerializer, 201)

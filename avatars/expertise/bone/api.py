from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.expertise.bone.services import rules_save
from avatars.expertise.selectors import expertise_get
from avatars.profiles.selectors import avatar_get
from brainhub.tenants.access import Endpoint


class RuleTextSerializer(serializers.Serializer):
    text = serializers.CharField(allow_blank=True, trim_whitespace=False)


@extend_schema(tags=["rules and cases"])
class AvatarRules(Endpoint):
    @extend_schema(responses=RuleTextSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """The avatar's own rules."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        return Response({"text": expertise_get(actor=self.actor, avatar=avatar).rules})

    @extend_schema(request=RuleTextSerializer, responses=RuleTextSerializer)
    def put(self, request: Request, avatar_id: UUID) -> Response:
        """Replace them all."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        saved = rules_save(actor=self.actor, avatar=avatar, **self.valid(RuleTextSerializer))
        return Response({"text": saved.expertise.rules, "job": saved.job.pk})

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.character.models import Tenet
from avatars.character.values import services
from avatars.character.values.asking import MAX_LENGTH
from avatars.character.values.selectors import tenet_list
from avatars.character.values.trying import values_try
from avatars.profiles.selectors import avatar_get
from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists


class TenetSerializer(serializers.ModelSerializer):
    kind = serializers.CharField(help_text="stance, class, name, causes or prevents.")

    class Meta:
        model = Tenet
        fields = ["id", *services.FIELDS]


class TenetsSerializer(serializers.Serializer):
    tenets = serializers.ListField(child=TenetSerializer(), min_length=1, max_length=services.MAX_TENETS)


class WeighingInput(serializers.Serializer):
    question = serializers.CharField(max_length=MAX_LENGTH)


class WeighedReasonSerializer(serializers.Serializer):
    text = serializers.CharField()
    amount = serializers.FloatField(help_text="Its share of the utility.")


class WeighedOptionSerializer(serializers.Serializer):
    thing = serializers.CharField()
    utility = serializers.FloatField()
    barred = serializers.BooleanField(help_text="It falls under a boundary.")
    reasons = WeighedReasonSerializer(many=True)


class WeighingSerializer(serializers.Serializer):
    answer = serializers.CharField(allow_null=True, help_text="Null where no stance bears on the question.")
    options = WeighedOptionSerializer(many=True, help_text="The best first.")


class Tenets(Endpoint):
    @lists(TenetSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """The avatar's stances, classes, other names and causal links."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        return self.page(tenet_list(actor=self.actor, avatar=avatar), TenetSerializer)

    @extend_schema(request=TenetsSerializer, responses={201: TenetsSerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Add to them. Each takes the place of an earlier one about the same things."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        added = services.tenets_add(actor=self.actor, avatar=avatar, tenets=self.valid(TenetsSerializer)["tenets"])
        return self.reply({"tenets": added}, TenetsSerializer, status=201)


class TenetDetail(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, avatar_id: UUID, tenet_id: UUID) -> Response:
        """Remove one of an avatar's values."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        tenet = get_object_or_404(tenet_list(actor=self.actor, avatar=avatar), pk=tenet_id)
        services.tenet_delete(actor=self.actor, avatar=avatar, tenet=tenet)
        return Response(status=204)


class Weighing(Endpoint):
    @extend_schema(request=WeighingInput, responses=WeighingSerializer)
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Weigh the options in a question by the avatar's values alone. Nothing is recorded."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        return self.reply(values_try(actor=self.actor, avatar=avatar, **self.valid(WeighingInput)), WeighingSerializer)

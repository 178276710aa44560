from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.gateways.models import Widget
from avatars.gateways.widget.selectors import widget_of
from avatars.gateways.widget.services import COLOUR, FIELDS, MAX_ORIGINS, widget_secret_renew, widget_update
from avatars.gateways.widget.snippets import script_tag
from avatars.profiles.api import AvatarEndpoint
from brainhub.tenants.actors import Ability


class WidgetSerializer(serializers.ModelSerializer):
    origins = serializers.ListField(
        child=serializers.CharField(max_length=300), max_length=MAX_ORIGINS, help_text="Like `https://www.example.com`."
    )
    colour = serializers.RegexField(COLOUR, help_text="Like `#0b6c72`.")
    has_secret = serializers.BooleanField(read_only=True)
    script_tag = serializers.SerializerMethodField(help_text="Null while the widget is off.")

    class Meta:
        model = Widget
        fields = [*FIELDS, "has_secret", "script_tag"]

    def get_script_tag(self, widget: Widget) -> str | None:
        return script_tag(widget.avatar)


class WidgetSecretSerializer(serializers.Serializer):
    secret = serializers.CharField()


class WidgetDetail(AvatarEndpoint):
    @extend_schema(responses=WidgetSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """The settings of an avatar's widget, and its script tag."""
        avatar = self.avatar(avatar_id)
        self.actor.require(Ability.BUILD)
        return self.reply(widget_of(avatar=avatar), WidgetSerializer)

    @extend_schema(request=WidgetSerializer, responses=WidgetSerializer)
    def patch(self, request: Request, avatar_id: UUID) -> Response:
        """Change them. Visits that they no longer allow end at once."""
        avatar = self.avatar(avatar_id)
        widget = widget_update(actor=self.actor, avatar=avatar, **self.valid(WidgetSerializer, partial=True))
        return self.reply(widget, WidgetSerializer)


class WidgetSecret(AvatarEndpoint):
    @extend_schema(request=None, responses={201: WidgetSecretSerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Create the secret that signs users' identities, in place of any other. It is shown only this once."""
        secret = widget_secret_renew(actor=self.actor, avatar=self.avatar(avatar_id))
        return self.reply({"secret": secret}, WidgetSecretSerializer, status=201)

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.gateways.integrate.services import chat_key_create
from avatars.gateways.integrate.snippets import DOORS, snippet_list
from avatars.gateways.widget.snippets import script_tag
from avatars.profiles.selectors import INSIDERS, avatar_get
from brainhub.tenants.access import Endpoint


class SnippetSerializer(serializers.Serializer):
    name = serializers.CharField(help_text=f"One of {', '.join(name for name, *_ in DOORS)}.")
    language = serializers.CharField()
    title = serializers.CharField()
    about = serializers.CharField()
    install = serializers.CharField(allow_blank=True, help_text="A command that installs what the code needs.")
    code = serializers.CharField()


class SnippetsSerializer(serializers.Serializer):
    snippets = SnippetSerializer(many=True)
    widget = serializers.CharField(allow_null=True, help_text="The script tag, or null while the widget is off.")


class SnippetsWithKeySerializer(SnippetsSerializer):
    key_id = serializers.UUIDField()
    api_key = serializers.CharField(help_text="Shown only here.")


@extend_schema(tags=["avatars"])
class Snippets(Endpoint):
    @extend_schema(responses=SnippetsSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """Programs that ask this avatar through each door, with the key in the environment's `BRAINHUB_KEY`."""
        self.actor.require(*INSIDERS)
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        return self.reply({"snippets": snippet_list(avatar=avatar), "widget": script_tag(avatar)}, SnippetsSerializer)

    @extend_schema(request=None, responses={201: SnippetsWithKeySerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Create a key that can only chat with this avatar, and get the programs with that key filled in."""
        self.actor.require(*INSIDERS)
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        key, secret = chat_key_create(actor=self.actor, avatar=avatar)
        made = {"snippets": snippet_list(avatar=avatar, key=secret), "widget": script_tag(avatar)}
        return self.reply({**made, "key_id": key.pk, "api_key": secret}, SnippetsWithKeySerializer, 201)

"""Reads a request for a chat completion. Parameters that are not named here are ignored."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from avatars.chat.serializers import user_field
from avatars.chat.services import MAX_QUESTION

MAX_MESSAGES = 2000
USER, ASSISTANT = "user", "assistant"
UNHEARD = ("system", "developer", "tool", "function")
TEXT_PARTS = ("text", "input_text", "output_text")


class ContentField(serializers.CharField):
    """A string, or a list of parts of which only the text counts."""

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, list):
            parts = [{"type": "text", "text": part} if isinstance(part, str) else part for part in data]
            if not all(isinstance(part, dict) for part in parts):
                self.fail("invalid")
            texts: list[Any] = [part.get("text") for part in parts if part.get("type") in TEXT_PARTS]
            if not all(isinstance(text, str) for text in texts):
                self.fail("invalid")
            data = "\n".join(texts)
        return super().to_internal_value(data)


class ChatMessageSerializer(serializers.Serializer):
    role = serializers.ChoiceField([USER, ASSISTANT, *UNHEARD])
    content = ContentField(allow_blank=True, allow_null=True, default="")


class StreamOptionsSerializer(serializers.Serializer):
    include_usage = serializers.BooleanField(allow_null=True, default=False)


class ChatCompletionSerializer(serializers.Serializer):
    model = serializers.CharField()
    messages = serializers.ListField(child=ChatMessageSerializer(), allow_empty=False)
    user = user_field()
    stream = serializers.BooleanField(default=False)
    stream_options = StreamOptionsSerializer(default=dict)

    def to_internal_value(self, data: Any) -> Any:
        # Counted first, since a list's own limit is checked only after every item has been read.
        if isinstance(data, dict) and isinstance(sent := data.get("messages"), list) and len(sent) > MAX_MESSAGES:
            too_many = _("Send at most %(count)d messages.") % {"count": MAX_MESSAGES}
            raise serializers.ValidationError({"messages": [too_many]})
        return super().to_internal_value(data)

    def validate_messages(self, messages: list[dict[str, Any]]) -> list[tuple[str, str]]:
        """What the user and the avatar said. Instructions go no further than this."""
        said = [(each["role"], each["content"] or "") for each in messages if each["role"] not in UNHEARD]
        said = [(role, text) for role, text in said if text or role == USER]
        if not said or said[-1][0] != USER or not said[-1][1]:
            raise serializers.ValidationError(_("End with a message from the user that holds text."))
        if len(said[-1][1]) > MAX_QUESTION:
            raise serializers.ValidationError(
                _("Ask a question of up to %(count)d characters.") % {"count": MAX_QUESTION}
            )
        return said

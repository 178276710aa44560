from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from avatars.chat.inbox.presence import MAX_SECONDS
from avatars.chat.inbox.selectors import reply_list, reply_question
from avatars.chat.inbox.services import MAX_NAME
from avatars.chat.inbox.summaries import summary_of
from avatars.chat.models import Handoff, Reply
from avatars.chat.serializers import ConversationSerializer
from brainhub.brain.learning.skills import MAX_EXAMPLE, MAX_RESPONSE


class HandoffFilter(serializers.Serializer):
    status = serializers.ChoiceField(Handoff.Status.values, required=False)
    mine = serializers.BooleanField(default=False, help_text="Only those that this key has now.")


class HandoffSerializer(serializers.ModelSerializer):
    conversation = ConversationSerializer()
    status = serializers.CharField(help_text="`waiting`, `joined` or `done`.")
    reason = serializers.CharField(help_text="`requested`, `red_flag`, `unknown` or `unhelpful`.")
    question = serializers.CharField()

    class Meta:
        model = Handoff
        fields = ["id", "conversation", "status", "reason", "question", "person", "created_at", "active_at"]


class HandoffFailureSerializer(serializers.Serializer):
    question = serializers.CharField()
    answer = serializers.CharField()
    kind = serializers.CharField(help_text="`unknown`, `unhelpful` or `red_flag`.")


class HandoffSummarySerializer(serializers.Serializer):
    asked = serializers.ListField(child=serializers.CharField())
    failed = HandoffFailureSerializer(many=True)
    findings = serializers.ListField(child=serializers.CharField())
    remembered = serializers.ListField(child=serializers.CharField())


class HandoffReplySerializer(serializers.ModelSerializer):
    text = serializers.CharField(source="message.text")
    question = serializers.SerializerMethodField(help_text="What it is offered as a skill for.")

    class Meta:
        model = Reply
        fields = ["id", "text", "question", "skill", "created_at"]

    def get_question(self, reply: Reply) -> str:
        return reply_question(reply)


class HandoffDetailSerializer(HandoffSerializer):
    summary = serializers.SerializerMethodField()
    replies = serializers.SerializerMethodField()

    class Meta(HandoffSerializer.Meta):
        fields = [*HandoffSerializer.Meta.fields, "summary", "replies"]

    @extend_schema_field(HandoffSummarySerializer)
    def get_summary(self, handoff: Handoff) -> Any:
        return HandoffSummarySerializer(summary_of(handoff)).data

    @extend_schema_field(HandoffReplySerializer(many=True))
    def get_replies(self, handoff: Handoff) -> Any:
        return HandoffReplySerializer(reply_list(handoff=handoff), many=True).data


class HandoffJoiningSerializer(serializers.Serializer):
    name = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NAME, help_text="Shown to the user.")


class HandoffReplyingSerializer(HandoffJoiningSerializer):
    text = serializers.CharField(max_length=MAX_RESPONSE)
    hand_back = serializers.BooleanField(default=False)


class HandoffTeachingSerializer(serializers.Serializer):
    question = serializers.CharField(required=False, max_length=MAX_EXAMPLE)
    response = serializers.CharField(required=False, max_length=MAX_RESPONSE)


class InboxPresenceSerializer(serializers.Serializer):
    seconds = serializers.IntegerField(min_value=0, max_value=MAX_SECONDS, help_text="0 says that you have left.")

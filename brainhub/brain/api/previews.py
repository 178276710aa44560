"""What a rollback or a recall takes, and what it would do."""

from uuid import UUID

from rest_framework import serializers

from brainhub.brain.forms import MAX_REASON
from brainhub.brain.sharing.rollback import Preview

MAX_ANSWERS = 500


class ReasonInput(serializers.Serializer):
    reason = serializers.CharField(required=False, allow_blank=True, max_length=MAX_REASON)


class RemovedSerializer(serializers.Serializer):
    insight = serializers.UUIDField(source="insight_id")
    name = serializers.CharField(source="version.name")
    holder = serializers.UUIDField(source="mind_id")


class PreviewSerializer(serializers.Serializer):
    removed = RemovedSerializer(source="holdings", many=True)
    derived = RemovedSerializer(many=True, help_text="What goes with it.")
    answer_count = serializers.IntegerField(source="answers.count")
    answers = serializers.SerializerMethodField(help_text=f"The ids of the newest {MAX_ANSWERS} that used it.")
    sender = serializers.UUIDField(source="sender.pk")
    trust_before = serializers.FloatField()
    trust_after = serializers.FloatField()

    def get_answers(self, preview: Preview) -> list[UUID]:
        return list(preview.answers.values_list("pk", flat=True)[:MAX_ANSWERS])

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from avatars.chat.privacy.preferences import FIELDS, MAX_DAILY_CAP, validate_time_zone
from avatars.chat.privacy.services import MAX_FACT
from avatars.memory.models import Episode, Fact, Preferences


class UserEpisodeSerializer(serializers.ModelSerializer):
    conversation = serializers.UUIDField(source="conversation_id", allow_null=True)

    class Meta:
        model = Episode
        fields = ["id", "message_id", "speaker", "text", "at", "conversation", "avatar"]


class UserFactSerializer(serializers.ModelSerializer):
    mentioned = serializers.IntegerField(source="mentions.count", help_text="In how many messages.")
    messages = serializers.SerializerMethodField()

    class Meta:
        model = Fact
        fields = [
            *("id", "kind", "topic", "value", "text", "speaker", "denied", "inferred", "lasting", "starts_on"),
            *("ends_on", "valid_from", "valid_until", "avatar", "mentioned", "messages"),
        ]

    @extend_schema_field(UserEpisodeSerializer(many=True))
    def get_messages(self, fact: Fact) -> object:
        return UserEpisodeSerializer([mention.episode for mention in fact.mentions.all()], many=True).data


class UserFactFilter(serializers.Serializer):
    history = serializers.BooleanField(default=False, help_text="Lists the facts that no longer hold instead.")


class UserFactInput(serializers.Serializer):
    text = serializers.CharField(max_length=MAX_FACT)


class UserPreferencesSerializer(serializers.ModelSerializer):
    time_zone = serializers.CharField(max_length=64, validators=[validate_time_zone], required=False)
    daily_cap = serializers.IntegerField(min_value=0, max_value=MAX_DAILY_CAP, required=False)

    class Meta:
        model = Preferences
        fields = FIELDS

from django.db import models
from django.utils import timezone

from avatars.profiles.models import Respondent
from brainhub.brain.models import Experience
from brainhub.tenants.models import EndUser, Record


class Conversation(Record):
    respondent = models.ForeignKey(Respondent, models.CASCADE, related_name="conversations")
    end_user = models.ForeignKey(EndUser, models.CASCADE, related_name="conversations")
    key_id = models.UUIDField(null=True)  # A key that may only chat sees the conversations that it began.
    title = models.CharField(max_length=200)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["tenant", "updated_at"], name="recent_conversations")]

    def __str__(self) -> str:
        return self.title


class Message(Record):
    """A question or an answer. An answer shares its id with its experience."""

    class Role(models.TextChoices):
        USER = "user"
        AVATAR = "avatar"
        RETRACTION = "retraction"
        EXPERT = "expert"  # The decision on a consultation, whose id it shares.

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="messages")
    role = models.CharField(max_length=16, choices=Role)
    text = models.TextField()
    experience = models.OneToOneField(Experience, models.CASCADE, null=True, related_name="message")
    citations = models.JSONField(default=list)
    used = models.JSONField(default=list)
    options = models.JSONField(default=list)  # What the user can pick as their next message.
    findings = models.JSONField(default=list)  # What a consultation has understood so far, as the user sees it.
    interview = models.JSONField(null=True)  # Where the consultation stands.
    reason = models.TextField(blank=True)  # What outsiders get in place of the trace.
    trace = models.JSONField(default=list)


class Retraction(Record):
    """A drafted correction of an answer. Sending it makes it a message."""

    answer = models.OneToOneField(Message, models.CASCADE, related_name="retraction")
    text = models.TextField()

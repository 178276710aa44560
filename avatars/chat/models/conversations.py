from uuid import UUID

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
        PERSON = "person"  # Written by whoever joined from the inbox.
        FOLLOW_UP = "follow_up"  # The avatar speaks first.
        NOTICE = "notice"  # Says who has the conversation.
        RECEIPT = "receipt"  # Stands in for the answer while a person has the conversation.

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="messages")
    role = models.CharField(max_length=16, choices=Role)
    text = models.TextField()
    author = models.CharField(max_length=100, blank=True, default="")  # The name that a person gave.
    hands_off = models.BooleanField(default=False)  # It tells the user that the conversation is for a person.
    experience = models.OneToOneField(Experience, models.CASCADE, null=True, related_name="message")
    citations = models.JSONField(default=list)
    used = models.JSONField(default=list)
    options = models.JSONField(default=list)  # What the user can pick as their next message.
    findings = models.JSONField(default=list)  # What a consultation has understood so far, as the user sees it.
    interview = models.JSONField(null=True)  # Where the consultation stands.
    reason = models.TextField(blank=True)  # What outsiders get in place of the trace.
    trace = models.JSONField(default=list)

    asked: "Message"  # What it answers. Set only on an answer that has just been given.

    @property
    def status(self) -> str | None:
        if self.hands_off:
            return Experience.Status.HANDED_OFF
        return self.experience.status if self.experience else None

    @property
    def speaker_id(self) -> UUID:
        return self.experience.mind_id if self.experience else self.conversation.respondent_id

    @property
    def confidence(self) -> float | None:
        if self.role == self.Role.RECEIPT:
            return 1
        return self.experience.confidence if self.experience else None


class Retraction(Record):
    """A drafted correction of an answer. Sending it makes it a message."""

    answer = models.OneToOneField(Message, models.CASCADE, related_name="retraction")
    text = models.TextField()

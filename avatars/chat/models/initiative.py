from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from avatars.chat.models.conversations import Conversation, Message
from avatars.memory.models import Fact
from avatars.profiles.models import Avatar, Respondent
from brainhub.tenants.models import EndUser, Record, TenantModel


class Urgency(models.TextChoices):
    NOW = "now", _("Interrupt now")
    PAUSE = "pause", _("At the next pause")
    VISIT = "visit", _("At the next visit")
    SUBJECT = "subject", _("Only if the subject comes up")


class FollowUp(Record):
    """Something that an avatar means to say without being asked."""

    in_directory = True

    class Kind(models.TextChoices):
        PLAN = "plan", _("Ask how a plan went")
        ANSWER = "answer", _("Come back with an answer")
        SCHEDULED = "scheduled", _("Scheduled message")

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        DELIVERED = "delivered", _("Delivered")
        DROPPED = "dropped", _("Dropped")

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="follow_ups")  # Where it arose.
    end_user = models.ForeignKey(EndUser, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    urgency = models.CharField(max_length=16, choices=Urgency)
    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    due_at = models.DateTimeField(default=timezone.now)
    checked_at = models.DateTimeField(default=timezone.now)
    delivered_at = models.DateTimeField(null=True)
    # Only a scheduled one has words of its own. The others are worded at delivery, from what is still known.
    text = models.TextField(blank=True)
    subject = models.CharField(max_length=200, blank=True)
    plan = models.OneToOneField(Fact, models.CASCADE, null=True, related_name="+")
    unanswered = models.OneToOneField(Message, models.CASCADE, null=True, related_name="+")
    revision = models.UUIDField(null=True)  # Of the mind that last failed to answer.
    public = models.BooleanField(default=True)  # The question was asked by someone who is no member.
    visibility = models.CharField(max_length=16, choices=Avatar.Visibility, blank=True)  # The avatar's, at that time.

    class Meta:
        indexes = [
            models.Index(fields=["tenant", "checked_at"], condition=models.Q(state="waiting"), name="open_follow_ups")
        ]


class Relevance(TenantModel):
    """How many different users told of a topic, among those whom one skill or document answered."""

    respondent = models.ForeignKey(Respondent, models.CASCADE, related_name="+")
    source = models.UUIDField()  # A lesson's insight, or a document.
    topic = models.CharField(max_length=32)  # One of `initiative.topics.TOPICS`.
    tellers = models.PositiveIntegerField(default=0)
    askers = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["respondent", "source", "topic"], name="one_relevance")]


class Tally(TenantModel):
    """Keeps a user from being counted twice, or asked twice."""

    relevance = models.ForeignKey(Relevance, models.CASCADE, related_name="tallies")
    end_user = models.ForeignKey(EndUser, models.CASCADE, related_name="+")
    asked = models.BooleanField(default=False)  # What the avatar asked for is no evidence that it matters.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["relevance", "end_user"], name="one_tally")]

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.translation import gettext_lazy as _

from brainhub.brain.models.minds import Mind
from brainhub.tenants.models import EndUser, Record


class Experience(Record):
    """One answer: what was asked, and how it turned out."""

    class Status(models.TextChoices):
        ANSWERED = "answered", _("Answered")
        UNKNOWN = "unknown", _("Did not know")
        REFUSED = "refused", _("Refused")
        ASKING = "asking", _("Asked back")
        HANDED_OFF = "handed_off", _("Handed off")

    class Tier(models.TextChoices):
        REFLEX = "reflex", _("Reflex")
        CACHE = "cache", _("Cache")
        FULL = "full", _("Full path")

    mind = models.ForeignKey(Mind, models.CASCADE, related_name="experiences")
    end_user = models.ForeignKey(EndUser, models.CASCADE, related_name="experiences")
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")  # In the same conversation.
    request = models.TextField()
    request_key = models.CharField(max_length=32, default="")  # Equal for requests that differ only in spelling.
    reply = models.TextField(default="")  # Before any rule reworded it.
    status = models.CharField(max_length=16, choices=Status)
    confidence = models.FloatField()
    tier = models.CharField(max_length=8, choices=Tier, default=Tier.FULL)
    features = ArrayField(models.CharField(max_length=32), default=list)  # What was true of the request.
    manners = ArrayField(models.CharField(max_length=32), default=list)  # How it was answered.

    class Meta:
        indexes = [models.Index(fields=["mind", "created_at"], name="experiences_in_order")]


class Feedback(Record):
    """What one person made of one answer. A second thought replaces their first."""

    class Review(models.TextChoices):
        WAITING = "waiting", _("Waiting for an expert")
        ACCEPTED = "accepted", _("Accepted")
        DISMISSED = "dismissed", _("Dismissed")

    experience = models.ForeignKey(Experience, models.CASCADE, related_name="feedback")
    author = models.ForeignKey(EndUser, models.CASCADE, related_name="+")
    by_expert = models.BooleanField()
    helpful = models.BooleanField()
    correction = models.TextField(blank=True)
    review = models.CharField(max_length=16, choices=Review, blank=True)  # Of an end user's correction.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["experience", "author"], name="one_feedback_a_person")]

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

    mind = models.ForeignKey(Mind, models.CASCADE, related_name="experiences")
    end_user = models.ForeignKey(EndUser, models.CASCADE, related_name="experiences")
    request = models.TextField()
    status = models.CharField(max_length=16, choices=Status)
    confidence = models.FloatField()


class Feedback(Record):
    """What one person made of one answer. A second thought replaces their first."""

    experience = models.ForeignKey(Experience, models.CASCADE, related_name="feedback")
    author = models.ForeignKey(EndUser, models.CASCADE, related_name="+")
    by_expert = models.BooleanField()
    helpful = models.BooleanField()
    correction = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["experience", "author"], name="one_feedback_a_person")]

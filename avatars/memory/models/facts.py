from django.db import models
from django.utils.translation import gettext_lazy as _

from avatars.memory.models.base import Remembered
from avatars.memory.models.episodes import Episode
from brainhub.tenants.models import TenantModel


class Fact(Remembered):
    """One thing that holds of the user, or once did."""

    class Kind(models.TextChoices):
        PROFILE = "profile", _("About you")
        PREFERENCE = "preference", _("Preference")
        PERSON = "person", _("Person")
        PLAN = "plan", _("Plan")
        EVENT = "event", _("Event")
        HEALTH = "health", _("Health")

    kind = models.CharField(max_length=16, choices=Kind)
    topic = models.CharField(max_length=200)  # What it settles, such as "home" or "age", in either language alike.
    value = models.CharField(max_length=500)
    text = models.TextField()  # The user's own words.
    speaker = models.CharField(max_length=255, blank=True)  # Blank for the user, and a name for anyone else.
    sole = models.BooleanField(default=False)  # Its topic has one value at a time, as a home has and a hobby has not.
    denied = models.BooleanField(default=False)  # It says that the value does not hold, or holds no longer.
    starts_on = models.DateField(null=True)  # The days that its words refer to.
    ends_on = models.DateField(null=True)
    inferred = models.BooleanField(default=False)
    lasting = models.BooleanField(default=False)  # Never fades.
    attention = models.FloatField(default=1)
    attended_at = models.DateTimeField()
    valid_from = models.DateTimeField()
    valid_until = models.DateTimeField(null=True)  # Set once it is replaced, after which it is history.

    def __str__(self) -> str:
        return self.text


class Mention(TenantModel):
    fact = models.ForeignKey(Fact, models.CASCADE, related_name="mentions")
    episode = models.ForeignKey(Episode, models.CASCADE, related_name="mentions")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fact", "episode"], name="one_mention")]

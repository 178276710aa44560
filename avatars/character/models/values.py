from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from avatars.memory.models import Episode, Remembered
from brainhub.brain.models import Mind
from brainhub.tenants.models import Record

MAX_NAME = 100
MAX_WHY = 300
MAX_DELAY = 36_500


class Tenet(Record):
    """One thing that a mind holds: what something is worth, what it is, or what it leads to."""

    class Kind(models.TextChoices):
        STANCE = "stance", _("Stance")
        CLASS = "class", _("is a kind of")
        NAME = "name", _("is another name for")
        CAUSES = "causes", _("leads to")
        PREVENTS = "prevents", _("guards against")

    mind = models.ForeignKey(Mind, models.CASCADE, related_name="tenets")
    kind = models.CharField(max_length=16, choices=Kind)
    thing = models.CharField(max_length=MAX_NAME)
    other = models.CharField(max_length=MAX_NAME, blank=True)  # Its class, its usual name or its effect.
    key = models.CharField(max_length=64)  # Equal for tenets of which only one can hold.
    worth = models.FloatField(null=True, blank=True, validators=[MinValueValidator(-1), MaxValueValidator(1)])
    why = models.CharField(max_length=MAX_WHY, blank=True)
    delay_days = models.PositiveIntegerField(default=0, validators=[MaxValueValidator(MAX_DELAY)])
    likelihood = models.FloatField(default=1, validators=[MinValueValidator(0), MaxValueValidator(1)])

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mind", "key"], name="one_tenet")]


class Inkling(Remembered):
    """A conclusion that rules drew from something a user said. Repeated, it becomes an impression."""

    episode = models.ForeignKey(Episode, models.CASCADE, related_name="+")
    topic = models.CharField(max_length=200)
    day = models.DateField()  # In the user's time zone.

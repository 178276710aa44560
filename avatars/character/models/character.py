from typing import Any, cast

from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from avatars.character.wording import SIGNALS
from brainhub.brain.models import Mind
from brainhub.tenants.models import Record, TenantModel

TRAITS = ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism")
DIALS = ("patience", "obedience", "altruism", "hostility", "worry", "rumination")
SETTINGS = (*TRAITS, *DIALS)


def _dial(label: Any) -> models.FloatField:
    return models.FloatField(label, default=0.5, validators=[MinValueValidator(0), MaxValueValidator(1)])


class Character(TenantModel):
    """A mind's personality. Until someone changes it, it has no row and everything stands in the middle."""

    mind = models.OneToOneField(Mind, models.CASCADE, related_name="character")

    openness = _dial(_("Openness"))
    conscientiousness = _dial(_("Conscientiousness"))
    extraversion = _dial(_("Extraversion"))
    agreeableness = _dial(_("Agreeableness"))
    neuroticism = _dial(_("Neuroticism"))

    patience = _dial(_("Patience"))
    obedience = _dial(_("Obedience"))
    altruism = _dial(_("Altruism"))
    hostility = _dial(_("Hostility"))
    worry = _dial(_("Worry"))
    rumination = _dial(_("Rumination"))

    inherits = models.BooleanField(default=False)  # Its traits and dials are the central brain's.
    samples = ArrayField(models.TextField(), default=list, blank=True)  # Of the expert's writing.
    voice = models.JSONField(default=dict, blank=True)  # Measured from the samples, by language.
    stories = models.JSONField(default=list, blank=True)  # Each has a title, a text and topics.

    is_plain = False  # Nobody has set anything, for this mind or for the brain.


def label_of(setting: str) -> str:
    return str(cast(models.Field, Character._meta.get_field(setting)).verbose_name)


class Proposal(Record):
    """A small change of personality that feedback speaks for."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        ACCEPTED = "accepted", _("Accepted")
        DECLINED = "declined", _("Declined")

    mind = models.ForeignKey(Mind, models.CASCADE, related_name="+")
    setting = models.CharField(max_length=32)
    step = models.FloatField()
    signal = models.CharField(max_length=32)  # Which kind of answer was judged.
    judged = models.PositiveIntegerField()
    rejected = models.PositiveIntegerField()
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    decided_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["mind", "setting"], condition=models.Q(status="waiting"), name="one_proposal_a_setting"
            )
        ]

    @property
    def label(self) -> str:
        return label_of(self.setting)

    @property
    def evidence(self) -> str:
        return SIGNALS[self.signal] % {"judged": self.judged, "rejected": self.rejected}

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from brainhub.brain.models import Mind
from brainhub.tenants.models import TenantModel

TRAITS = ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism")
DIALS = ("patience", "obedience", "altruism", "hostility", "worry", "rumination")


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

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.translation import gettext_lazy as _

from avatars.profiles.models import Avatar
from brainhub.tenants.models import Record


class Widget(Record):
    """How an avatar appears on other sites, and on which."""

    class Theme(models.TextChoices):
        SYSTEM = "system", _("As the visitor's device")
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    avatar = models.OneToOneField(Avatar, models.CASCADE, related_name="+")
    enabled = models.BooleanField(default=False)
    origins = ArrayField(models.TextField(), default=list, blank=True)
    colour = models.CharField(max_length=7, default="#4f4cd6")
    theme = models.CharField(max_length=8, choices=Theme, default=Theme.SYSTEM)
    requires_identity = models.BooleanField(default=False)
    sealed_secret = models.TextField(blank=True, editable=False)  # The partner signs its users' identities with it.

    @property
    def has_secret(self) -> bool:
        return bool(self.sealed_secret)

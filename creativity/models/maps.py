from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from brainhub.brain.models import Domain
from brainhub.tenants.models import Record


class DomainMap(Record):
    """What was read from all that the tenant knows of a domain. It can always be built again."""

    in_directory = True

    domain = models.OneToOneField(Domain, models.CASCADE, related_name="map")
    inputs = models.CharField(max_length=64)  # Stands for all that it was built from.
    content = models.JSONField()  # Relations, each with its audience. A viewer's map is assembled from them.
    size = models.PositiveIntegerField(default=0)
    signature = models.BinaryField()  # Little-endian float16, as are the vectors.
    encoder = models.CharField(max_length=200)
    texts = models.JSONField(default=list)  # Those that `vectors` holds.
    vectors = models.BinaryField(default=b"")
    built_at = models.DateTimeField(default=timezone.now)


class Correction(Record):
    """An admin's change to a map, which outlives every rebuilding."""

    class Action(models.TextChoices):
        ADD = "add", _("Add a relation")
        REMOVE = "remove", _("Remove a relation")
        DROP = "drop", _("Remove a concept")
        RENAME = "rename", _("Rename or merge a concept")
        PURPOSE = "purpose", _("Say what a concept is for")
        LEVEL = "level", _("Set a concept's level, from 1 to 5")

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="map_corrections")
    action = models.CharField(max_length=8, choices=Action)
    concept = models.CharField(max_length=100)
    kind = models.CharField(max_length=16, blank=True)  # Of the relation.
    value = models.CharField(max_length=100, blank=True)  # Its object, or the new name, purpose or level.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

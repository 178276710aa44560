from django.conf import settings
from django.db import models
from django.utils import timezone

from brainhub.brain.models import Domain
from brainhub.tenants.models import Record


class DomainMap(Record):
    """What was read from all that the tenant knows of a domain. It can always be built again."""

    in_directory = True

    domain = models.OneToOneField(Domain, models.CASCADE, related_name="map")
    inputs = models.CharField(max_length=64)  # Stands for all that it was built from.
    version = models.CharField(max_length=64)  # Stands for what it says.
    content = models.JSONField()
    built_at = models.DateTimeField(default=timezone.now)


class Correction(Record):
    """An admin's change to a map, which outlives every rebuilding."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="map_corrections")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

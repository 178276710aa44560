from zoneinfo import ZoneInfo

from django.db import models

from avatars.profiles.models import Avatar
from brainhub.tenants.models import EndUser, Record, TenantModel


class Remembered(Record):
    """Something known of one end user."""

    end_user = models.ForeignKey(EndUser, models.CASCADE, related_name="+")
    avatar = models.ForeignKey(Avatar, models.CASCADE, null=True, related_name="+")  # None where all avatars share it.
    conversation_id = models.UUIDField(null=True, db_index=True)  # None for what was imported.

    class Meta:
        abstract = True


class Preferences(TenantModel):
    """An end user's own settings. Until they change one, they have no row."""

    end_user = models.OneToOneField(EndUser, models.CASCADE, related_name="preferences")
    time_zone = models.CharField(max_length=64, default="UTC")
    direct = models.BooleanField(default=False)  # They said "just tell me".
    follow_ups = models.BooleanField(default=False)  # Avatars may speak first.
    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    daily_cap = models.PositiveSmallIntegerField(default=3)

    @classmethod
    def of(cls, end_user: EndUser) -> "Preferences":
        return getattr(end_user, "preferences", None) or cls(end_user=end_user)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

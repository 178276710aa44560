"""An end user's own settings."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from avatars.memory.models import Preferences
from brainhub.tenants.models import EndUser

FIELDS = ("time_zone", "direct", "follow_ups", "quiet_from", "quiet_until", "daily_cap")
MAX_DAILY_CAP = 50


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def validate_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(_("Give a time zone by its IANA name, such as “Asia/Shanghai”."))


@transaction.atomic
def preferences_set(*, end_user: EndUser, **changes: Any) -> Preferences:
    preferences = Preferences.objects.select_for_update().get_or_create(end_user=end_user)[0]
    for name, value in changes.items():
        setattr(preferences, name, value)
    if (preferences.quiet_from is None) != (preferences.quiet_until is None):
        raise ValidationError({"quiet_until": _("Give both ends of the quiet hours, or neither.")})
    preferences.save()
    end_user.preferences = preferences
    return preferences


def time_zone_note(end_user: EndUser, name: str | None) -> None:
    if name and name != Preferences.of(end_user).time_zone:
        preferences_set(end_user=end_user, time_zone=name)

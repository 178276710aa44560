from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Sum
from django.utils import timezone

from brainhub.providers.calling import line_in_force
from brainhub.providers.models import Usage
from brainhub.tenants.actors import Ability, Actor

USAGE_DAYS = 30
COUNTS = ("calls", "failures", "estimates", "prompt_tokens", "completion_tokens")


@dataclass(frozen=True, slots=True)
class Setting:
    """What an admin may know of the provider in force: never a key, nor the installation's address."""

    set_by: str | None = None
    url: str | None = None
    model: str | None = None
    has_key: bool = False
    resting: bool = False


def provider_get(*, actor: Actor) -> Setting:
    actor.require_tenant_wide(Ability.MANAGE)
    if (line := line_in_force()) is None:
        return Setting()
    if own := line.provider:
        return Setting("tenant", own.url, own.model, bool(own.sealed_key), line.is_resting())
    return Setting("installation", model=line.model, resting=line.is_resting())


def usage_list(*, actor: Actor, days: int = USAGE_DAYS) -> list[dict[str, Any]]:
    """The totals of each purpose."""
    actor.require_tenant_wide(Ability.MANAGE)
    recent = Usage.objects.filter(day__gt=timezone.now().date() - timedelta(days=days))
    totals = recent.values_list("purpose").annotate(*(Sum(count) for count in COUNTS)).order_by("purpose")
    return [dict(zip(("purpose", *COUNTS), row, strict=True)) for row in totals]

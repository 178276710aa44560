"""The only look-ups across tenants. They return ids or counts, and work only on models that set `in_directory`."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Count, Min, QuerySet

from brainhub.tenants.isolation import DIRECTORY
from brainhub.tenants.models import ApiKey, TenantModel
from brainhub.tenants.prepared import prepared
from brainhub.tenants.scope import tenant_scope

# Matches the rows of tenants that are neither suspended nor being deleted.
OPEN = {"tenant__suspended_at": None, "tenant__deleted_at": None}


def tenants_with(model: type[TenantModel], **match: Any) -> list[UUID]:
    """The tenants that own a matching row. Enter one of them to read the row itself."""
    with tenant_scope(DIRECTORY):
        return list(model._base_manager.filter(**match).order_by().values_list("tenant_id", flat=True).distinct())


def tenant_with(model: type[TenantModel], **match: Any) -> UUID | None:
    return next(iter(tenants_with(model, **match)), None)


def count_and_oldest(model: type[TenantModel], **match: Any) -> tuple[int, datetime | None]:
    """How many rows match, and when the first of them was made."""
    with tenant_scope(DIRECTORY):
        found = model._base_manager.filter(**match).aggregate(count=Count("pk"), oldest=Min("created_at"))
    return found["count"], found["oldest"]


def tenant_of_key(digest: str) -> UUID | None:
    with tenant_scope(DIRECTORY):
        return _key_owners.first(digest)


@prepared
def _key_owners(digest: str) -> QuerySet[ApiKey, UUID]:
    return ApiKey._base_manager.filter(digest=digest).values_list("tenant_id", flat=True)

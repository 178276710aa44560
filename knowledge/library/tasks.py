"""What the scheduler starts."""

from celery import shared_task
from django.utils import timezone

from brainhub.tenants.directory import tenants_with
from brainhub.tenants.scope import tenant_scope
from knowledge.library.feeds.services import feeds_refresh_due
from knowledge.library.models import Feed


@shared_task
def refresh_feeds() -> None:
    for tenant_id in tenants_with(Feed, due_at__lte=timezone.now()):
        with tenant_scope(tenant_id):
            feeds_refresh_due()

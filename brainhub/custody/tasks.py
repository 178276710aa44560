import logging

from celery import shared_task
from django.utils import timezone

from brainhub.custody.erasing import tenant_erase
from brainhub.custody.exports import exports_sweep
from brainhub.custody.models import Export
from brainhub.tenants.directory import tenants_with
from brainhub.tenants.models import Tenant
from brainhub.tenants.scope import tenant_scope

logger = logging.getLogger(__name__)


@shared_task
def erase_deleted() -> None:
    """Not a job, since a job is one of the rows that it erases."""
    for tenant_id in Tenant.objects.exclude(deleted_at=None).order_by("deleted_at").values_list("pk", flat=True):
        try:
            with tenant_scope(tenant_id):
                tenant_erase()
        except Exception:
            logger.exception("Erasing tenant %s failed, and will be tried again.", tenant_id)


@shared_task
def drop_exports() -> None:
    for tenant_id in tenants_with(Export, expires_at__lte=timezone.now()):
        with tenant_scope(tenant_id):
            exports_sweep()

"""What the scheduler starts."""

from celery import shared_task

from brainhub.events.queue import job_enqueue
from brainhub.tenants.directory import tenants_with
from brainhub.tenants.scope import tenant_scope
from creativity.jobs import REFRESH_JOB
from creativity.maps.atlas import Atlas
from creativity.models import DomainMap


@shared_task
def refresh_maps() -> None:
    """For the tenants that use ideas, so that their next run does not wait for it."""
    for tenant_id in tenants_with(DomainMap):
        with tenant_scope(tenant_id):
            if dict(DomainMap.objects.values_list("domain", "inputs")) != Atlas().inputs:
                job_enqueue(REFRESH_JOB)

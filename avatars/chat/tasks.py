from celery import shared_task

from avatars.chat.inbox.services import handoff_lapse, has_lapsed
from avatars.chat.models import Handoff
from brainhub.tenants.directory import tenants_with
from brainhub.tenants.scope import tenant_scope


@shared_task
def end_silences() -> None:
    """Takes conversations back from people who have gone quiet."""
    for tenant_id in tenants_with(Handoff, status=Handoff.Status.JOINED):
        with tenant_scope(tenant_id):
            for handoff in filter(has_lapsed, Handoff.objects.filter(status=Handoff.Status.JOINED)):
                handoff_lapse(handoff=handoff)

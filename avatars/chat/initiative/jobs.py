from typing import cast
from uuid import UUID

from celery import shared_task
from django.utils import timezone

from avatars.chat.initiative.delivery import follow_ups_at_turn, follow_ups_deliver, follow_ups_due
from avatars.chat.initiative.services import DUE_JOB, TURN_JOB
from avatars.chat.models import FollowUp
from brainhub.events.lanes import Lane
from brainhub.events.models import Job
from brainhub.events.queue import job, job_enqueue
from brainhub.tenants.directory import tenants_with
from brainhub.tenants.scope import tenant_scope


@shared_task
def follow_up() -> None:
    """What the scheduler starts. It queues a job only for the tenants that have something to look at."""
    for tenant_id in tenants_with(FollowUp, state=FollowUp.State.WAITING):
        with tenant_scope(tenant_id):
            is_queued = Job.objects.filter(kind=DUE_JOB, finished_at=None).exists()
            if not is_queued and follow_ups_due(now=timezone.now()).exists():
                job_enqueue(DUE_JOB)


@job(DUE_JOB, lane=Lane.CHAT)
def deliver(job: Job) -> dict[str, int]:
    return {"delivered": follow_ups_deliver(now=timezone.now())}


@job(TURN_JOB, lane=Lane.CHAT)
def deliver_at_turn(job: Job) -> dict[str, int]:
    return {"delivered": follow_ups_at_turn(message_id=cast(UUID, job.subject), now=timezone.now())}

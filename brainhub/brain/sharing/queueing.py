"""Asking the worker to run the flows."""

from typing import Any
from uuid import UUID

from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue

FLOW_JOB = "brain.flow"
FOLD = "fold"  # Uses into strength.
SPREAD = "spread"  # Upload, then transfer and empower.


def flow_soon(flow: str, mind_id: UUID | None = None) -> None:
    """Queues a flow, unless the same one is still waiting its turn."""
    arguments: dict[str, Any] = {"flow": flow}
    # Locked, so that the waiting job cannot start before the change that calls for it has committed.
    waiting = Job.objects.filter(kind=FLOW_JOB, subject=mind_id, status=Job.Status.QUEUED, arguments=arguments)
    if not waiting.filter(finished_at=None).select_for_update(skip_locked=True).first():
        job_enqueue(FLOW_JOB, subject=mind_id, **arguments)


def spread_soon() -> None:
    flow_soon(SPREAD)

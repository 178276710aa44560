"""Running the jobs of the tenant in scope."""

import logging
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from brainhub.events.models import Job
from brainhub.events.queue import KINDS
from brainhub.tenants.journal import emit
from brainhub.tenants.locks import claim

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
LOOK_AHEAD = 64  # More than the workers that could be holding this tenant's oldest jobs.


def job_run_next() -> bool:
    """Runs the oldest job that no living worker holds, and says whether there was one."""
    unfinished = Job.objects.filter(finished_at=None)
    for job_id in unfinished.order_by("created_at").values_list("pk", flat=True)[:LOOK_AHEAD]:
        with claim(job_id) as claimed:
            if claimed and (job := unfinished.filter(pk=job_id).first()):
                with translation.override(job.language):
                    _attempt(job)
                return True
    return False


def _attempt(job: Job) -> None:
    if job.attempts >= MAX_ATTEMPTS:
        _finish(job, error=_("This failed %(count)d times. The worker's log has the cause.") % {"count": job.attempts})
        return
    # Counted first, so that a job that kills its worker is given up too.
    job.status, job.attempts = Job.Status.RUNNING, job.attempts + 1
    job.save(update_fields=["status", "attempts"])
    try:
        result = KINDS[job.kind].run(job)
    except ValidationError as refusal:
        _finish(job, error=" ".join(refusal.messages))
    except Exception:
        logger.exception("Attempt %d at job %s (%s) failed.", job.attempts, job.pk, job.kind)
        Job.objects.filter(pk=job.pk).update(status=Job.Status.QUEUED)
    else:
        _finish(job, result=result)


@transaction.atomic
def _finish(job: Job, *, result: Any = None, error: str = "") -> None:
    job.status = Job.Status.FAILED if error else Job.Status.DONE
    job.progress = job.progress if error else 1
    job.result, job.error, job.finished_at = result, error, timezone.now()
    job.save(update_fields=["status", "progress", "result", "error", "finished_at"])
    if error and (kind := KINDS.get(job.kind)) and kind.on_failure:
        kind.on_failure(job)
    emit(f"job.{job.status}", subject=job, job_kind=job.kind)

from functools import partial
from typing import Any, cast
from uuid import UUID

import creativity.judging.jobs  # noqa: F401
from brainhub.events.lanes import Lane
from brainhub.events.models import Job
from brainhub.events.queue import job, job_progress
from creativity.maps.atlas import Atlas
from creativity.models import Run
from creativity.runs.colliding import attempt_settle
from creativity.runs.selectors import run_result
from creativity.runs.services import RUN_JOB, run_end
from creativity.runs.working import ATTEMPT_JOB, run_work

REFRESH_JOB = "maps.refresh"


def _give_up(job: Job) -> None:
    run_end(cast(UUID, job.subject), Run.Status.FAILED, note=job.error)


@job(RUN_JOB, lane=Lane.CHAT, on_failure=_give_up)
def find_ideas(job: Job) -> dict[str, Any] | None:
    runs = Run.objects.select_related("avatar__mind__domain").filter(pk=cast(UUID, job.subject))
    if (run := runs.first()) and run.status == Run.Status.RUNNING:
        run_work(run, partial(job_progress, job))
        run = runs.first()
    return run_result(run) if run else None


@job(ATTEMPT_JOB, lane=Lane.CHAT)
def try_pair(job: Job) -> None:
    attempt_settle(cast(UUID, job.subject))


@job(REFRESH_JOB, lane=Lane.PERIODIC)
def refresh_maps(job: Job) -> None:
    Atlas().refresh()

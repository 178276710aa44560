from functools import partial
from typing import cast
from uuid import UUID

from avatars.exams.models import Run
from avatars.exams.services import RUN_JOB, run_carry_out
from brainhub.events.models import Job
from brainhub.events.queue import job, job_progress


def _give_up(job: Job) -> None:
    Run.objects.filter(pk=cast(UUID, job.subject), finished_at=None).delete()


@job(RUN_JOB, on_failure=_give_up)
def run(job: Job) -> dict[str, str]:
    run_carry_out(run_id=cast(UUID, job.subject), progress=partial(job_progress, job))
    return {"run": str(job.subject)}

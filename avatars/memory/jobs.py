from functools import partial
from typing import cast
from uuid import UUID

from avatars.memory.importing import IMPORT_JOB, arrival_absorb
from avatars.memory.models import Arrival
from brainhub.events.models import Job
from brainhub.events.queue import job, job_progress


def _give_up(job: Job) -> None:
    Arrival.objects.filter(pk=cast(UUID, job.subject)).delete()


@job(IMPORT_JOB, on_failure=_give_up)
def absorb(job: Job) -> dict[str, int]:
    return {"messages": arrival_absorb(arrival_id=cast(UUID, job.subject), progress=partial(job_progress, job))}

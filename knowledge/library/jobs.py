from functools import partial
from typing import cast
from uuid import UUID

from brainhub.events.models import Job
from brainhub.events.queue import job, job_progress
from knowledge.library.services import READ_JOB, document_fail, document_read


def _give_up(job: Job) -> None:
    document_fail(document_id=cast(UUID, job.subject), reason=job.error)


@job(READ_JOB, on_failure=_give_up)
def read_document(job: Job) -> dict[str, int | None]:
    return {"passages": document_read(document_id=cast(UUID, job.subject), progress=partial(job_progress, job))}

from functools import partial
from typing import cast
from uuid import UUID

from brainhub.brain.models import Domain
from brainhub.events.lanes import Lane
from brainhub.events.models import Job
from brainhub.events.queue import job, job_progress
from knowledge.beliefs.domains import settling
from knowledge.beliefs.importing import jobs as _importing  # noqa: F401  Registers its jobs.
from knowledge.beliefs.intake.proposing import EXTRACT_JOB, claims_extract
from knowledge.beliefs.services.settling import LEARN_JOB, beliefs_settle


@job(LEARN_JOB, lane=Lane.PERIODIC)
def learn(job: Job) -> None:
    domain = Domain.objects.get(pk=cast(UUID, job.subject))
    with settling(domain):
        beliefs_settle(domain, [], graded=True, wait=True)


@job(EXTRACT_JOB)
def extract(job: Job) -> dict[str, int]:
    return claims_extract(document_id=cast(UUID, job.subject), progress=partial(job_progress, job))

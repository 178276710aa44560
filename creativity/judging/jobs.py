from functools import partial

from brainhub.events.models import Job
from brainhub.events.queue import job, job_progress
from brainhub.tenants.actors import Actor
from creativity.judging.services import MODEL_JOB, model_ratings_give


@job(MODEL_JOB)
def rate(job: Job) -> dict[str, int]:
    return model_ratings_give(actor=Actor.system(job.tenant_id), progress=partial(job_progress, job))

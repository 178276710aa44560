from functools import partial
from typing import Any, cast
from uuid import UUID

import avatars.expertise.flesh.jobs  # noqa: F401
from avatars.expertise.changes import TRAIN_JOB
from avatars.expertise.training.services import MEASURE_JOB, training_measure, training_run
from avatars.profiles.models import Avatar
from brainhub.events.models import Job
from brainhub.events.queue import job, job_progress


@job(TRAIN_JOB)
def train(job: Job) -> dict[str, Any]:
    avatar = Avatar.objects.filter(pk=cast(UUID, job.subject)).first()
    training = avatar and training_run(avatar=avatar, progress=partial(job_progress, job))
    return {"version": training.number if training else None}


@job(MEASURE_JOB)
def measure(job: Job) -> None:
    training_measure(training_id=cast(UUID, job.subject))

from typing import cast
from uuid import UUID

from avatars.teams.goals.engine import STEP_JOB, step_record, step_run
from avatars.teams.goals.moves import Fail
from avatars.teams.goals.solving import forgetting as solutions  # noqa: F401 (It registers its receiver.)
from avatars.teams.goals.solving import steps as solving  # noqa: F401 (It registers its handlers.)
from avatars.teams.goals.studying import steps as study_steps  # noqa: F401  Registers its handlers.
from avatars.teams.goals.writing import forgetting, steps  # noqa: F401  Register their receiver and handlers.
from avatars.teams.models import Step
from avatars.teams.tools import calling  # noqa: F401 (It registers its handler.)
from brainhub.events.lanes import Lane
from brainhub.events.models import Job
from brainhub.events.queue import job


def _give_up(job: Job) -> None:
    if step := Step.objects.filter(pk=cast(UUID, job.subject)).first():
        step_record(step, Fail(job.error))


@job(STEP_JOB, lane=Lane.CHAT, on_failure=_give_up)
def run_step(job: Job) -> None:
    step_run(cast(UUID, job.subject))

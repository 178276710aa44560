from typing import cast
from uuid import UUID

from avatars.chat.assertions import HEAR_JOB, message_hear
from avatars.chat.initiative import jobs  # noqa: F401  Registers its own.
from brainhub.events.lanes import Lane
from brainhub.events.models import Job
from brainhub.events.queue import job


@job(HEAR_JOB, lane=Lane.CHAT)
def hear(job: Job) -> None:
    message_hear(message_id=cast(UUID, job.subject), by_expert=job.arguments["by_expert"])

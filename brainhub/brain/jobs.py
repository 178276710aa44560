from functools import partial
from typing import Any

from brainhub.brain import growth
from brainhub.brain.flows import flow_run
from brainhub.brain.growth.naming import NAME_JOB, thought_name
from brainhub.brain.models import Mind
from brainhub.brain.sharing.queueing import FLOW_JOB, FOLD
from brainhub.events.lanes import Lane
from brainhub.events.models import Job
from brainhub.events.queue import job, job_progress


@job(FLOW_JOB, lane=Lane.PERIODIC)
def run_flow(job: Job) -> dict[str, Any]:
    if job.arguments["flow"] == FOLD:
        return growth.strength_fold()
    mind = Mind.objects.select_related("domain").filter(pk=job.subject).first() if job.subject else None
    if job.subject and not mind:
        return {}  # The avatar has been deleted meanwhile.
    return flow_run(job.arguments["flow"], mind=mind, progress=partial(job_progress, job))


@job(NAME_JOB, lane=Lane.PERIODIC)
def name_thought(job: Job) -> None:
    thought_name(job.arguments["signature"])

from avatars.demo.history import HISTORY_JOB, history_play
from brainhub.events.models import Job
from brainhub.events.queue import job


@job(HISTORY_JOB)
def play_history(job: Job) -> dict[str, list[str]]:
    return {"played": history_play(**job.arguments)}

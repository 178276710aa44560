from functools import partial
from typing import cast
from uuid import UUID

from brainhub.events.models import Job
from brainhub.events.queue import job, job_progress
from knowledge.library.feeds.refreshing import PAGE_JOB, feed_fail, feed_fetch, feed_fetch_page, feed_note_problem
from knowledge.library.feeds.services import REFRESH_JOB
from knowledge.library.intake import READ_JOB
from knowledge.library.services import document_fail, document_read


def _give_up(job: Job) -> None:
    document_fail(document_id=cast(UUID, job.subject), reason=job.error)


@job(READ_JOB, on_failure=_give_up)
def read_document(job: Job) -> dict[str, int | None]:
    return {"passages": document_read(document_id=cast(UUID, job.subject), progress=partial(job_progress, job))}


def _give_up_feed(job: Job) -> None:
    feed_fail(feed_id=cast(UUID, job.subject), reason=job.error)


@job(REFRESH_JOB, on_failure=_give_up_feed)
def refresh_feed(job: Job) -> None:
    feed_fetch(feed_id=cast(UUID, job.subject))


def _give_up_page(job: Job) -> None:
    feed_note_problem(feed_id=cast(UUID, job.subject), problem=f"{job.arguments['url']}: {job.error}")


@job(PAGE_JOB, on_failure=_give_up_page)
def fetch_page(job: Job) -> None:
    feed_fetch_page(feed_id=cast(UUID, job.subject), url=job.arguments["url"])

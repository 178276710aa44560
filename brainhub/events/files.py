"""Deleting stored files, which take no part in a transaction."""

from django.core.files.storage import default_storage
from django.db import transaction

from brainhub.events.lanes import Lane
from brainhub.events.models import Job
from brainhub.events.queue import job, job_enqueue
from brainhub.runtime.errors import StorageUnavailable

DELETE_JOB = "file.delete"


def file_discard(name: str) -> None:
    """Deletes a file once the transaction has committed. If the storage is away, a job does so later."""

    def delete() -> None:
        try:
            default_storage.delete(name)
        except StorageUnavailable:
            job_enqueue(DELETE_JOB, file=name)

    transaction.on_commit(delete, robust=True)


@job(DELETE_JOB, lane=Lane.PERIODIC)
def delete_file(job: Job) -> None:
    default_storage.delete(job.arguments["file"])

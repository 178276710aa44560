from functools import partial

from brainhub.custody.exports import JOB, export_build, export_fail
from brainhub.custody.models import Export
from brainhub.events.models import Job
from brainhub.events.queue import job, job_progress


def _export_of(job: Job) -> Export:
    """Its row may be gone by now, and its file still there."""
    assert job.subject
    return Export(id=job.subject, tenant_id=job.tenant_id)


@job(JOB, on_failure=lambda job: export_fail(export=_export_of(job)))
def export(job: Job) -> None:
    export_build(export=_export_of(job), progress=partial(job_progress, job))

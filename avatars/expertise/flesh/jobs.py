"""Reads an uploaded sheet, and trains on it before the job is done."""

from typing import Any, cast
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from avatars.expertise.flesh.services.common import WRITERS
from avatars.expertise.flesh.services.uploads import UPLOAD_JOB, upload_read
from avatars.expertise.models import Upload
from avatars.expertise.training.services import training_run
from brainhub.events.models import Job
from brainhub.events.queue import job, job_progress
from brainhub.tenants.actors import Actor
from brainhub.tenants.models import User


def _give_up(job: Job) -> None:
    unread = Upload.objects.filter(pk=cast(UUID, job.subject), status=Upload.Status.QUEUED)
    unread.update(status=Upload.Status.FAILED, content=b"", report={"error": job.error})


@job(UPLOAD_JOB, on_failure=_give_up)
def upload_run(job: Job) -> dict[str, Any]:
    if not (upload := Upload.objects.filter(pk=cast(UUID, job.subject)).first()):
        raise ValidationError(_("The avatar has been deleted."))
    user_id = User.objects.filter(pk=job.arguments["user"]).values_list("pk", flat=True).first()
    actor = Actor(job.tenant_id, frozenset(WRITERS), user_id=user_id, key_id=job.key_id)
    options = {name: job.arguments[name] for name in ("outcomes", "author", "again")}
    report = upload_read(actor=actor, upload=upload, progress=lambda done: job_progress(job, done / 2), **options)
    training = training_run(avatar=upload.avatar, progress=lambda done: job_progress(job, 0.5 + done / 2))
    return {"upload": upload.pk, **report, "training": training and training.number}

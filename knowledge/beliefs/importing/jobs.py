"""Importing claims and verifying facts are jobs. Their words wait in a stored file, which goes when the job ends."""

import json
from collections.abc import Sequence
from typing import Any, cast
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from brainhub.brain.domains import domain_for
from brainhub.brain.models import Domain
from brainhub.events.models import Job
from brainhub.events.queue import job, job_enqueue, job_progress
from brainhub.formats.decoding import clean
from brainhub.formats.sheets import MAX_BYTES
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.models import User
from brainhub.web.sheets import SHEET_ERRORS
from knowledge.beliefs.importing.sheets import read_claims
from knowledge.beliefs.importing.statements import statements_add
from knowledge.beliefs.services.verifying import JUDGES, facts_verify

IMPORT_JOB = "claims.import"
VERIFY_JOB = "beliefs.verify"
READ = 0.2  # The share of an import that reading its file is.


def import_start(*, actor: Actor, domain: str, file: File) -> Job:
    actor.require_tenant_wide(*JUDGES)
    if file.size > MAX_BYTES:
        raise ValidationError({"file": SHEET_ERRORS["too_large"] % {"megabytes": MAX_BYTES // 2**20}})
    return _start(IMPORT_JOB, actor, domain, file, filename=clean(file.name or "")[-200:])


def verify_start(*, actor: Actor, domain: str, facts: Sequence[tuple[str, str]]) -> Job:
    actor.require_tenant_wide(*JUDGES)
    return _start(VERIFY_JOB, actor, domain, ContentFile(json.dumps(facts).encode()))


def import_list(*, actor: Actor) -> QuerySet[Job]:
    actor.require_tenant_wide(*JUDGES)
    return Job.objects.filter(kind=IMPORT_JOB).order_by("-created_at")


def _start(kind: str, actor: Actor, path: str, file: File, **arguments: str) -> Job:
    domain = domain_for(path)
    stored = default_storage.save(f"{actor.tenant_id}/imports/{uuid4()}", file)
    return job_enqueue(kind, subject=domain.pk, actor=actor, file=stored, user=actor.user_id, **arguments)


def _stored(job: Job) -> bytes:
    try:
        with default_storage.open(job.arguments["file"]) as file:
            return file.read()
    except FileNotFoundError as error:
        raise ValidationError(_("The stored file is missing. Import it again.")) from error


def _discard(job: Job) -> None:
    default_storage.delete(job.arguments["file"])


def _starter(job: Job) -> Actor:
    user_id = User.objects.filter(pk=job.arguments["user"]).values_list("pk", flat=True).first()
    return Actor(job.tenant_id, frozenset({Ability.TEACH}), user_id=user_id, key_id=job.key_id)


@job(IMPORT_JOB, on_failure=_discard)
def import_run(job: Job) -> dict[str, Any]:
    domain = Domain.objects.get(pk=cast(UUID, job.subject))
    reading = read_claims(_stored(job), job.arguments["filename"])
    if not reading.statements:
        causes = [_("Row %(row)d: %(message)s") % problem for problem in reading.problems[:3]]
        raise ValidationError(" ".join([_("This file holds no claim that can be read."), *causes]))
    job_progress(job, READ)
    counts = statements_add(
        actor=_starter(job),
        domain=domain,
        statements=reading.statements,
        wait=True,
        progress=lambda share: job_progress(job, READ + (1 - READ) * share),
    )
    _discard(job)
    report = {"skipped": reading.skipped, "problems": reading.problems, "notes": reading.notes}
    return {"domain": domain.path, **counts, **report}


@job(VERIFY_JOB, on_failure=_discard)
def verify_run(job: Job) -> dict[str, Any]:
    domain = Domain.objects.get(pk=cast(UUID, job.subject))
    count = facts_verify(actor=_starter(job), domain=domain, facts=json.loads(_stored(job)), wait=True)
    _discard(job)
    return {"domain": domain.path, "verified": count}

"""A sheet of cases waits in its upload until a job reads it. All its rows are added together, or none."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from avatars.expertise.changes import expertise_lock, expertise_save
from avatars.expertise.flesh.kinds import values_in
from avatars.expertise.flesh.limits import MAX_MEGABYTES, MAX_NAME
from avatars.expertise.flesh.report import FILE_ERRORS, empty_report, report_of
from avatars.expertise.flesh.services.common import WRITERS, change_finish, lexicon_of, short_text, terms_extend
from avatars.expertise.flesh.sheets.reading import CaseRow, Workbook, read_workbook
from avatars.expertise.flesh.stored import cases_insert, readable, stored_names, stored_values, unit_pin
from avatars.expertise.models import Case, Expertise, Upload
from avatars.expertise.selectors import BATCH, cases_learned, expert_name
from avatars.expertise.vocabulary import Term, Vocabulary
from avatars.profiles.models import Avatar
from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue
from brainhub.formats.decoding import clean
from brainhub.formats.sheets import SheetError
from brainhub.tenants.actors import Actor
from brainhub.tenants.journal import emit

UPLOAD_JOB = "expertise.cases"


@transaction.atomic
def cases_upload(
    *, actor: Actor, avatar: Avatar, file: File, outcomes: Sequence[str] = (), author: str = "", again: bool = False
) -> Job:
    """`outcomes` names columns, `author` is for rows that name none, and `again` adds a file that is there already."""
    actor.require(*WRITERS)
    if file.size > MAX_MEGABYTES * 2**20:
        raise ValidationError({"file": FILE_ERRORS["too_large"] % {"megabytes": MAX_MEGABYTES}})
    content = file.read()
    filename, digest = clean(file.name or "")[-MAX_NAME:], hashlib.sha256(content).hexdigest()
    upload = Upload.objects.create(avatar=avatar, filename=filename, digest=digest, content=content)
    options = {"outcomes": [name for name in map(short_text, outcomes) if name], "author": short_text(author)}
    return job_enqueue(UPLOAD_JOB, subject=upload.pk, actor=actor, user=actor.user_id, again=again, **options)


def upload_read(
    *,
    actor: Actor,
    upload: Upload,
    outcomes: Sequence[str],
    author: str,
    again: bool,
    progress: Callable[[float], None],
) -> dict[str, Any]:
    """Gives the report. Harmless to repeat."""
    with transaction.atomic():
        expertise = expertise_lock(upload.avatar)
        upload.refresh_from_db()
        if upload.status != Upload.Status.QUEUED:
            return upload.report
        active = Case.objects.filter(avatar=upload.avatar, status=Case.Status.ACTIVE)
        if not again and active.filter(upload__digest=upload.digest).exists():
            note = _("This very file has been read before, so nothing was added. Undo that upload to read it anew.")
            upload.report = empty_report(note) | {"repeated": True}
        else:
            upload.report = _cases_store(expertise, upload, outcomes, author, progress) | {"repeated": False}
            expertise_save(expertise)
            emit("case.added", subject=upload.avatar, actor=actor, name=upload.avatar.name)
        upload.status, upload.content = Upload.Status.DONE, b""
        upload.save()
    return upload.report


def _cases_store(
    expertise: Expertise, upload: Upload, outcomes: Sequence[str], author: str, progress: Callable[[float], None]
) -> dict[str, Any]:
    lexicon = lexicon_of(expertise)
    try:
        book = read_workbook(bytes(upload.content), lexicon, outcomes)
    except SheetError as error:
        raise ValidationError(FILE_ERRORS[error.code] % error.params, code=error.code) from error
    report = report_of(book, lexicon)
    if not len(book):
        causes = [_("Row %(row)d: %(message)s") % problem for problem in report["problems"][:5]]
        raise ValidationError(" ".join([_("The file holds no case that could be read."), *causes]))
    terms_extend(expertise, lexicon, book.terms)
    known = _fingerprints(Case.objects.filter(avatar=upload.avatar, status=Case.Status.ACTIVE))
    rows, done, familiar = book.cases(), 0, 0
    while batch := list(islice(rows, BATCH)):
        cases_insert(upload, [_case(upload, book, row, author) for row in batch])
        familiar += sum(_fingerprint(row.findings | row.outcomes) in known for row in batch) if known else 0
        done += len(batch)
        progress(done / len(book))
    report["notes"] += _cautions(expertise, upload, added=done, familiar=familiar)
    return report


def _case(upload: Upload, book: Workbook, row: CaseRow, author: str) -> dict[str, Any]:
    place = ":".join(filter(None, [upload.filename, row.sheet if len(book.grids) > 1 else "", str(row.row)]))
    labels = {"author": row.author or author, "reference": row.reference or place[-MAX_NAME:]}
    return {"findings": row.findings, "outcomes": row.outcomes, **labels}


def _fingerprint(values: Mapping[str, Any]) -> int:
    return hash(
        frozenset((name, frozenset(each) if isinstance(each, list | tuple) else each) for name, each in values.items())
    )


def _fingerprints(cases: QuerySet[Case]) -> set[int]:
    found, last = set(), 0
    while rows := list(cases.filter(pk__gt=last).order_by("pk").values_list("pk", "findings", "outcomes")[:BATCH]):
        found |= {_fingerprint(findings | outcomes) for _pk, findings, outcomes in rows}
        last = rows[-1][0]
    return found


def _cautions(expertise: Expertise, upload: Upload, *, added: int, familiar: int) -> list[str]:
    notes = []
    if familiar:
        message = ngettext(
            "%(count)d row equals a case that was there already, and was added too.",
            "%(count)d rows equal cases that were there already, and were added too.",
            familiar,
        )
        notes.append(message % {"count": familiar})
    if others := added - cases_learned(expertise).filter(upload=upload).count():
        message = ngettext(
            "%(count)d case is by somebody other than %(expert)s. It is kept, but not learned from.",
            "%(count)d cases are by somebody other than %(expert)s. They are kept, but not learned from.",
            others,
        )
        notes.append(message % {"count": others, "expert": expert_name(expertise)})
    return notes


@transaction.atomic
def upload_undo(*, actor: Actor, upload: Upload) -> Upload:
    """Sets its cases aside. The terms and values that no other case has leave with them, unless they were edited."""
    actor.require(*WRITERS)
    expertise = expertise_lock(upload.avatar)
    upload.refresh_from_db(fields=["status", "report"])
    if upload.status == Upload.Status.QUEUED:
        raise ValidationError(_("This file is still being read. Undo it when that is done."))
    if upload.cases.exclude(status=Case.Status.SET_ASIDE).update(status=Case.Status.SET_ASIDE):
        brought, used = {*upload.report["findings"], *upload.report["outcomes"]}, stored_names(upload.avatar)
        terms = (
            _trimmed(upload.avatar, term, used=term.name in used) if term.name in brought and not term.edited else term
            for term in Vocabulary.from_json(expertise.terms)
        )
        expertise.terms = Vocabulary(filter(None, terms)).to_json()
        change_finish("case.changed", actor=actor, expertise=expertise)
    return upload


def _trimmed(avatar: Avatar, term: Term, *, used: bool) -> Term | None:
    if not used:
        if term.unit:
            unit_pin(avatar, term)
        return None
    kept = set(values_in(readable(term, stored_values(avatar, term.name)))) if term.values else set()
    return replace(term, values=tuple(value for value in term.values if value in kept))

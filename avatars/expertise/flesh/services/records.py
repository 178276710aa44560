"""Prose records become drafts, which count for nothing until the expert has reviewed them."""

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _

from avatars.expertise.flesh.limits import MAX_RECORD_CHARACTERS, MAX_RECORD_MEGABYTES, MAX_RECORDS
from avatars.expertise.flesh.report import FILE_ERRORS
from avatars.expertise.flesh.services.common import WRITERS, short_text
from avatars.expertise.flesh.stored import cases_kept
from avatars.expertise.models import Case
from avatars.expertise.reading import Reader, split_records
from avatars.expertise.selectors import expertise_of, skeleton_get
from avatars.profiles.models import Avatar
from brainhub.formats.decoding import clean
from brainhub.tenants.actors import Actor
from brainhub.tenants.journal import emit
from knowledge.library.readers import Unreadable, read_file


def records_add(
    *, actor: Actor, avatar: Avatar, text: str = "", file: File | None = None, author: str = ""
) -> tuple[list[Case], int]:
    """Gives the new drafts, and how many records were left out because the avatar has them already."""
    actor.require(*WRITERS)
    texts, author = [clean(text), _text_of(file) if file else ""], short_text(author)
    if sum(map(len, texts)) > MAX_RECORD_CHARACTERS:
        raise ValidationError(_("Give up to %(limit)d characters at a time.") % {"limit": MAX_RECORD_CHARACTERS})
    if not (records := [record for each in texts for record in split_records(each)]):
        raise ValidationError(_("Paste some records, or choose a file."))
    if len(records) > MAX_RECORDS:
        raise ValidationError(_("Give up to %(limit)d records at a time.") % {"limit": MAX_RECORDS})

    known = set(cases_kept(avatar).filter(record__in=records).values_list("record", flat=True))
    reader, drafts = Reader(skeleton_get(expertise_of(avatar)).vocabulary), []
    for record in (record for record in records if record not in known):
        reading = reader.read_record(record)
        draft = Case(avatar=avatar, status=Case.Status.DRAFT, origin=Case.Origin.RECORD, record=record, author=author)
        draft.findings, draft.outcomes = (
            {name: value for name, value in side.items() if value is not None}
            for side in (reading.findings, reading.outcomes)
        )
        drafts.append(draft)
    if drafts:
        # Nothing that a model learns from has changed, so none is trained.
        with transaction.atomic():
            Case.objects.bulk_create(drafts)
            emit("case.added", subject=avatar, actor=actor, name=avatar.name)
    return drafts, len(records) - len(drafts)


def _text_of(file: File) -> str:
    if file.size > MAX_RECORD_MEGABYTES * 2**20:
        raise ValidationError({"file": FILE_ERRORS["too_large"] % {"megabytes": MAX_RECORD_MEGABYTES}})
    try:
        return read_file(file.name or "", file.read()).text
    except Unreadable as error:
        raise ValidationError({"file": error.message}) from error

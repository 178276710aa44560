"""Writing notes. Whoever changes one names the version that they read."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException

from avatars.chat.selectors import REVIEWERS
from avatars.profiles.models import Avatar
from avatars.teams.models import Goal, Note
from avatars.teams.workspace.keys import question_key
from brainhub.tenants.actors import Ability, Actor

MAX_TITLE = 4000
MAX_TEXT = 50_000
MAX_BRIEFINGS = 100


class Stale(APIException):
    status_code = 409
    default_code = "conflict"


def note_list(*, actor: Actor, avatar: Avatar) -> QuerySet[Note]:
    actor.require(*REVIEWERS)
    return Note.objects.filter(avatar=avatar).select_related("member")


def members_of(avatar: Avatar) -> QuerySet[Avatar]:
    """Those who may have a private area in its workspace: itself, and a team's members."""
    return (Avatar.objects.filter(pk=avatar.pk) | Avatar.objects.filter(seats__team=avatar.pk)).distinct()


def note_create(*, actor: Actor, avatar: Avatar, area: str, title: str, text: str, member: UUID | None = None) -> Note:
    _require(actor, area)
    _check(area, title, text)
    if area == Note.Area.READ_ONLY and Note.objects.filter(avatar=avatar, area=area).count() >= MAX_BRIEFINGS:
        raise ValidationError(_("A briefing has up to %(count)d notes.") % {"count": MAX_BRIEFINGS})
    owner = members_of(avatar).filter(pk=member or avatar.pk).first() if area == Note.Area.PRIVATE else None
    if not owner and (member or area == Note.Area.PRIVATE):
        raise ValidationError({"member": _("Only a private note has a member, who must be in this team.")})
    return Note.objects.create(avatar=avatar, area=area, member=owner, title=title, key=question_key(title), text=text)


@transaction.atomic
def note_update(*, actor: Actor, note: Note, version: int, title: str | None = None, text: str | None = None) -> Note:
    note = _locked(actor, note, version)
    if text is not None and text != note.text:
        note.text, note.citations = text, []  # The quotations no longer vouch for these words.
    note.title = note.title if title is None else title
    _check(note.area, note.title, note.text)
    note.key, note.version = question_key(note.title), version + 1
    note.save()
    return note


@transaction.atomic
def note_delete(*, actor: Actor, note: Note, version: int) -> None:
    _locked(actor, note, version).delete()


def answer_keep(
    *,
    goal: Goal,
    question: str,
    text: str,
    member_id: UUID | None = None,
    citations: Sequence[dict[str, Any]] = (),
    grounds: dict[str, Any] | None = None,
) -> None:
    """Replaces an earlier goal's answer to the question, unless a person has edited that."""
    shared = goal.avatar.is_team and goal.avatar.team.shares_context
    place = {"avatar": goal.avatar, "key": question_key(question)}
    Note.objects.filter(goal__isnull=False, version=1, **place).exclude(area=Note.Area.OUTPUT).delete()
    Note.objects.create(
        area=Note.Area.SHARED if shared else Note.Area.PRIVATE,
        member_id=None if shared else member_id or goal.avatar_id,
        goal=goal,
        title=question,
        text=text,
        citations=list(citations),
        grounds=grounds or {},
        **place,
    )


def output_keep(goal: Goal) -> None:
    Note.objects.create(
        avatar_id=goal.avatar_id,
        area=Note.Area.OUTPUT,
        goal=goal,
        title=goal.text,
        key=question_key(goal.text),
        text=goal.result["text"],
        citations=goal.result["citations"],
    )


def _require(actor: Actor, area: str) -> None:
    actor.require(Ability.BUILD if area == Note.Area.READ_ONLY else Ability.TEACH)


def _check(area: str, title: str, text: str) -> None:
    if area == Note.Area.OUTPUT:
        raise ValidationError({"area": _("Only goals write to the output area.")})
    for name, value, limit in (("title", title, MAX_TITLE), ("text", text, MAX_TEXT)):
        if not 0 < len(value.strip()) <= limit:
            raise ValidationError({name: _("Write from 1 to %(count)d characters.") % {"count": limit}})


def _locked(actor: Actor, note: Note, version: int) -> Note:
    _require(actor, note.area)
    note = get_object_or_404(Note.objects.select_for_update(), pk=note.pk)
    if note.version != version:
        advice = _("Someone has changed this note, which is now at version %(version)d. Read it again first.")
        raise Stale(advice % {"version": note.version})
    return note

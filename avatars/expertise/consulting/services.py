"""Consulting on given findings, and the expert's word on a consultation."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from avatars.expertise.changes import expertise_lock
from avatars.expertise.consulting.advice import Advice, advise
from avatars.expertise.flesh.services import case_add
from avatars.expertise.models import Case, Consultation
from avatars.expertise.practice import Practice, practice_of
from avatars.expertise.signals import consultation_decided
from avatars.expertise.vocabulary import Findings, Role, Unreadable, Value
from avatars.expertise.wording import unreadable_text
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS
from brainhub.brain.models import Experience
from brainhub.language.text import normalize
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.end_users import end_user_for
from brainhub.tenants.journal import emit
from brainhub.tenants.models import EndUser

MAX_FINDINGS = 5000
MAX_NOTE = 4000
UNDECIDED = (Consultation.Status.HELD, Consultation.Status.GIVEN)


@dataclass(frozen=True, slots=True)
class Consulted:
    advice: Advice
    ignored: list[str]  # Names, and values, that no rule or case speaks of.
    for_user: bool  # An end user will see it, so what needs sign-off is left out.
    record: Consultation | None


def consult(
    *, actor: Actor, avatar: Avatar, findings: Mapping[str, Any], user: str | None = None, finish: bool = False
) -> Consulted:
    """An insider who names no `user` is trying the avatar out, and nothing is recorded or held back."""
    actor.require(Ability.CHAT, *INSIDERS)
    if not (practice := practice_of(avatar)):
        raise ValidationError(_("This avatar has no rules or cases to consult with yet."))
    for_user, record = bool(user) or not actor.can(*INSIDERS), None
    read, ignored, faults = _findings_read(practice, findings, for_user=for_user)
    advice = advise(practice, read, finish=finish)
    if faults and not advice.alarm:  # No slip in another finding may hide a red flag.
        raise ValidationError({"findings": faults})
    if for_user and advice.is_final:
        with transaction.atomic():
            end_user = end_user_for(actor=actor, name=user)
            record = consultation_record(actor=actor, avatar=avatar, advice=advice, end_user=end_user)
    return Consulted(advice, ignored, for_user, record)


def _findings_read(
    practice: Practice, given: Mapping[str, Any], *, for_user: bool
) -> tuple[Findings, list[str], list[str]]:
    """The findings in the vocabulary's terms, the names of those that it has no use for, and what is wrong."""
    findings: dict[str, Value | None] = {}
    ignored, faults = [], []
    for name, value in given.items():
        term = practice.vocabulary.get(name)
        if not term or (for_user and term.role == Role.OUTCOME):
            ignored.append(name)
            continue
        try:
            findings[term.name] = practice.reader.value(term, value)
        except Unreadable as error:
            # A kind that was only guessed from a few cases is no ground for a refusal.
            stated = term.edited or term.unit or normalize(term.name) in practice.skeleton.rules.inputs
            if stated or isinstance(value, dict | list):
                faults.append(unreadable_text(error))
            findings[term.name] = None
            ignored.append(name)
    return findings, ignored, faults


def consultation_record(
    *, actor: Actor, avatar: Avatar, advice: Advice, end_user: EndUser, experience: Experience | None = None
) -> Consultation:
    consultation = Consultation.objects.create(
        avatar=avatar,
        end_user=end_user,
        experience=experience,
        key_id=actor.key_id,
        status=Consultation.Status.HELD if advice.held else Consultation.Status.GIVEN,
        findings={name: value for name, value in advice.findings.items() if value is not None},
        outcomes=advice.outcomes,
        held=advice.held,
    )
    if advice.held:
        emit("consultation.held", subject=consultation, actor=actor, name=avatar.name)
    return consultation


@transaction.atomic
def consultation_confirm(
    *,
    actor: Actor,
    consultation: Consultation,
    outcomes: Mapping[str, Any] | None = None,
    note: str = "",
    learn: bool = True,
) -> Consultation:
    """Signs it off, as it is or with other `outcomes`. With `learn`, it becomes one of the expert's own cases."""
    consultation = _undecided(actor, consultation)
    before = consultation.outcomes
    consultation.outcomes = _corrected(consultation, outcomes or {})
    if learn and consultation.findings:
        consultation.case = case_add(
            actor=actor,
            avatar=consultation.avatar,
            findings={name: value for name, value in consultation.findings.items() if name not in before},
            outcomes=consultation.outcomes,
            origin=Case.Origin.CONSULTATION,
            end_user=consultation.end_user,
        )
    is_news = bool(consultation.held or note) or consultation.outcomes != before
    return _decide(actor, consultation, Consultation.Status.CONFIRMED, note, is_news=is_news)


@transaction.atomic
def consultation_reject(*, actor: Actor, consultation: Consultation, note: str = "") -> Consultation:
    """What was held is never shown, and the user is told not to rely on the rest."""
    return _decide(actor, _undecided(actor, consultation), Consultation.Status.REJECTED, note, is_news=True)


def _undecided(actor: Actor, consultation: Consultation) -> Consultation:
    actor.require(Ability.TEACH)
    expertise_lock(consultation.avatar)  # First, as adding a case takes it too.
    locked = Consultation.objects.select_for_update().get(pk=consultation.pk)
    if locked.status not in UNDECIDED:
        raise ValidationError(_("This consultation has been decided already."))
    return locked


def _corrected(consultation: Consultation, given: Mapping[str, Any]) -> dict[str, Any]:
    practice = practice_of(consultation.avatar)
    outcomes = dict(consultation.outcomes)
    for name, value in given.items():
        term = practice and practice.vocabulary.get(name)
        if not practice or not term or term not in practice.vocabulary.outcomes:
            raise ValidationError({"outcomes": _("“%(name)s” is not an outcome of this avatar.") % {"name": name[:80]}})
        try:
            read = term.read(value)
        except Unreadable as error:
            raise ValidationError({"outcomes": unreadable_text(error)}) from None
        outcomes[term.name] = list(read) if isinstance(read, tuple) else read
    if not (kept := {name: value for name, value in outcomes.items() if value is not None}):
        raise ValidationError({"outcomes": _("Give at least one outcome, or reject the consultation.")})
    return kept


def _decide(actor: Actor, consultation: Consultation, status: str, note: str, *, is_news: bool) -> Consultation:
    consultation.status, consultation.note, consultation.decided_at = status, note, timezone.now()
    consultation.save()
    emit(f"consultation.{status}", subject=consultation, actor=actor, name=consultation.avatar.name)
    if is_news:
        consultation_decided.send(Consultation, consultation=consultation)
    return consultation

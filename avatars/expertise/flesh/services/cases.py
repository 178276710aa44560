"""Single cases: added, edited, set aside and brought back."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from avatars.expertise.changes import expertise_lock
from avatars.expertise.flesh.kinds import read_value, values_in
from avatars.expertise.flesh.lexicon import Lexicon
from avatars.expertise.flesh.limits import MAX_TERMS
from avatars.expertise.flesh.messages import misfit
from avatars.expertise.flesh.services.common import WRITERS, change_finish, lexicon_of, short_text, terms_extend
from avatars.expertise.models import Case, Consultation, Expertise
from avatars.expertise.vocabulary import DIAGNOSES, Kind, Role, Term, Unreadable, Value, fold
from avatars.profiles.models import Avatar
from brainhub.formats.decoding import clean
from brainhub.language.quantities import split_unit
from brainhub.tenants.actors import Actor
from brainhub.tenants.models import EndUser

Given = Mapping[str, Any]  # By any name of a term, as typed or as JSON has it.


@transaction.atomic
def case_add(
    *,
    actor: Actor,
    avatar: Avatar,
    findings: Given,
    outcomes: Given,
    author: str = "",
    origin: str = Case.Origin.FORM,
    end_user: EndUser | None = None,
    reference: str = "",
) -> Case:
    """New names and values join the vocabulary."""
    actor.require(*WRITERS)
    expertise = expertise_lock(avatar)
    case = Case(avatar=avatar, origin=origin, end_user=end_user)
    case.author, case.reference = short_text(author), short_text(reference)
    case.findings, case.outcomes = _admit(expertise, findings, outcomes)
    case.save()
    change_finish("case.added", actor=actor, expertise=expertise)
    return case


@transaction.atomic
def case_edit(
    *,
    actor: Actor,
    case: Case,
    findings: Given | None = None,
    outcomes: Given | None = None,
    author: str | None = None,
    reference: str | None = None,
) -> Case:
    """Gives the case that is now in use: a draft itself, and otherwise a new one in this one's place."""
    actor.require(*WRITERS)
    expertise = expertise_lock(case.avatar)
    case = Case.objects.get(pk=case.pk)
    if case.status == Case.Status.SET_ASIDE:
        raise ValidationError(_("This case has been set aside, or replaced by an edit. Bring it back to edit it."))
    earlier, reviewed = case.pk, case.status == Case.Status.DRAFT
    case.findings, case.outcomes = _admit(
        expertise, case.findings if findings is None else findings, case.outcomes if outcomes is None else outcomes
    )
    case.author = short_text(case.author if author is None else author)
    case.reference = short_text(case.reference if reference is None else reference)
    if not reviewed:
        Case.objects.filter(pk=earlier).update(status=Case.Status.SET_ASIDE)
        case.pk, case._state.adding = None, True
    case.status = Case.Status.ACTIVE
    case.save()
    Consultation.objects.filter(case=earlier).update(case=case)
    change_finish("case.added" if reviewed else "case.changed", actor=actor, expertise=expertise)
    return case


@transaction.atomic
def case_set_aside(*, actor: Actor, case: Case) -> Case:
    actor.require(*WRITERS)
    expertise = expertise_lock(case.avatar)
    if Case.objects.filter(pk=case.pk).exclude(status=Case.Status.SET_ASIDE).update(status=Case.Status.SET_ASIDE):
        change_finish("case.changed", actor=actor, expertise=expertise)
    return Case.objects.get(pk=case.pk)


@transaction.atomic
def case_bring_back(*, actor: Actor, case: Case) -> Case:
    """A written record that lacks an outcome goes back into review."""
    actor.require(*WRITERS)
    expertise = expertise_lock(case.avatar)
    case = Case.objects.get(pk=case.pk)
    if case.status == Case.Status.SET_ASIDE:
        if case.outcomes:
            _admit(expertise, case.findings, case.outcomes)  # Its terms may have left the vocabulary with it.
        case.status = Case.Status.ACTIVE if case.outcomes else Case.Status.DRAFT
        case.save(update_fields=["status"])
        change_finish("case.changed", actor=actor, expertise=expertise)
    return case


@transaction.atomic
def authors_choose(*, actor: Actor, avatar: Avatar, expert: str | None = None, pooled: bool | None = None) -> Expertise:
    """Whose cases the avatar learns from."""
    actor.require(*WRITERS)
    expertise = expertise_lock(avatar)
    expertise.expert = expertise.expert if expert is None else short_text(expert)
    expertise.pooled = expertise.pooled if pooled is None else pooled
    change_finish("case.changed", actor=actor, expertise=expertise)
    return expertise


def _admit(expertise: Expertise, findings: Given, outcomes: Given) -> tuple[dict[str, Any], dict[str, Any]]:
    """The values as they are stored. The vocabulary gains what they bring."""
    if len(findings) + len(outcomes) > MAX_TERMS:
        raise ValidationError(_("An avatar can have at most %(limit)d findings and outcomes.") % {"limit": MAX_TERMS})
    lexicon, errors = lexicon_of(expertise), []
    read: dict[str, tuple[Term, Value]] = {}
    for side in (findings, outcomes):
        for name, given in side.items():
            try:
                term, value = _read(lexicon, short_text(name), _storable(given), outcome=side is outcomes)
            except Unreadable as error:
                errors.append(misfit(error.term, error.value))
                continue
            if value is not None and read.setdefault(fold(term.name), (term, value))[1] != value:
                errors.append(_("“%(name)s” is given twice, with different values.") % {"name": term.name})
    concluded = {term.name: value for term, value in read.values() if term.role == Role.OUTCOME}
    if not concluded and not errors:
        errors.append(_("A case needs a conclusion, or another outcome."))
    if errors:
        raise ValidationError(errors)
    terms_extend(expertise, lexicon, [term.with_values(values_in([value])) for term, value in read.values()])
    return {term.name: value for term, value in read.values() if term.name not in concluded}, concluded


def _read(lexicon: Lexicon, name: str, given: Any, *, outcome: bool) -> tuple[Term, Value | None]:
    if not fold(name):
        raise ValidationError(_("Every finding needs a name."))
    bare, unit = split_unit(name)
    if unit and not lexicon.find(name) and not isinstance(given, bool) and f"{given}".replace(".", "", 1).isdecimal():
        name, given = bare, f"{given} {unit}"
    known = lexicon.find(name)
    # A term that the expert has made a finding stays one.
    outcome = (outcome or (not known and fold(name) in DIAGNOSES)) and not (known and known.edited)
    term = lexicon.term_for(known.name if known else name, _cells(given), outcome=outcome)
    if known and known.kind == Kind.NUMBER and term.kind != Kind.NUMBER:
        term = known  # One word is too little to overrule the rules.
    if isinstance(given, list | tuple) and not (known and known.values) and term.kind == Kind.CHOICE:
        term = term if term.edited else Term(term.name, Kind.SET, term.role, held=term.held)
    return term, read_value(term, given)


def _cells(given: Any) -> Counter[str]:
    if isinstance(given, bool):
        return Counter(["yes" if given else "no"])
    if isinstance(given, list | tuple):
        return Counter(["; ".join(map(str, given))])
    return Counter([f"{given}".strip()] if isinstance(given, str | int | float) else [])


def _storable(given: Any) -> Any:
    if isinstance(given, list | tuple):
        return [clean(each) if isinstance(each, str) else each for each in given]
    return clean(given) if isinstance(given, str) else given

"""The expert's edits of findings and outcomes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from avatars.expertise.changes import expertise_lock
from avatars.expertise.flesh.kinds import values_in
from avatars.expertise.flesh.messages import excerpt
from avatars.expertise.flesh.services.common import WRITERS, change_finish, lexicon_of, short_text, vocabulary_set
from avatars.expertise.flesh.stored import Stored, readable, stored_values, unit_pin
from avatars.expertise.models import Expertise
from avatars.expertise.selectors import skeleton_get
from avatars.expertise.vocabulary import Kind, Role, Term, Vocabulary, fold
from avatars.profiles.models import Avatar
from brainhub.formats.decoding import clean
from brainhub.rules.syntax import checks
from brainhub.tenants.actors import Actor


@transaction.atomic
def term_edit(
    *,
    actor: Actor,
    avatar: Avatar,
    name: str,
    position: int | None = None,
    convert: bool = True,
    confirm: bool = False,
    **changes: Any,
) -> Term:
    """Changes any of kind, role, unit, values, synonyms, value_synonyms, question and held.

    `position` is an outcome's place among the outcomes, from 1. Stored numbers follow a new unit, unless `convert` is
    off because they were in it all along. A change that costs the cases values, or the rules their sense, needs
    `confirm`.
    """
    actor.require(*WRITERS)
    expertise = expertise_lock(avatar)
    lexicon = lexicon_of(expertise)
    if not (before := lexicon.whole.get(name)):
        raise Http404
    own = lexicon.stored.named(before.name)
    term = _changed(replace(before, values=own.values if own else ()), changes)
    for synonym in term.synonyms:
        if (other := lexicon.stored.named(synonym)) and other.name != term.name:
            parts = {"synonym": synonym, "name": other.name}
            raise ValidationError({"synonyms": _("“%(synonym)s” already stands for “%(name)s”.") % parts})

    if convert and before.unit and term.unit != before.unit and (term.unit or term.kind != Kind.NUMBER):
        unit_pin(avatar, before)
    stored = stored_values(avatar, term.name)
    if not confirm and (costs := [*_losses(before, term, stored), *_shifts(expertise, before, term, convert)]):
        raise ValidationError({"confirm": [*costs, _("Confirm to change it all the same.")]})
    term = term.with_values(values_in(readable(term, stored)))

    vocabulary = lexicon.with_terms([term])
    if position is not None and term.role == Role.OUTCOME:
        vocabulary = _moved(vocabulary, lexicon.whole, term, position)
    vocabulary_set(expertise, vocabulary)
    change_finish("finding.edited", actor=actor, expertise=expertise)
    return term


def _changed(term: Term, changes: Mapping[str, Any]) -> Term:
    readers: dict[str, Any] = {
        "kind": Kind,
        "role": Role,
        "unit": short_text,
        "values": _words,
        "synonyms": _words,
        "value_synonyms": lambda given: {short_text(value): _words(others) for value, others in given.items()},
        "question": lambda given: clean(given).strip(),
        "held": bool,
    }
    read = {field: readers[field](given) for field, given in changes.items()}
    if read.get("kind", term.kind) != term.kind and read.get("values", term.values) == term.values:
        read["values"] = ()  # The cases supply them again, in the new kind.
    term = replace(term, **read, edited=True, counted=False)
    term = replace(
        term, unit=term.unit if term.kind == Kind.NUMBER else "", held=term.held and term.role == Role.OUTCOME
    )
    if term.kind not in (Kind.CHOICE, Kind.SET):
        return replace(term, values=(), value_synonyms={})

    meanings: dict[str, str] = {}
    for value, others in term.value_synonyms.items():
        for word in (value, *others):
            if meanings.setdefault(fold(word), value) != value:
                parts = {"synonym": word, "name": meanings[fold(word)]}
                raise ValidationError({"value_synonyms": _("“%(synonym)s” already stands for “%(name)s”.") % parts})
    # A value that is made a synonym of another merges into it.
    values = _words(meanings.get(fold(value), value) for value in (*term.values, *term.value_synonyms) if value)
    return replace(term, values=values, value_synonyms={key: each for key, each in term.value_synonyms.items() if key})


def _words(given: Iterable[str]) -> tuple[str, ...]:
    words: dict[str, str] = {}
    for word in filter(None, map(short_text, given)):
        words.setdefault(fold(word), word)
    return tuple(words.values())


def _losses(before: Term, after: Term, stored: Stored) -> list[str]:
    def reads(term: Term, value: object) -> bool:
        return next(readable(term, [(value, 1)]), None) is not None

    lost = [(value, count) for value, count in stored if reads(before, value) and not reads(after, value)]
    if not (count := sum(count for _value, count in lost)):
        return []
    message = ngettext(
        "%(count)d case has a value that would no longer fit, and would count as unknown: %(values)s.",
        "%(count)d cases have values that would no longer fit, and would count as unknown: %(values)s.",
        count,
    )
    return [message % {"count": count, "values": ", ".join(excerpt(value) for value, _count in lost[:5])}]


def _shifts(expertise: Expertise, before: Term, after: Term, convert: bool) -> list[str]:
    if not (convert and before.unit and after.unit and before.unit != after.unit):
        return []
    if all(check.name != before.name for rule in skeleton_get(expertise).rules for check in checks(rule.condition)):
        return []
    message = _("The rules give numbers for “%(name)s” in %(before)s. Rewrite them in %(after)s afterwards.")
    return [message % {"name": before.name, "before": before.unit, "after": after.unit}]


def _moved(vocabulary: Vocabulary, whole: Vocabulary, term: Term, position: int) -> Vocabulary:
    implied = [replace(each, values=()) for each in whole.outcomes if not vocabulary.named(each.name)]
    outcomes = [each for each in (*vocabulary.outcomes, *implied) if each.name != term.name]
    outcomes.insert(max(position, 1) - 1, term)
    return Vocabulary([*(each for each in vocabulary if each.role != Role.OUTCOME), *outcomes])

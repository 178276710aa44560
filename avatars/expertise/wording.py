"""Findings and their values, in the reader's language."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from avatars.expertise.vocabulary import Findings, Kind, Term, Unreadable, Value, Vocabulary

MAX_OPTIONS = 12


def label(name: str) -> str:
    return name.replace("_", " ")


def listing(parts: Iterable[str]) -> str:
    return pgettext("between the parts of a list", ", ").join(parts)


def value_text(term: Term | None, value: Value | list[str] | None) -> str:
    if value is None:
        return pgettext("value of a finding", "unknown")
    if isinstance(value, bool):
        return pgettext("value of a finding", "yes") if value else pgettext("value of a finding", "no")
    if isinstance(value, int | float):
        return f"{value:.10g} {term.unit if term else ''}".strip()
    if isinstance(value, str):
        return value
    return listing(value) or pgettext("value of a finding", "none")


def finding_text(vocabulary: Vocabulary, name: str, value: Value | None) -> str:
    """As "cough", "no fever" or "temperature: 39 °C"."""
    if isinstance(value, bool):
        return label(name) if value else _("no %(finding)s") % {"finding": label(name)}
    return _("%(name)s: %(value)s") % {"name": label(name), "value": value_text(vocabulary.get(name), value)}


def findings_text(vocabulary: Vocabulary, findings: Findings) -> str:
    return listing(finding_text(vocabulary, name, value) for name, value in findings.items())


def question_for(term: Term) -> str:
    about = {"name": label(term.name), "unit": term.unit}
    if term.question:
        return term.question
    if term.kind == Kind.FLAG:
        return _("Does this apply: %(name)s?") % about
    if term.kind == Kind.NUMBER and term.unit:
        return _("What is the %(name)s, in %(unit)s?") % about
    if term.kind == Kind.NUMBER:
        return pgettext("asks for a number", "What is the %(name)s?") % about
    return _("How would you describe the %(name)s?") % about


def options_for(term: Term) -> list[str]:
    """The values that fit on buttons."""
    if term.kind == Kind.FLAG:
        return [value_text(term, True), value_text(term, False)]
    return list(term.values[:MAX_OPTIONS])


def unreadable_text(error: Unreadable) -> str:
    term = error.term
    wanted = {
        Kind.FLAG: _("“%(name)s” takes yes or no, and not “%(value)s”."),
        Kind.NUMBER: _("“%(name)s” takes a number, and not “%(value)s”."),
        Kind.CHOICE: _("“%(name)s” takes one value, and not “%(value)s”."),
        Kind.SET: _("“%(name)s” takes a list of values, and not “%(value)s”."),
    }
    name = f"{term.name} ({term.unit})" if term.unit else term.name
    return wanted[term.kind] % {"name": name, "value": str(error.value)[:80]}

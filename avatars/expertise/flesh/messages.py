"""The words for kinds and roles, and for a value that does not fit."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from avatars.expertise.flesh.limits import MAX_NAME
from avatars.expertise.vocabulary import Kind, Role, Term
from brainhub.formats.decoding import clean

KINDS = {
    Kind.FLAG: gettext_lazy("Yes or no"),
    Kind.NUMBER: gettext_lazy("Number"),
    Kind.CHOICE: gettext_lazy("One of several"),
    Kind.SET: gettext_lazy("Any of several"),
}
ROLES = {
    Role.FINDING: gettext_lazy("Finding"),
    Role.DERIVED: gettext_lazy("Intermediate conclusion"),
    Role.OUTCOME: gettext_lazy("Outcome"),
}


def excerpt(value: object) -> str:
    text = clean(str(value))
    return text if len(text) <= 60 else f"{text[:60]}…"


def misfit(term: Term, value: object) -> str:
    """Why a value cannot be one of this term."""
    parts = {"name": term.name, "value": excerpt(value), "unit": term.unit, "limit": MAX_NAME}
    if term.kind == Kind.FLAG:
        return _("“%(name)s” takes yes or no, not “%(value)s”.") % parts
    if term.kind == Kind.NUMBER and term.unit:
        return _("“%(name)s” takes a number in %(unit)s, not “%(value)s”.") % parts
    if term.kind == Kind.NUMBER:
        return _("“%(name)s” takes a number, not “%(value)s”.") % parts
    if term.kind == Kind.SET:
        return _("“%(name)s” takes values of up to %(limit)d characters each, not “%(value)s”.") % parts
    return _("“%(name)s” takes one value of up to %(limit)d characters, not “%(value)s”.") % parts

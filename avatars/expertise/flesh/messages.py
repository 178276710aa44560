"""The words for kinds and roles, and for a value that does not fit."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from avatars.expertise.flesh.limits import MAX_NAME
from avatars.expertise.vocabulary import Kind, Role, Term, Unreadable
from avatars.expertise.wording import unreadable_text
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
    if term.kind in (Kind.CHOICE, Kind.SET) and isinstance(value, str):
        parts = {"name": term.name, "value": excerpt(value), "limit": MAX_NAME}
        return _("“%(name)s” takes values of up to %(limit)d characters, and not “%(value)s”.") % parts
    return unreadable_text(Unreadable(term, excerpt(value)))

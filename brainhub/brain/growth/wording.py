"""Faults in the text of rules, in the reader's language."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from brainhub.rules import RuleError

MESSAGES = {
    "too_long": _("Rules can take up to %(limit)s characters."),
    "too_many": _("There can be up to %(limit)s rules."),
    "too_deep": _("Brackets can be nested up to %(limit)s deep."),
    "long_word": _("A name or value can take up to %(limit)s characters."),
    "bad_character": _("The character %(character)s cannot be used here."),
    "open_quote": _("This quotation mark is not closed on its line."),
    "empty_quote": _("There is nothing between these quotation marks."),
    "unexpected": _("Expected %(expected)s, but found “%(found)s”."),
    "incomplete": _("The rule stops too soon. Expected %(expected)s."),
    "bad_count": _("AT LEAST needs a whole number from 1 to %(limit)s, the number of its conditions."),
    "bare_prohibition": _("A prohibition names an outcome and a value, as in: THEN NOT treatment = aspirin"),
    "cycle": _("These conclusions depend on one another in a circle: %(names)s."),
}
KINDS = {
    "name": pgettext_lazy("part of a rule", "a name"),
    "value": pgettext_lazy("part of a rule", "a value"),
    "number": pgettext_lazy("part of a rule", "a number"),
    "comparison": pgettext_lazy("part of a rule", "a comparison"),
}


def rule_error(error: RuleError) -> ValidationError:
    return fault_at(error.line, error.column, rule_message(error), code=error.code)


def rule_message(error: RuleError) -> str:
    either = gettext("or")
    expected = f" {either} ".join(str(KINDS.get(kind, f"“{kind}”")) for kind in error.expected)
    return MESSAGES[error.code] % {**error.params, "expected": expected}


def fault_at(line: int, column: int, message: str, *, code: str) -> ValidationError:
    """Its `params` hold the line and the column, for an editor to mark."""
    params = {"line": line, "column": column, "message": message}
    return ValidationError(_("Line %(line)d, column %(column)d: %(message)s"), code=code, params=params)

"""Form fields for the values of terms."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from avatars.expertise.vocabulary import Kind, Term, Unreadable, Value
from avatars.expertise.wording import label, unreadable_text, value_text

MAX_VALUE = 2000
MAX_SUGGESTED = 200


class Suggesting(forms.TextInput):
    """Offers the values met so far, and takes any other."""

    def __init__(self, values: tuple[str, ...]) -> None:
        super().__init__({"autocomplete": "off"})
        self.values = values[:MAX_SUGGESTED]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        box = super().render(name, value, {**(attrs or {}), "list": f"values-{name}"}, renderer)
        options = format_html_join("", '<option value="{}">', ((each,) for each in self.values))
        return format_html('{}<datalist id="values-{}">{}</datalist>', box, name, options)


class TermField(forms.Field):
    def __init__(self, term: Term, **options: Any) -> None:
        self.term = term
        name = f"{label(term.name)} ({term.unit})" if term.unit else label(term.name)
        super().__init__(**{"label": name, "required": False, "widget": self._widget(), **options})

    def _widget(self) -> forms.Widget:
        if self.term.kind == Kind.FLAG:
            answers = [("yes", value_text(None, True)), ("no", value_text(None, False))]
            return forms.Select(choices=[("", "–"), *answers])
        if self.term.kind == Kind.NUMBER:
            return forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        return Suggesting(self.term.values)

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list | tuple):
            return "; ".join(value) or "none"
        return f"{value:.10g}" if isinstance(value, float) else value

    def to_python(self, value: Any) -> Value | None:
        if value and (len(value) > MAX_VALUE or "\0" in value):
            raise forms.ValidationError(_("Give plain text of up to %(count)d characters.") % {"count": MAX_VALUE})
        try:
            return self.term.read(value)
        except Unreadable as error:
            raise forms.ValidationError(unreadable_text(error)) from None


def term_field(term: Term, **options: Any) -> forms.Field:
    return TermField(term, **options)

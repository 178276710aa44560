import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from avatars.expertise.consulting.services import MAX_NOTE
from avatars.expertise.forms import term_field
from avatars.expertise.vocabulary import Term


def field_name(name: str) -> str:
    return f"term-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


class TermsForm(forms.Form):
    """A field for each term. A term's name can be any text, so a digest of it names its field."""

    def __init__(self, terms: Sequence[Term], data: Any = None, values: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        self.terms = {field_name(term.name): term for term in terms}
        own = {key: term_field(term, initial=(values or {}).get(term.name)) for key, term in self.terms.items()}
        self.fields = own | self.fields

    @property
    def term_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self.terms]

    @property
    def values(self) -> dict[str, Any]:
        return {term.name: self.cleaned_data.get(key) for key, term in self.terms.items()}


class TrialForm(TermsForm):
    story = forms.CharField(
        label=_("Describe a case"), required=False, max_length=4000, widget=forms.Textarea({"rows": 2})
    )


class DecisionForm(TermsForm):
    note = forms.CharField(
        label=_("A note to the user"), required=False, max_length=MAX_NOTE, widget=forms.Textarea({"rows": 3})
    )
    learn = forms.BooleanField(label=_("Learn from it as a case"), required=False, initial=True)

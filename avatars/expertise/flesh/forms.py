import hashlib
import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext_lazy as _

from avatars.expertise.flesh.limits import MAX_NAME, MAX_QUESTION, MAX_SYNONYMS
from avatars.expertise.flesh.messages import KINDS, ROLES
from avatars.expertise.flesh.selectors import Authorship
from avatars.expertise.forms import Suggesting, term_field
from avatars.expertise.models import Case
from avatars.expertise.vocabulary import CONCLUSION, Kind, Role, Term, Vocabulary
from brainhub.web.forms import described

EMPTY_ROWS = 3
MAX_ROWS = 200


def _name(label: Any, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=MAX_NAME, required=False, **options)


def _box(label: Any) -> forms.TextInput:
    return forms.TextInput({"aria-label": label, "placeholder": label})


def _parts(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;，；、\n]", text) if part.strip()]


class FilterForm(forms.Form):
    q = _name("")
    status = forms.ChoiceField(choices=Case.Status.choices, required=False)
    origin = forms.ChoiceField(choices=Case.Origin.choices, required=False)
    author = _name("")
    upload = forms.UUIDField(required=False)


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("A sheet of cases"),
        help_text=_("Excel or CSV, with a row for each case, a column for each finding, and one named “conclusion”."),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.xlsm,.ods"}),
    )
    outcomes = _name(_("Further outcomes"), help_text=_("The headers of their columns, with commas between them."))
    author = _name(_("Author"), help_text=_("For the rows that name none. Leave it empty for the expert's own."))
    again = forms.BooleanField(label=_("Add the cases even if this file was read before"), required=False)

    def clean_outcomes(self) -> list[str]:
        return _parts(self.cleaned_data["outcomes"])


class RecordsForm(forms.Form):
    text = forms.CharField(
        label=_("Records"),
        help_text=_("Leave an empty line between one record and the next."),
        widget=forms.Textarea({"rows": 12}),
        required=False,
    )
    file = forms.FileField(label=_("Or a file of records"), help_text=_("Text, Markdown or PDF."), required=False)
    author = _name(_("Author"), help_text=_("Leave it empty for the expert's own."))


class AuthorsForm(forms.Form):
    expert = _name(_("The expert's name in the cases"), help_text=_("Cases that name no author count as theirs."))
    pooled = forms.BooleanField(label=_("Learn from everybody's cases"), required=False)

    def __init__(self, data: Any = None, *, authorship: Authorship) -> None:
        super().__init__(data, initial={"expert": authorship.expert, "pooled": authorship.pooled})
        self.fields["expert"].widget = Suggesting(tuple(author.name for author in authorship.authors if author.name))


class CaseForm(forms.Form):
    """A field for each term, and rows in which to name new ones."""

    author = _name(_("Author"), help_text=_("Leave it empty for the expert's own."))
    reference = _name(_("Case number"))

    def __init__(self, data: Any, *, vocabulary: Vocabulary, values: Mapping[str, Any], **options: Any) -> None:
        super().__init__(data, **options)
        terms = vocabulary.terms if vocabulary.outcomes else (*vocabulary, Term.outcome(CONCLUSION))
        # Named by its term and not by its place, as the vocabulary may grow while the form is open.
        self.terms = {f"term_{hashlib.sha256(term.name.encode()).hexdigest()[:12]}": term for term in terms}
        for key, term in self.terms.items():
            self.fields[key] = term_field(term, initial=values.get(term.name))
            if term.kind == Kind.SET:
                self.fields[key].help_text = _("Put semicolons between them.")
        if not vocabulary.outcomes:
            self.fields[key].label = _("Conclusion")

        typed = [number for number in range(MAX_ROWS) if f"name_{number}" in (data or ())]
        self.numbers = typed or range(EMPTY_ROWS)
        for number in self.numbers:
            self.fields[f"name_{number}"] = _name("", widget=_box(_("Name")))
            self.fields[f"value_{number}"] = _name("", widget=_box(_("Value")))
            self.fields[f"role_{number}"] = forms.ChoiceField(
                choices=[(role.value, ROLES[role]) for role in (Role.FINDING, Role.OUTCOME)],
                widget=forms.Select({"aria-label": _("Role")}),
                required=False,
            )

    def findings(self) -> list[BoundField]:
        """Those that the case states come first."""
        fields = [self[key] for key, term in self.terms.items() if term.role != Role.OUTCOME]
        return sorted(fields, key=lambda field: field.initial is None)

    def outcomes(self) -> list[BoundField]:
        return [self[key] for key, term in self.terms.items() if term.role == Role.OUTCOME]

    def new_rows(self) -> list[list[BoundField]]:
        return [[self[f"{part}_{number}"] for part in ("name", "value", "role")] for number in self.numbers]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        sides: dict[bool, dict[str, Any]] = {False: {}, True: {}}
        for key, term in self.terms.items():
            if given.get(key) is not None:
                sides[term.role == Role.OUTCOME][term.name] = given[key]
        for number in self.numbers:
            name, value = given.get(f"name_{number}"), given.get(f"value_{number}")
            if name and value:
                sides[given.get(f"role_{number}") == Role.OUTCOME][name] = value
            elif name or value:
                self.add_error(None, _("“%(text)s” needs both a name and a value.") % {"text": name or value})
        labels = {name: given.get(name, "") for name in ("author", "reference")}
        return {"findings": sides[False], "outcomes": sides[True], **labels}


class TermForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=[(role.value, label) for role, label in ROLES.items()])
    kind = forms.ChoiceField(label=_("Type"), choices=[(kind.value, label) for kind, label in KINDS.items()])
    unit = _name(_("Unit"))
    convert = forms.ChoiceField(
        label=_("If the unit changes"),
        choices=[
            ("yes", described(_("Convert"), _("The cases' numbers were in the old unit."))),
            ("no", described(_("Keep the numbers"), _("They were in the new unit all along."))),
        ],
        initial="yes",
        required=False,
        widget=forms.RadioSelect,
    )
    values = forms.CharField(
        label=_("Values"),
        help_text=_("One a line, with any synonyms after an equals sign, as in “yellow = golden, 黄色”."),
        widget=forms.Textarea({"rows": 6}),
        required=False,
    )
    synonyms = forms.CharField(
        label=_("Synonyms"), help_text=_("Other words for it, with commas between them."), required=False
    )
    question = forms.CharField(label=_("Question"), max_length=MAX_QUESTION, required=False)
    position = forms.IntegerField(
        label=_("Place among the outcomes"),
        help_text=_("Each outcome feeds the next."),
        min_value=1,
        max_value=10_000,
        required=False,
    )
    held = forms.BooleanField(label=_("Hold it for the expert's sign-off before a user sees it"), required=False)
    confirm = forms.BooleanField(label=_("Change it all the same"), required=False)

    def __init__(self, data: Any, *, term: Term, vocabulary: Vocabulary) -> None:
        lines = (
            f"{value} = {', '.join(others)}" if (others := term.value_synonyms.get(value)) else value
            for value in term.values
        )
        initial = {name: getattr(term, name) for name in ("role", "kind", "unit", "question", "held")}
        initial |= {"values": "\n".join(lines), "synonyms": ", ".join(term.synonyms)}
        initial["position"] = vocabulary.outcomes.index(term) + 1 if term.role == Role.OUTCOME else None
        super().__init__(data, initial=initial)
        self.term = term

    def clean_convert(self) -> bool:
        return self.cleaned_data["convert"] != "no"

    def clean_synonyms(self) -> list[str]:
        if len(synonyms := _parts(self.cleaned_data["synonyms"])) > MAX_SYNONYMS:
            raise forms.ValidationError(_("Give up to %(limit)d synonyms.") % {"limit": MAX_SYNONYMS})
        return synonyms

    def changes(self) -> dict[str, Any]:
        """What `term_edit` takes."""
        changes = dict(self.cleaned_data)
        lines = [self._value_and_synonyms(line.strip()) for line in changes["values"].splitlines() if line.strip()]
        changes["values"] = [value for value, _others in lines]
        changes["value_synonyms"] = {value: others for value, others in lines if others}
        return changes

    def _value_and_synonyms(self, line: str) -> tuple[str, list[str]]:
        # A value may have an equals sign of its own, as ">=3" has.
        if line in self.term.values or not (parts := re.fullmatch(r"(.*[^<>\s])\s*[=＝]([^=＝]*)", line[:2000])):
            return line, []
        return parts[1], _parts(parts[2])

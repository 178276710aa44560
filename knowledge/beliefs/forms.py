from datetime import UTC, datetime, time
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from brainhub.formats.decoding import clean
from knowledge.beliefs.importing.statements import MAX_EVIDENCE, MAX_SOURCE, NAMED_KINDS, Statement
from knowledge.beliefs.models import Review
from knowledge.beliefs.selectors.beliefs import STATUSES, end_of
from knowledge.beliefs.services.claims import MAX_QUESTION, MAX_VALUE
from knowledge.library.models import Source


class Text(forms.CharField):
    def to_python(self, value: Any) -> str:
        return clean(super().to_python(value) or "").strip()


class Day(forms.DateField):
    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})


class Percentage(forms.IntegerField):
    """Typed from 0 to 100, and cleaned to a share."""

    def __init__(self, **options: Any) -> None:
        super().__init__(label=_("Starting authority (%)"), min_value=0, max_value=100, **options)

    def clean(self, value: Any) -> float | None:
        return None if (typed := super().clean(value)) is None else typed / 100


class Filter(forms.Form):
    """Read from a query string. What cannot be read is ignored."""

    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        return {name: each for name, each in self.cleaned_data.items() if each}


class MomentFilter(Filter):
    at = Day(required=False)

    def clean_at(self) -> datetime | None:
        return self.cleaned_data["at"] and end_of(self.cleaned_data["at"])


class BeliefFilter(MomentFilter):
    q = Text(required=False, max_length=200)
    domain = Text(required=False)
    status = forms.ChoiceField(required=False, choices=STATUSES)


class SourceFilter(Filter):
    q = Text(required=False, max_length=200)
    domain = Text(required=False)
    kind = forms.ChoiceField(required=False, choices=Source.Kind.choices)


class ReviewFilter(Filter):
    domain = Text(required=False)
    status = forms.ChoiceField(required=False, choices=[("open", _("To settle")), ("settled", _("Settled"))])


class DomainForm(forms.Form):
    domain = Text(
        label=_("Domain"),
        help_text=_("Such as “medicine/herbs”. Avatars in that domain, above it and beneath it use its beliefs."),
        widget=forms.TextInput(attrs={"list": "domains", "autocomplete": "off"}),
    )


class ImportForm(DomainForm):
    file = forms.FileField(label=_("Sheet"), help_text=_("CSV or Excel, with the columns Source, Question and Value."))


class FactForm(DomainForm):
    question = Text(label=_("Question"), max_length=MAX_QUESTION)
    value = Text(label=_("Value"), max_length=MAX_VALUE)


class ClaimForm(FactForm):
    source = Text(label=_("Source"), max_length=MAX_SOURCE, help_text=_("Who says so."))
    kind = forms.ChoiceField(label=_("Kind of source, if it is new"), choices=NAMED_KINDS)
    as_of = Day(label=_("As of"), required=False, help_text=_("Today, unless you say otherwise."))
    evidence = Text(label=_("Evidence"), required=False, max_length=MAX_EVIDENCE, widget=forms.Textarea({"rows": 2}))
    several = forms.BooleanField(label=_("More than one value can be true"), required=False)
    judgement = forms.BooleanField(label=_("A matter of judgement"), required=False)

    def statement(self) -> Statement:
        fields = {name: each for name, each in self.cleaned_data.items() if name != "domain"}
        day = fields.pop("as_of")
        # Today means now, so that it follows what the source said this morning.
        as_of = datetime.combine(day, time.min, UTC) if day and day != timezone.now().date() else None
        return Statement(values=[fields.pop("value")], as_of=as_of, **fields)


class StartForm(DomainForm):
    start = Percentage(required=False, help_text=_("Its record moves it from there. Leave it empty to clear it."))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["domain"].help_text = _("It holds beneath this domain too.")


class NewSourceForm(StartForm):
    name = Text(label=_("Name"), max_length=MAX_SOURCE, help_text=_("As its documents and claims will name it."))
    kind = forms.ChoiceField(label=_("Kind of source, if it is new"), choices=NAMED_KINDS)
    start = Percentage(help_text=_("How often you expect it to be right."))

    field_order = ["name", "kind"]


class Values(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        return [text for each in value or () if (text := clean(each).strip())]


class DecisionForm(forms.Form):
    decision = forms.ChoiceField(choices=Review.Decision.choices)
    values = Values(required=False)

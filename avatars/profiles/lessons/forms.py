from collections.abc import Sequence
from datetime import UTC, datetime, time
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from avatars.profiles.forms import lines
from avatars.profiles.lessons.selectors import skill_examples
from brainhub.brain.learning.boundaries import MAX_BOUNDARIES, MAX_TOPIC
from brainhub.brain.learning.insights import MAX_NAME
from brainhub.brain.learning.skills import MAX_RESPONSE
from brainhub.brain.models import Experience, Holding, Input, Scope
from brainhub.brain.texts import text_key
from brainhub.web.forms import described

AUTOMATIC = _("Decide for me")
SCOPES = [
    ("", described(AUTOMATIC, _("Its domain, unless it names a product, price, code or dose."))),
    (Scope.AVATAR, described(Scope.AVATAR.label, _("It is never shared."))),
    (Scope.DOMAIN, described(Scope.DOMAIN.label, _("Avatars in this domain, or beneath it."))),
    (Scope.TENANT, described(Scope.TENANT.label, _("Any avatar, whatever its domain."))),
]
KINDS = [
    ("", _("All skills")),
    ("own", _("Taught here")),
    ("received", _("Received")),
    ("waiting", _("Not shared yet")),
    ("shared", _("Shared")),
    ("archived", _("Archived")),
]


class Text(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Lines(forms.CharField):
    """A list of texts, one on each line."""

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(" ".join(each.split()) for each in value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return (self.prepare_value(initial) or "").strip().splitlines() != (data or "").strip().splitlines()


class SkillForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=MAX_NAME,
        required=False,
        help_text=_("A new skill with no name takes its first example as one."),
    )
    # Compared with what the page showed, so that saving does not drop the examples that were confirmed meanwhile.
    examples = Lines(
        label=_("When someone asks"),
        widget=lines(7),
        show_hidden_initial=True,
        help_text=_("One example on each line. A few different wordings work best."),
    )
    response = Text(
        label=_("Reply with"), max_length=MAX_RESPONSE, widget=lines(7), help_text=_("Write it as it should be said.")
    )
    scope = forms.ChoiceField(
        label=_("Who else may learn it"), choices=SCOPES, required=False, initial="", widget=forms.RadioSelect
    )
    counter_examples = Lines(
        label=_("But not when someone asks"),
        required=False,
        widget=lines(5),
        show_hidden_initial=True,
        help_text=_("Requests that look alike, but need another answer. One on each line."),
    )
    expires_on = forms.DateField(
        label=_("Expires on"),
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        help_text=_("From the start of this day (UTC), no avatar uses it."),
    )
    needs = forms.MultipleChoiceField(
        label=_("Skills that it needs"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Their replies are given first."),
    )

    def __init__(
        self, data: Any, *, skills: QuerySet[Holding], skill: Holding | None = None, asked: Sequence[Experience] = ()
    ) -> None:
        """`asked` are the answers whose requests fill in the examples."""
        self.asked = {experience.request_key: experience for experience in asked}
        super().__init__(data, initial=_initial(skill) if skill else {"examples": [each.request for each in asked]})
        others = skills.exclude(pk=skill.pk) if skill else skills
        needs: Any = self.fields["needs"]
        needs.choices = list(others.order_by("version__name").values_list("insight_id", "version__name"))
        if not needs.choices:
            del self.fields["needs"]

    @property
    def shows_more(self) -> bool:
        return any(self[name].value() for name in ("counter_examples", "expires_on", "needs") if name in self.fields)

    def clean_examples(self) -> list[str | Experience]:
        return [self.asked.get(text_key(line), line) for line in self.cleaned_data["examples"]]

    def changes(self) -> dict[str, Any]:
        """What was filled in or altered, as the services take it."""
        changes = {name: self.cleaned_data[name] for name in self.changed_data}
        if "expires_on" in changes:
            day = changes.pop("expires_on")
            changes["expires_at"] = day and datetime.combine(day, time(), UTC)
        return changes


def _initial(skill: Holding) -> dict[str, Any]:
    insight = skill.insight
    return {
        "name": skill.version.name,
        "response": skill.version.text,
        "examples": skill_examples(skill),
        "counter_examples": skill_examples(skill, positive=False),
        "scope": insight.scope if insight.scope_chosen else "",
        "expires_on": insight.expires_at and insight.expires_at.date(),
        "needs": list(insight.inputs.filter(kind=Input.Kind.NEEDS).values_list("source_id", flat=True)),
    }


class FilterForm(forms.Form):
    q = forms.CharField(required=False)
    show = forms.ChoiceField(choices=KINDS, required=False)


class ImportForm(forms.Form):
    file = forms.FileField(label=_("File"), help_text=_("Importing the same file again adds nothing twice."))
    scope = forms.ChoiceField(
        label=_("Who else may learn these skills"), choices=SCOPES, required=False, initial="", widget=forms.RadioSelect
    )


class BoundaryForm(forms.Form):
    topic = forms.CharField(label=_("Topic"), max_length=MAX_TOPIC)
    examples = Lines(label=_("When someone asks"), required=False, widget=lines(4), help_text=_("One on each line."))
    reply = Text(
        label=_("Reply with"),
        required=False,
        max_length=MAX_RESPONSE,
        widget=lines(4),
        help_text=_("Left empty, it declines politely."),
    )


def boundary_formset(data: Any, *, boundaries: list[dict[str, Any]]) -> forms.BaseFormSet:
    extra = 0 if boundaries else 1
    formset = forms.formset_factory(BoundaryForm, extra=extra, can_delete=True, max_num=MAX_BOUNDARIES)
    return formset(data, initial=boundaries)


class CorrectionForm(forms.Form):
    correction = Text(
        label=_("The user's correction"),
        max_length=MAX_RESPONSE,
        widget=lines(3),
        help_text=_("Reword it if you like: everyone who asks this will be told it."),
    )

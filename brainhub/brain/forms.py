from collections.abc import Iterator
from typing import Any, cast
from uuid import UUID

from django import forms
from django.db.models import QuerySet
from django.forms import BoundField
from django.utils.translation import gettext_lazy as _

from brainhub.brain.domains import MAX_PATH
from brainhub.brain.learning.insights import MAX_NAME
from brainhub.brain.models import Layer, Mind, Policy
from brainhub.brain.reports import logs
from brainhub.brain.reports.answers import Source, Verdict
from brainhub.brain.reports.catalogue import ANYONE, BRAIN, Show
from brainhub.web.forms import described

MAX_REASON = 2_000
MAX_CORRECTION = 20_000
FAILED_TESTS = [
    ("layer", _("Failed the layer's rule")),
    ("conflict", _("Met a conflict")),
    ("replay", _("Failed the replay")),
]


def _choice(label: Any, everything: Any, choices: Any = ()) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", everything), *choices], required=False)


def _search() -> forms.CharField:
    widget = forms.SearchInput(attrs={"placeholder": _("Search lessons")})
    return forms.CharField(label=_("Search"), required=False, max_length=MAX_NAME, widget=widget)


def _day(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput(attrs={"type": "date", "title": label}))


class Filters(forms.Form):
    """One row of controls. A filter that cannot be read is reported and left out."""

    avatar_fields: tuple[str, ...] = ()
    by_link_only: tuple[str, ...] = ()  # Shown only once a link has set them.

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        avatars = [(str(pk), name) for pk, name in _avatars().values_list("pk", "name")]
        for name, field in self.fields.items():
            field.widget.attrs["aria-label"] = field.label
            if name in self.avatar_fields and isinstance(field, forms.ChoiceField):
                field.choices = [*field.choices, *avatars]  # type: ignore[misc]
            if name in self.by_link_only and not data.get(name):
                field.widget = forms.HiddenInput()

    @property
    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}


class InsightFilters(Filters):
    q = _search()
    holder = forms.ChoiceField(
        label=_("Held by"), choices=[(BRAIN, _("In the central brain")), (ANYONE, _("In any mind"))], required=False
    )
    show = forms.ChoiceField(label=_("Status"), choices=Show.choices, required=False)
    layer = forms.ChoiceField(label=_("Layer"), choices=Layer.choices, required=False)

    avatar_fields = ("holder",)


class TransferFilters(Filters):
    q = _search()
    status = _choice(_("Outcome"), _("Any outcome"), logs.STATUSES)
    sender = _choice(_("From"), _("From anyone"))
    to = _choice(_("Receiver"), _("To anyone"))
    flow = _choice(_("Flow"), _("Any flow"), logs.FLOWS)
    since = _day(_("Since"))
    layer = _choice(_("Layer"), _("Any layer"), Layer.choices)
    failed_test = _choice(_("Reason"), _("Any reason"), FAILED_TESTS)
    insight = forms.UUIDField(label=_("Lesson"), required=False, widget=forms.HiddenInput)

    avatar_fields = ("sender", "to")
    by_link_only = ("layer", "failed_test")


class AnswerFilters(Filters):
    avatar = _choice(_("Avatar"), _("All avatars"))
    came_from = _choice(_("Source"), _("Any source"), Source.choices)
    layer = _choice(_("Layer"), _("Any layer"), Layer.choices)
    feedback = _choice(_("Feedback"), _("With or without feedback"), Verdict.choices)
    day = _day(_("Day"))
    insight = forms.UUIDField(label=_("Lesson"), required=False, widget=forms.HiddenInput)

    avatar_fields = ("avatar",)


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), required=False, max_length=MAX_REASON, help_text=_("Kept in the log of transfers.")
    )


class RecallForm(ReasonForm):
    correction = forms.CharField(
        label=_("What people should have been told"),
        required=False,
        max_length=MAX_CORRECTION,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text=_("Goes into each drafted correction. Nothing is sent until someone has reviewed the drafts."),
    )

    field_order = ["correction"]


class SinceForm(forms.Form):
    avatar = forms.ModelChoiceField(Mind.objects.none(), label=_("Everything from"), empty_label=_("Choose an avatar"))
    since = forms.DateTimeField(label=_("Since"))

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        cast(forms.ModelChoiceField, self.fields["avatar"]).queryset = _avatars()


class SendForm(forms.Form):
    to = forms.ModelChoiceField(Mind.objects.none(), label=_("Receiver"), empty_label=_("Choose an avatar"))

    def __init__(self, data: Any = None, *, holders: list[UUID]) -> None:
        super().__init__(data)
        cast(forms.ModelChoiceField, self.fields["to"]).queryset = _avatars().exclude(pk__in=holders)


class RuleForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), required=False, max_length=MAX_NAME, help_text=_("Shown with each answer that it shapes.")
    )
    text = forms.CharField(
        label=_("Rule"),
        strip=False,  # Errors are reported by line and column.
        widget=forms.Textarea(attrs={"rows": 6, "class": "mono", "spellcheck": "false"}),
        help_text=_("One rule on each line."),
    )
    domain = forms.CharField(
        label=_("Domain"),
        required=False,
        max_length=MAX_PATH,
        help_text=_("It fires in this domain and those beneath it. Leave this empty for the whole workspace."),
    )

    field_order = ["text"]


class PolicyForm(forms.ModelForm):
    SECTIONS = (
        (_("Approval"), _("Whether a person has the last word on each transfer."), ["needs_approval"]),
        (_("Sharing"), _("When a skill goes to the brain by itself."), ["upload_success", "upload_verifications"]),
        (
            _("The gate"),
            _("What a lesson must meet before another avatar may use it."),
            ["relevance", "proficiency", "abstraction", "overlap", "conflict"],
        ),
        (
            _("Trials"),
            _("A lesson that could not be tested beforehand is watched in use."),
            ["trial_uses", "trial_success", "rollback_failures"],
        ),
        (
            _("Trust"),
            _("When an avatar that teaches badly stops sharing."),
            ["quarantine_uploads", "quarantine_rejected", "rollback_trust"],
        ),
        (
            _("Intuitions and reflexes"),
            _("When a skill may answer with no search."),
            ["intuition_verifications", "intuition_success", "reflex_uses", "reflex_strength"],
        ),
        (
            _("Forgetting"),
            _("Important lessons are never archived by themselves."),
            ["strength_gain", "strength_loss", "strength_decay", "archive_strength"],
        ),
    )

    needs_approval = forms.TypedChoiceField(
        label=_("Transfers"),
        coerce=lambda value: value == "True",
        widget=forms.RadioSelect,
        choices=[
            (False, described(_("Automatic"), _("What passes the gate is used at once."))),
            (True, described(_("After approval"), _("What passes the gate waits for a person."))),
        ],
    )

    class Meta:
        model = Policy
        fields = [field.name for field in Policy._meta.fields if field.name not in {"id", "tenant", "paused"}]
        labels = {"archive_strength": _("Strength below which a lesson is archived")}

    def __init__(self, data: Any, *, instance: Policy) -> None:
        super().__init__(data, instance=instance)
        for name, field in self.fields.items():
            default = getattr(Policy(), name)
            if isinstance(field, forms.FloatField):
                field.widget.attrs |= {"min": 0, "max": 1}
                field.help_text = _("From 0 to 1. Default: %(value)s") % {"value": default}
            elif isinstance(field, forms.IntegerField):
                field.help_text = _("Default: %(value)s") % {"value": default}

    def sections(self) -> Iterator[tuple[Any, Any, list[BoundField]]]:
        for title, explanation, names in self.SECTIONS:
            yield title, explanation, [self[name] for name in names]


def _avatars() -> QuerySet[Mind]:
    return Mind.objects.exclude(domain=None).order_by("name")

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from avatars.profiles.selectors import avatar_list
from avatars.teams.goals.services import MAX_BUDGETS, MAX_TEXT
from avatars.teams.models import Agent, Goal, Team
from avatars.teams.services import MAX_BUDGET
from brainhub.tenants.actors import Actor
from brainhub.web.forms import described

MIN_LENGTH, MAX_LENGTH = 50, 20_000
OPTIONS = ("length", "ask_expert")
PATTERNS = {
    Team.Pattern.ROUTE: _("The best-placed member answers, or hands the question on."),
    Team.Pattern.PANEL: _("Members answer apart. Their answers are merged, and dissent is shown."),
    Team.Pattern.DEBATE: _("Members take turns to bring new evidence, until none has any."),
    Team.Pattern.REVIEW: _("One member proposes an answer, and another checks it."),
    Team.Pattern.MANAGER: _("A request is split, and each part goes to the member who knows."),
}
KINDS = {
    Goal.Kind.STUDY: _("Explore a topic. Gives an outline, proposed rules and open questions."),
    Goal.Kind.SOLVE: _("Break a problem into smaller questions, and answer them."),
    Goal.Kind.WRITE: _("Write a long piece in which every paragraph is cited."),
}


def goal_arguments(given: dict[str, Any]) -> dict[str, Any]:
    """What a form or a request gave, as `goal_start` takes it."""
    given = {name: value for name, value in given.items() if value is not None}
    options = {name: given.pop(name) for name in OPTIONS if name in given}
    return {**given, "options": options}


class TeamForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    pattern = forms.ChoiceField(
        label=_("How it works together"),
        choices=[(each.value, described(each.label, text)) for each, text in PATTERNS.items()],
        initial=Team.Pattern.ROUTE,
        widget=forms.RadioSelect,
    )
    members = forms.MultipleChoiceField(
        label=_("Members"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Members help most where they know different things."),
    )
    agents = forms.MultipleChoiceField(
        label=_("Outside agents"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "An outside agent is sent the question only, never memories or documents. "
            "Its words are marked as its own, and are never learnt."
        ),
    )
    budget = forms.IntegerField(
        label=_("Budget"),
        min_value=1,
        max_value=MAX_BUDGET,
        initial=Team._meta.get_field("budget").default,
        help_text=_("The most members in a chain of hand-offs, or the most rounds of a debate."),
    )
    shares_context = forms.BooleanField(
        label=_("Members share one context"),
        required=False,
        help_text=_("Otherwise, what one member finds out in a conversation stays with that member."),
    )

    def __init__(self, *args: Any, actor: Actor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        avatars = avatar_list(actor=actor).filter(is_team=False).order_by("name")
        choices = [(each.pk, described(each.name, each.mind.domain)) for each in avatars]
        self.fields["members"].choices = choices  # type: ignore[attr-defined]
        if agents := [(each.pk, described(each.name, each.url)) for each in Agent.objects.order_by("name")]:
            self.fields["agents"].choices = agents  # type: ignore[attr-defined]
        else:
            del self.fields["agents"]


def _budget(name: str, label: Any) -> forms.IntegerField:
    default = Goal._meta.get_field(name).get_default()  # type: ignore[union-attr]
    return forms.IntegerField(label=label, min_value=1, max_value=MAX_BUDGETS[name], initial=default)


class GoalForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Kind of goal"),
        choices=[(each.value, described(each.label, text)) for each, text in KINDS.items()],
        initial=Goal.Kind.STUDY,
        widget=forms.RadioSelect,
    )
    text = forms.CharField(label=_("Topic or problem"), max_length=MAX_TEXT, widget=forms.Textarea({"rows": 3}))
    avatar: forms.ModelChoiceField = forms.ModelChoiceField(None, label=_("Who works on it"), empty_label=None)
    length = forms.IntegerField(
        label=_("Length"),
        required=False,
        min_value=MIN_LENGTH,
        max_value=MAX_LENGTH,
        help_text=_("In words, or in characters for Chinese."),
    )
    ask_expert = forms.BooleanField(label=_("Ask me what nobody else can answer"), required=False)
    max_steps = _budget("max_steps", _("Steps"))
    max_tokens = _budget("max_tokens", _("Tokens"))
    max_seconds = _budget("max_seconds", _("Seconds of work"))

    def __init__(self, *args: Any, actor: Actor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        avatars = avatar_list(actor=actor).order_by("-is_team", "name")
        self.fields["avatar"].queryset = avatars  # type: ignore[attr-defined]


class ReplyForm(forms.Form):
    reply = forms.CharField(max_length=MAX_TEXT, required=False)

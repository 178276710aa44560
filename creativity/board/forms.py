from typing import Any

from django import forms
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from avatars.profiles.models import Avatar
from brainhub.brain.models import Holding
from creativity.models import Idea

ADOPTED = Q(insight__holdings__mind=F("run__avatar__mind"), insight__holdings__status__in=Holding.IN_USE)


class AvatarField(forms.ModelChoiceField):
    def label_from_instance(self, avatar: Any) -> str:
        return avatar.name


class AvatarForm(forms.Form):
    def __init__(self, *args: Any, avatars: QuerySet[Avatar], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["avatar"].queryset = avatars.order_by("name")  # type: ignore[attr-defined]


class AskForm(AvatarForm):
    avatar = AvatarField(None, label=_("Avatar"), empty_label=None)
    problem = forms.CharField(label=_("Problem"), widget=forms.Textarea({"rows": 3}))


class IdeaFilter(AvatarForm):
    q = forms.CharField(
        required=False,
        max_length=200,
        widget=forms.SearchInput({"aria-label": _("Search"), "placeholder": _("Search")}),
    )
    avatar = AvatarField(
        None, required=False, empty_label=_("All avatars"), widget=forms.Select({"aria-label": _("Avatar")})
    )
    show = forms.ChoiceField(
        required=False,
        choices=[("", _("Kept ideas")), ("adopted", _("Adopted ideas")), ("dropped", _("Dropped ideas"))],
        widget=forms.Select({"aria-label": _("Show")}),
    )

    def narrow(self, ideas: QuerySet[Idea]) -> QuerySet[Idea]:
        if not self.is_valid():
            return ideas.none()
        given = self.cleaned_data
        if given["q"]:
            ideas = ideas.filter(Q(text__icontains=given["q"]) | Q(run__problem__icontains=given["q"]))
        if given["avatar"]:
            ideas = ideas.filter(run__avatar=given["avatar"])
        return ideas.filter({"": Q(flaw=""), "dropped": ~Q(flaw=""), "adopted": ADOPTED}[given["show"]])

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from avatars.profiles.models import Avatar
from avatars.profiles.services import MAX_SUGGESTION, MAX_SUGGESTIONS, MAX_TEXT
from brainhub.brain.domains import MAX_PATH
from brainhub.web.forms import described
from knowledge.library.models import Collection


def lines(rows: int) -> forms.Textarea:
    return forms.Textarea(attrs={"rows": rows})


class NewAvatarForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100, help_text=_("A role, or the person whom it replicates."))
    picture = forms.FileField(label=_("Picture"), required=False, widget=forms.FileInput(attrs={"accept": "image/*"}))
    domain = forms.CharField(
        label=_("Domain"),
        max_length=MAX_PATH,
        help_text=_("Its field of knowledge, from broad to narrow, such as “repair/bicycles”."),
    )
    mission = forms.CharField(
        label=_("Mission"),
        required=False,
        max_length=MAX_TEXT,
        widget=lines(2),
        help_text=_("What it is for. People see this before they ask."),
    )
    greeting = forms.CharField(
        label=_("Greeting"),
        required=False,
        max_length=MAX_TEXT,
        widget=lines(2),
        help_text=_("Its first words in a new conversation."),
    )


class AvatarForm(NewAvatarForm):
    remove_picture = forms.BooleanField(label=_("Remove the picture"), required=False)
    suggestions = forms.CharField(
        label=_("Suggested questions"), required=False, widget=lines(3), help_text=_("One on each line.")
    )
    entropy = forms.FloatField(
        label=_("How far its ideas roam"),
        help_text=_("From 0 to 1. Higher values draw on domains that are nearer or further than usual."),
        min_value=0,
        max_value=1,
        required=False,
        widget=forms.NumberInput({"step": "any"}),
    )
    strictness = forms.ChoiceField(
        label=_("When it is unsure"),
        required=False,
        widget=forms.RadioSelect,
        choices=[
            (Avatar.Strictness.RELAXED, described(_("Relaxed"), _("Answers more, and quotes more near misses."))),
            (
                Avatar.Strictness.BALANCED,
                described(_("Balanced"), _("Answers when it is more likely right than wrong.")),
            ),
            (Avatar.Strictness.STRICT, described(_("Strict"), _("Says “I don't know” unless it is fairly sure."))),
        ],
    )
    own_memory = forms.BooleanField(
        label=_("Keep its own memory of users"),
        required=False,
        help_text=_("What people tell it stays apart from what they tell the other avatars of this workspace."),
    )
    collections = forms.ModelMultipleChoiceField(
        Collection.objects.order_by("name"),
        label=_("Also answer from the documents of"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    field_order = ["name", "picture", "remove_picture"]

    def __init__(self, data: Any, files: Any, *, avatar: Avatar) -> None:
        initial = {
            "name": avatar.name,
            "domain": avatar.mind.domain,
            "mission": avatar.mind.mission,
            "greeting": avatar.greeting,
            "strictness": avatar.strictness,
            "own_memory": avatar.own_memory,
            "entropy": avatar.mind.entropy,
            "suggestions": "\n".join(avatar.suggestions),
            "collections": list(avatar.borrowings.values_list("collection_id", flat=True)),
        }
        super().__init__(data, files, initial=initial)
        others: Any = self.fields["collections"]
        others.queryset = others.queryset.exclude(pk=avatar.collection_id)
        if not others.queryset.exists():
            del self.fields["collections"]
        if not avatar.picture:
            del self.fields["remove_picture"]

    def clean_entropy(self) -> float:
        return self.initial["entropy"] if self.cleaned_data["entropy"] is None else self.cleaned_data["entropy"]

    def clean_strictness(self) -> str:
        return self.cleaned_data["strictness"] or self.initial["strictness"]

    def clean_suggestions(self) -> list[str]:
        questions = [line.strip() for line in self.cleaned_data["suggestions"].splitlines() if line.strip()]
        if len(questions) > MAX_SUGGESTIONS or any(len(question) > MAX_SUGGESTION for question in questions):
            advice = _("Suggest up to %(count)d questions of up to %(length)d characters each.")
            raise forms.ValidationError(advice % {"count": MAX_SUGGESTIONS, "length": MAX_SUGGESTION})
        return questions

    def clean_collections(self) -> list[Any]:
        return [collection.pk for collection in self.cleaned_data["collections"]]


class PublicationForm(forms.Form):
    visibility = forms.ChoiceField(
        label=_("Who may talk to it"),
        widget=forms.RadioSelect,
        choices=[
            (Avatar.Visibility.DRAFT, described(_("Draft"), _("Only admins, experts and operators."))),
            (Avatar.Visibility.MEMBERS, described(_("Open to members"), _("Everyone in this workspace."))),
            (Avatar.Visibility.PUBLIC, described(_("Public by link"), _("Anyone with the link, without signing in."))),
        ],
    )
    replica_of = forms.CharField(
        label=_("Replica of"),
        required=False,
        max_length=200,
        help_text=_("If it replicates a real person, their name. People who chat are told that it is a replica."),
    )
    consent = forms.BooleanField(label=_("This person has agreed to be replicated"), required=False)

    def __init__(self, *args: Any, is_team: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if is_team and not self.initial.get("replica_of"):  # A name that was given before can still be taken away.
            del self.fields["replica_of"], self.fields["consent"]

    def clean_consent(self) -> bool:
        # The box was ticked for the person who was named before. Naming another takes two steps.
        inherited = self.initial.get("consent") and "replica_of" in self.changed_data
        if inherited and self.cleaned_data["consent"] and self.cleaned_data.get("replica_of"):
            raise forms.ValidationError(
                _("That consent was another person's. Save the new name as a draft without it first.")
            )
        return self.cleaned_data["consent"]

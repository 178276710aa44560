import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from avatars.character.models import Character
from avatars.character.models.character import DIALS, SETTINGS, TRAITS
from avatars.character.validation import MAX_STORY, MAX_TITLE
from avatars.character.wording import EXPLANATIONS

DIVIDER = "\n---\n"


class Slider(forms.NumberInput):
    input_type = "range"


class TraitsForm(forms.ModelForm):
    class Meta:
        model = Character
        fields = SETTINGS
        help_texts = EXPLANATIONS
        widgets = dict.fromkeys(SETTINGS, Slider({"min": 0, "max": 1, "step": 0.01}))

    def traits(self) -> list[forms.BoundField]:
        return [self[name] for name in TRAITS]

    def dials(self) -> list[forms.BoundField]:
        return [self[name] for name in DIALS]

    @classmethod
    def of(cls, character: Character, data: Any = None) -> Any:
        """Not bound to the row, since only the service changes that."""
        initial = {name: getattr(character, name) for name in SETTINGS}
        return cls(data, initial={**initial, "samples": DIVIDER.join(character.samples)})


class CharacterForm(TraitsForm):
    samples = forms.CharField(
        label=_("Samples of the expert's writing"),
        required=False,
        widget=forms.Textarea({"rows": 8}),
        help_text=_("A few replies or letters, with a line of --- between them. They give no answers, only the voice."),
    )

    def clean_samples(self) -> list[str]:
        parts = re.split(r"(?m)^[ \t]*-{3,}[ \t]*$", self.cleaned_data["samples"].replace("\r\n", "\n"))
        return [part.strip() for part in parts if part.strip()]


class StoryForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    text = forms.CharField(label=_("The story"), max_length=MAX_STORY, widget=forms.Textarea({"rows": 4}))
    topics = forms.CharField(
        label=_("Topics"), required=False, help_text=_("Words of the questions that it fits, with commas between them.")
    )

    def clean_topics(self) -> list[str]:
        return [each.strip() for each in re.split("[,，、]", self.cleaned_data["topics"]) if each.strip()]

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from avatars.character.models.values import MAX_DELAY, MAX_NAME, MAX_WHY, Tenet
from avatars.character.values.asking import MAX_LENGTH

Kind = Tenet.Kind


class TenetForm(forms.Form):
    thing = forms.CharField(label=_("Thing"), max_length=MAX_NAME)

    def tenet(self) -> dict[str, Any]:
        return self.cleaned_data


class StanceForm(TenetForm):
    worth = forms.FloatField(
        label=_("Worth"), min_value=-1, max_value=1, help_text=_("From -1, wholly against, to 1, wholly in favour.")
    )
    why = forms.CharField(label=_("Why, in the expert's words"), max_length=MAX_WHY, required=False)

    def tenet(self) -> dict[str, Any]:
        return {**self.cleaned_data, "kind": Kind.STANCE}


class ClassForm(TenetForm):
    kind = forms.ChoiceField(
        label=_("How they are linked"), choices=[(k.value, k.label) for k in (Kind.CLASS, Kind.NAME)]
    )
    other = forms.CharField(label=_("Class or usual name"), max_length=MAX_NAME)


class CauseForm(TenetForm):
    kind = forms.ChoiceField(
        label=_("How they are linked"), choices=[(k.value, k.label) for k in (Kind.CAUSES, Kind.PREVENTS)]
    )
    other = forms.CharField(label=_("Its effect"), max_length=MAX_NAME)
    delay_days = forms.IntegerField(label=_("Delay in days"), min_value=0, max_value=MAX_DELAY, initial=0)
    likelihood = forms.FloatField(label=_("Likelihood, from 0 to 1"), min_value=0, max_value=1, initial=1)


class TryForm(forms.Form):
    question = forms.CharField(
        label=_("Question"), max_length=MAX_LENGTH, help_text=_("Such as “Should I have cola or water?”")
    )

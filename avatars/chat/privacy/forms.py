from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from avatars.chat.privacy.preferences import MAX_DAILY_CAP, time_zones
from avatars.chat.privacy.services import MAX_FACT


def _time(label: Any) -> forms.TimeField:
    return forms.TimeField(label=label, required=False, widget=forms.TimeInput({"type": "time"}, format="%H:%M"))


class PreferencesForm(forms.Form):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(name, name.replace("_", " ")) for name in sorted(time_zones())],
        help_text=_("It decides which day “yesterday” is, and when your quiet hours are."),
    )
    direct = forms.BooleanField(label=_("Just tell me, without listening first"), required=False)
    follow_ups = forms.BooleanField(label=_("Avatars may follow up without being asked"), required=False)
    quiet_from = _time(_("Quiet from"))
    quiet_until = _time(_("Quiet until"))
    daily_cap = forms.IntegerField(label=_("Most follow-ups in a day"), min_value=0, max_value=MAX_DAILY_CAP)


class FactForm(forms.Form):
    text = forms.CharField(max_length=MAX_FACT)

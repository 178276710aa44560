from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from avatars.gateways.models import Widget
from avatars.gateways.widget.services import COLOUR


class LinesField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return super().clean(value).replace(",", " ").split()


class WidgetForm(forms.Form):
    enabled = forms.BooleanField(label=_("Show the widget on these sites"), required=False)
    origins = LinesField(
        label=_("Allowed sites"),
        help_text=_("One origin a line, such as https://www.example.com. Every other site is refused."),
        error_messages={"required": _("Name at least one site that may show the widget.")},
        max_length=30_000,
        widget=forms.Textarea({"rows": 3, "spellcheck": "false"}),
    )
    colour = forms.RegexField(
        COLOUR, label=_("Colour"), help_text=_("Text is adjusted to stay readable."), widget=forms.ColorInput
    )
    theme = forms.ChoiceField(label=_("Theme"), choices=Widget.Theme)
    requires_identity = forms.BooleanField(
        label=_("Only for users whom your site has signed in"),
        help_text=_("Otherwise anonymous visitors may chat too."),
        required=False,
    )

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from avatars.teams.models import Tool
from avatars.teams.tools.services import FIELDS, MAX_SECRET


class ToolForm(forms.ModelForm):
    secret = forms.CharField(
        label=_("Secret"),
        max_length=MAX_SECRET,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("Sent as a bearer token. Stored encrypted, and never shown again."),
    )
    forget_secret = forms.BooleanField(label=_("Remove the saved secret"), required=False)

    class Meta:
        model = Tool
        fields = FIELDS
        labels = {
            "name": _("Name"),
            "description": _("Description"),
            "kind": _("Kind"),
            "url": _("Address"),
            "remote_name": _("Name on the MCP server"),
            "argument": _("Input field"),
            "has_effects": _("It changes something, so a person approves each call"),
        }
        help_texts = {
            "name": _("A step calls it by beginning with “use” and this name."),
            "remote_name": _("Leave this empty if it is the same, or for an HTTP endpoint."),
            "argument": _("The step's words are sent in this field. A JSON object is sent as it is."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.has_secret:
            self.fields["secret"].help_text = _("A secret is saved. Leave this empty to keep it for the same address.")
        else:
            del self.fields["forget_secret"]

    def values(self) -> dict[str, Any]:
        data = self.cleaned_data
        secret = data["secret"] or ("" if data.get("forget_secret") else None)
        return {**{name: data[name] for name in FIELDS}, "secret": secret}

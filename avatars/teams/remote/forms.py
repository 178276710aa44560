from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from avatars.teams.models import Agent
from avatars.teams.remote.services import MAX_KEY


class AgentForm(forms.Form):
    url = forms.CharField(
        label=_("Address"), max_length=500, help_text=_("The agent's address, or its card's, which ends in .json.")
    )
    key = forms.CharField(
        label=_("API key"),
        max_length=MAX_KEY,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("Sent as a bearer token. Stored encrypted, and never shown again."),
    )
    forget_key = forms.BooleanField(label=_("Remove the saved key"), required=False)

    def __init__(self, data: Any = None, *, agent: Agent | None) -> None:
        super().__init__(data, initial={"url": agent.url} if agent else {})
        if agent and agent.has_key:
            self.fields["key"].help_text = _("A key is saved. Leave this empty to keep it for the same address.")
        else:
            del self.fields["forget_key"]

    def values(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {"url": data["url"], "key": data["key"] or ("" if data.get("forget_key") else None)}

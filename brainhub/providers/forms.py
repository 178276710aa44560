from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from brainhub.providers.services import MAX_KEY, MAX_MODEL, MAX_URL


class ProviderForm(forms.Form):
    url = forms.CharField(
        label=_("Address"), max_length=MAX_URL, help_text=_("The provider's base URL. Most end in /v1.")
    )
    model = forms.CharField(label=_("Model"), max_length=MAX_MODEL, help_text=_("Its name, as the provider spells it."))
    key = forms.CharField(
        label=_("API key"),
        max_length=MAX_KEY,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("Stored encrypted, and never shown again. A server of your own may need none."),
    )
    forget_key = forms.BooleanField(label=_("Remove the saved key"), required=False)

    def __init__(self, *args: Any, has_key: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if has_key:
            self.fields["key"].help_text = _("A key is saved. Leave this empty to keep it for the same address.")
        else:
            del self.fields["forget_key"]

    def values(self) -> dict[str, Any]:
        data = self.cleaned_data
        key = data["key"] or ("" if data.get("forget_key") else None)
        return {"url": data["url"], "model": data["model"], "key": key}

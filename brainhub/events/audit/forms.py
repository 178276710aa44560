from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from brainhub.events.audit.selectors import AUDIT_TOPICS, author_list
from brainhub.tenants.actors import Actor


def _day(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class AuditFilterForm(forms.Form):
    by = forms.UUIDField(label=_("By"), required=False, widget=forms.Select)
    topic = forms.ChoiceField(label=_("Topic"), required=False, choices={"": _("Everything")} | AUDIT_TOPICS)
    since = _day(_("First day"))
    until = _day(_("Last day"))

    def __init__(self, *args: Any, actor: Actor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        people, keys = author_list(actor=actor)
        self.fields["by"].widget.choices = [
            ("", _("Anyone")),
            (_("Members"), [(person.pk, person.email) for person in people]),
            (_("API keys"), [(key.pk, key.name) for key in keys]),
        ]

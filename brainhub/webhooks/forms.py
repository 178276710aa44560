from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from brainhub.events.wording import TOPICS
from brainhub.net import MAX_URL
from brainhub.webhooks.models import Webhook
from brainhub.webhooks.services import OVERLAP_HOURS

# Not "job": the pages call it "Failed jobs", but the topic holds the others too.
CHOICES = {("job.failed" if topic == "job" else topic): label for topic, label in TOPICS.items()}


class WebhookForm(forms.Form):
    url = forms.CharField(label=_("Address"), max_length=MAX_URL, widget=forms.URLInput)
    topics = forms.MultipleChoiceField(
        label=_("Events"),
        choices=CHOICES,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Choose none to be told of everything."),
    )
    kinds = forms.CharField(
        label=_("Other events"),
        required=False,
        max_length=5000,
        help_text=_("Kinds or topics from the journal, such as document.ready or goal, with spaces between them."),
    )
    is_on = forms.BooleanField(label=_("Send events"), required=False, initial=True)

    @staticmethod
    def initial_for(webhook: Webhook) -> dict[str, Any]:
        others = " ".join(kind for kind in webhook.kinds if kind not in CHOICES)
        return {"url": webhook.url, "topics": webhook.kinds, "kinds": others, "is_on": webhook.is_on}

    def values(self) -> dict[str, Any]:
        data = self.cleaned_data
        kinds = [*data["topics"], *data["kinds"].replace(",", " ").replace("\uff0c", " ").split()]
        return {"url": data["url"], "kinds": kinds, "is_on": data["is_on"]}


class RotationForm(forms.Form):
    overlap_hours = forms.TypedChoiceField(
        label=_("The old secret"),
        coerce=int,
        initial=OVERLAP_HOURS,
        widget=forms.RadioSelect,
        choices=[(OVERLAP_HOURS, _("Keeps working for a day")), (0, _("Stops working at once"))],
    )

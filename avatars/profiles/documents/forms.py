from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from brainhub.net import MAX_URL
from knowledge.library.corrections import MAX_PASSAGE
from knowledge.library.feeds.services import DAILY
from knowledge.library.models import Document
from knowledge.library.readers import MAX_CHARACTERS
from knowledge.library.services import MAX_PASSWORD, MAX_SOURCE, MAX_TITLE

SCHEDULES = {1: _("Every hour"), DAILY: _("Every day"), 7 * DAILY: _("Every week"), 0: _("Only when asked")}


def _source_field() -> forms.CharField:
    help_text = _("Who stands behind it, such as a maker or an author.")
    return forms.CharField(label=_("Source"), max_length=MAX_SOURCE, required=False, help_text=help_text)


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("File password"),
        help_text=_("Only if the file has one. It is forgotten once the file has been read."),
        max_length=MAX_PASSWORD,
        required=False,
        strip=False,
        # Or the browser would fill in the password that signs this person in.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class AccessForm(forms.Form):
    members_only = forms.BooleanField(
        label=_("Members only"), help_text=_("It is not used to answer the public."), required=False
    )
    quote_only = forms.BooleanField(
        label=_("Not downloadable"),
        help_text=_("Answers quote it, but only those who build avatars can download or read the whole of it."),
        required=False,
    )


class RestrictingForm(AccessForm):
    """A box that is not ticked leaves the setting as it is, so that a new version never opens a document up."""

    def options(self) -> dict[str, Any]:
        options = dict(self.cleaned_data)
        options["members_only"] = options["members_only"] or None
        options["downloadable"] = False if options.pop("quote_only") else None
        return options


class UploadForm(PasswordForm, RestrictingForm):
    """What goes with the files. They are taken one by one, so that a bad one does not hold the others back."""

    source = _source_field()
    field_order = ["source", "password"]


class TextForm(RestrictingForm):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    text = forms.CharField(
        label=_("Text"), help_text=_("Plain text or Markdown."), max_length=MAX_CHARACTERS, widget=forms.Textarea
    )
    source = _source_field()
    field_order = ["title", "text", "source"]


class ScheduleForm(forms.Form):
    hours = forms.TypedChoiceField(label=_("Refresh"), choices=SCHEDULES, coerce=int, initial=DAILY)


class FeedForm(ScheduleForm, RestrictingForm):
    url = forms.CharField(
        label=_("Web address"),
        help_text=_("A page, or a sitemap for all the pages that it lists."),
        max_length=MAX_URL,
        widget=forms.URLInput({"placeholder": "https://"}),
    )
    source = _source_field()
    field_order = ["url", "hours", "source"]


class PassageForm(forms.Form):
    text = forms.CharField(
        label=_("Text"),
        help_text=_("The original file stays as it is. A new version of the file replaces your corrections."),
        max_length=MAX_PASSAGE,
        widget=forms.Textarea,
    )


class FilterForm(forms.Form):
    title = forms.CharField(required=False)
    status = forms.ChoiceField(choices=Document.Status.choices, required=False)

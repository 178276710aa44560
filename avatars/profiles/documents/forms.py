from django import forms
from django.utils.translation import gettext_lazy as _

from knowledge.library.models import Document
from knowledge.library.readers import MAX_CHARACTERS
from knowledge.library.services import MAX_PASSWORD, MAX_SOURCE, MAX_TITLE


def _source_field() -> forms.CharField:
    help_text = _("Who stands behind it, such as a maker or an author.")
    return forms.CharField(label=_("Source"), max_length=MAX_SOURCE, required=False, help_text=help_text)


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("PDF password"),
        help_text=_("Only if the file has one. It is forgotten once the file has been read."),
        max_length=MAX_PASSWORD,
        required=False,
        strip=False,
        # Or the browser would fill in the password that signs this person in.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class UploadForm(PasswordForm):
    """What goes with the files. They are taken one by one, so that a bad one does not hold the others back."""

    source = _source_field()
    field_order = ["source", "password"]


class TextForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    text = forms.CharField(
        label=_("Text"), help_text=_("Plain text or Markdown."), max_length=MAX_CHARACTERS, widget=forms.Textarea
    )
    source = _source_field()


class FilterForm(forms.Form):
    title = forms.CharField(required=False)
    status = forms.ChoiceField(choices=Document.Status.choices, required=False)

from django import forms

from avatars.chat.services import MAX_CORRECTION


class FeedbackForm(forms.Form):
    helpful = forms.BooleanField(required=False)
    correction = forms.CharField(required=False, max_length=MAX_CORRECTION)


class RetractionForm(forms.Form):
    text = forms.CharField(max_length=MAX_CORRECTION)

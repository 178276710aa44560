from django import forms

from brainhub.brain.learning.skills import MAX_EXAMPLE, MAX_RESPONSE


class ReplyForm(forms.Form):
    text = forms.CharField(max_length=MAX_RESPONSE)


class SkillForm(forms.Form):
    question = forms.CharField(max_length=MAX_EXAMPLE, required=False)
    response = forms.CharField(max_length=MAX_RESPONSE, required=False)

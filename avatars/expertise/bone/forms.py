from django import forms
from django.utils.translation import gettext_lazy as _


class RuleTextField(forms.Field):
    """Not trimmed and not screened, so that the parser can name the line and column of any fault."""

    def to_python(self, value: str | None) -> str:
        return (value or "").replace("\r\n", "\n")


class RulesForm(forms.Form):
    text = RuleTextField(required=False)
    revision = forms.CharField(required=False)
    overtaken_by = forms.CharField(required=False)  # The revision that the writer has seen, and chose to replace.


class TableForm(forms.Form):
    file = forms.FileField(
        label=_("CSV or Excel file"), widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods"})
    )


class ShareForm(forms.Form):
    line = forms.IntegerField(label=_("Line"), min_value=1)
    revision = forms.CharField(required=False)

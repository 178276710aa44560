from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from brainhub.hosting.services import PLAN_FIELDS
from brainhub.tenants.models import Plan


class PlanForm(forms.Form):
    """Not a ModelForm, which would refuse a second default before the service could move it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(forms.fields_for_model(Plan, PLAN_FIELDS))


class TenantPlanForm(forms.Form):
    plan = forms.ModelChoiceField(
        Plan.objects.order_by("name"), label=_("Workspace plan"), required=False, empty_label=_("No plan, no limits")
    )


class MonthForm(forms.Form):
    month = forms.DateField(required=False, input_formats=["%Y-%m"])

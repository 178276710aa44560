"""How forms are drawn: `{{ form }}` and `{{ form.name.as_field_group }}` use the shell's markup."""

from typing import Any

from django.forms import BoundField, Widget
from django.forms.renderers import TemplatesSetting
from django.utils.functional import lazy
from django.utils.html import format_html
from django.utils.safestring import SafeString


class TidyField(BoundField):
    def build_widget_attrs(self, attrs: dict[str, Any], widget: Widget | None = None) -> dict[str, Any]:
        attrs = super().build_widget_attrs(attrs, widget)
        if self.field.widget.attrs.get("placeholder") == self.label:
            attrs["placeholder"] = False  # allauth repeats labels there, which makes a field look filled in.
        return attrs


class FormRenderer(TemplatesSetting):
    """Needs `django.forms` among the installed apps, for the widgets' own templates."""

    bound_field_class = TidyField
    form_template_name = "web/forms/form.html"
    field_template_name = "web/forms/field.html"


def _described(label: object, description: object) -> SafeString:
    return format_html('{} <span class="help">{}</span>', label, description)


# A choice's label with a line of explanation beneath it. Lazy, so that it is translated for each reader.
described = lazy(_described, SafeString)

"""How forms are drawn: `{{ form }}` and `{{ form.name.as_field_group }}` use the shell's markup."""

from django.forms.renderers import TemplatesSetting
from django.utils.functional import lazy
from django.utils.html import format_html
from django.utils.safestring import SafeString


class FormRenderer(TemplatesSetting):
    """Needs `django.forms` among the installed apps, for the widgets' own templates."""

    form_template_name = "web/forms/form.html"
    field_template_name = "web/forms/field.html"


def _described(label: object, description: object) -> SafeString:
    return format_html('{} <span class="help">{}</span>', label, description)


# A choice's label with a line of explanation beneath it. Lazy, so that it is translated for each reader.
described = lazy(_described, SafeString)

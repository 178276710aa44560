from django.conf import settings
from django.templatetags.static import static

from avatars.gateways.widget.selectors import widget_of
from avatars.profiles.models import Avatar


def script_tag(avatar: Avatar) -> str | None:
    """What a partner pastes into its pages, as plain text. None while the widget is off."""
    if not widget_of(avatar=avatar).enabled:
        return None
    source = settings.BRAINHUB_URL + static("js/widget.js")
    return f'<script src="{source}" data-avatar="{avatar.pk}" async></script>'

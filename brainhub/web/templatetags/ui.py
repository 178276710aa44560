"""The template tags of the shell. docs/interface.md shows each in use."""

import zlib
from datetime import datetime
from functools import cache

from django import template
from django.template import Context
from django.urls import NoReverseMatch, reverse
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from lucide.templatetags.lucide import lucide

from brainhub.web.charts import map_styles_id

register = template.Library()
register.simple_tag(map_styles_id, name="map_styles_id")

TINTS = 6
TIME_FORMATS = {"datetime": "DATETIME_FORMAT", "date": "DATE_FORMAT", "time": "TIME_FORMAT"}


@cache
def _svg(name: str) -> SafeString:
    return mark_safe(lucide(name, size=16, **{"class": "icon", "aria-hidden": "true"}))


@register.simple_tag
def icon(name: str) -> SafeString:
    """A Lucide icon. Screen readers skip it, so the words beside it or an aria-label must say it all."""
    return _svg(name)


@register.simple_tag
def when(moment: datetime | None, show: str = "datetime") -> str:
    """A moment, which the browser rewrites in its own time zone."""
    if not moment:
        return "–"
    text = formats.date_format(timezone.localtime(moment), TIME_FORMATS[show])
    stamp = moment.isoformat(timespec="seconds")
    return format_html('<time datetime="{}" data-local="{}">{}</time>', stamp, show, text)


@register.filter
def percent(share: float | str | None, digits: int = 0) -> str:
    """0.42 as 42%, and a dash where nothing has been measured."""
    return "–" if share is None or share == "" else f"{float(share):.{digits}%}"


@register.simple_tag
def avatar(name: str, picture: str | None = None, size: str = "") -> SafeString:
    """The picture at an address, or else the name's initial in a tint that the name always gets."""
    if picture:
        return format_html('<img class="avatar {}" src="{}" alt="">', size, picture)
    name = str(name)
    initial = next((character for character in name if character.isalnum()), "?").upper()
    tint = zlib.crc32(name.encode(errors="replace")) % TINTS + 1
    return format_html('<span class="avatar {} tint-{}" aria-hidden="true">{}</span>', size, tint, initial)


@register.simple_tag(takes_context=True)
def nav_link(context: Context, route: str, label: str, *args: object, icon: str = "", section: str = "") -> str:
    """A link that is marked as current on its own route, and on the routes and namespaces that `section` lists."""
    try:
        url = reverse(route, args=args)
    except NoReverseMatch:
        return ""  # As with `{% url ... as ... %}`: one missing section must not take every page down.
    match = getattr(context.get("request"), "resolver_match", None)
    current = match is not None and not {match.view_name, match.namespace}.isdisjoint([route, *section.split()])
    mark = mark_safe(' aria-current="page"') if current else ""
    return format_html('<a href="{}"{}>{}{}</a>', url, mark, _svg(icon) if icon else "", label)


@register.simple_tag(takes_context=True)
def theme(context: Context) -> str:
    """The theme that this browser has chosen: light, dark or system."""
    chosen = getattr(context.get("request"), "COOKIES", {}).get("theme")
    return chosen if chosen in ("light", "dark") else "system"


@register.filter(is_safe=True)
def page_title(title: str) -> str:
    return f"{title.strip()} · Brainhub" if title.strip() else "Brainhub"

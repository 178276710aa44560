from django import template
from django.urls import reverse

from brainhub.events.wording import KINDS, ROUTES
from brainhub.tenants.models import JournalEntry

register = template.Library()


@register.filter
def entry_label(entry: JournalEntry) -> str:
    return str(KINDS.get(entry.kind, entry.kind))


@register.filter
def entry_url(entry: JournalEntry) -> str:
    noun, _, verb = entry.kind.partition(".")
    return reverse(ROUTES[noun], args=[entry.subject]) if noun in ROUTES and verb != "deleted" else ""

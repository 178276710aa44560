from django import template
from django.utils.html import format_html

from knowledge.beliefs.models import Review
from knowledge.beliefs.selectors.sources import name_of

register = template.Library()
register.filter("source_name", name_of)

COUNTED = 99
TONES = {"held": "good", "contested": "warning", "challenge": "warning", "implausible": "warning"}


@register.filter
def tone(status: str) -> str:
    return TONES.get(status, "neutral")


@register.simple_tag
def with_reviews_waiting(label: str, tenant_id: object) -> str:
    """A link's label, with the number of open reviews. It is on every page, so it stops counting early."""
    if not tenant_id or not (count := Review.objects.filter(decision="")[: COUNTED + 1].count()):
        return label
    shown = f"{COUNTED}+" if count > COUNTED else count
    return format_html('<span class="grow">{}</span> <span class="badge warning">{}</span>', label, shown)

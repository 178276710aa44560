from django import template

from avatars.chat.models import Handoff

register = template.Library()


@register.simple_tag
def handoffs_waiting() -> int:
    return Handoff.objects.filter(status=Handoff.Status.WAITING).count()

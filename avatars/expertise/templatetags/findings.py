from django import template

from avatars.expertise import wording
from avatars.expertise.consulting import telling

register = template.Library()
register.filter("label", wording.label)
register.filter("listing", wording.listing)
register.filter("chance", telling.chance)
register.simple_tag(wording.finding_text)
register.simple_tag(wording.findings_text)

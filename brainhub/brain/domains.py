"""Domains are paths, and the same path is the same domain however it was typed."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from brainhub.brain.models import Domain
from brainhub.language.text import normalize

MAX_PATH = 200


def domain_for(path: str) -> Domain:
    parts = [part.strip() for part in normalize(path).split("/")]
    tidy = "/".join(filter(None, parts))
    if not 0 < len(tidy) <= MAX_PATH:
        advice = _("Give a path of up to %(count)d characters, such as “medicine/herbs”.") % {"count": MAX_PATH}
        raise ValidationError({"domain": advice})
    return Domain.objects.get_or_create(path=tidy)[0]

"""Counting a tenant's tokens, and keeping them within its plan."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from brainhub.language.llm import Fault, ProviderError, Reply
from brainhub.providers.models import Usage
from brainhub.tenants.quotas import month_start, quota_check
from brainhub.web.api import OverQuota


@contextmanager
def call_counted(*, purpose: str, at_most: int) -> Iterator[Reply]:
    """Reserves the most that a call can cost, and afterwards counts what the reply says that it did cost."""
    row = Usage.objects.filter(pk=_reserve(timezone.now().date(), purpose, at_most))
    reply, failed = Reply(), False
    try:
        yield reply
    except ProviderError:
        failed = True
        raise
    finally:
        row.update(
            calls=F("calls") + 1,
            failures=F("failures") + int(failed),
            estimates=F("estimates") + int(reply.estimated),
            prompt_tokens=F("prompt_tokens") + reply.prompt_tokens,
            completion_tokens=F("completion_tokens") + reply.completion_tokens,
            reserved_tokens=F("reserved_tokens") - at_most,
        )


def tokens_this_month() -> int:
    tokens = F("prompt_tokens") + F("completion_tokens") + F("reserved_tokens")
    return Usage.objects.filter(day__gte=month_start()).aggregate(all=Sum(tokens, default=0))["all"]


@transaction.atomic
def _reserve(day: date, purpose: str, tokens: int) -> int:
    try:
        quota_check("tokens", adding=tokens)
    except OverQuota:
        raise ProviderError(Fault.PLAN) from None
    usage, _created = Usage.objects.get_or_create(day=day, purpose=purpose)
    Usage.objects.filter(pk=usage.pk).update(reserved_tokens=F("reserved_tokens") + tokens)
    return usage.pk

"""Every question is counted before it is answered, so that those asked at one moment cannot pass a quota together."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date

from django.db import DatabaseError, connection, transaction
from django.db.models import F, Sum
from django.utils import timezone

from brainhub.tenants.actors import Actor
from brainhub.tenants.models import QuestionCount, digest
from brainhub.tenants.quotas import QUOTAS, month_start, quota_check, quota_limit, seconds_to_next_month
from brainhub.tenants.rates import rate_take, visitor_rate
from brainhub.tenants.scope import current_tenant_id
from brainhub.web.api import OverQuota, TooMany

# Not flushed, since the commit of the answer flushes all that came before it.
_COUNT = """
    INSERT INTO tenants_questioncount AS today (tenant_id, day, count)
    SELECT tenant.id, %(day)s, 1
    FROM tenants_tenant tenant LEFT JOIN tenants_plan plan ON plan.id = tenant.plan_id
    WHERE tenant.id = %(tenant)s AND (plan.questions IS NULL OR %(checked)s)
    ON CONFLICT (tenant_id, day) DO UPDATE SET count = today.count + 1;
    SET LOCAL synchronous_commit = off
"""


@contextmanager
def question_counted(actor: Actor) -> Iterator[None]:
    """Raises `TooMany` past the plan's quota or a visitor's rate. A question that ends in an error is given back."""
    if visitor := actor.visitor or actor.user_name:
        rate_take(f"{actor.tenant_id}:visitor:{digest(visitor)}", visitor_rate())
    day = timezone.now().date()
    if not _count(day, checked=False):
        try:
            with transaction.atomic():
                quota_check("questions", adding=1)
                _count(day, checked=True)
        except OverQuota:
            raise _used_up() from None
    try:
        yield
    except Exception:
        with suppress(DatabaseError):
            QuestionCount.objects.filter(day=day).update(count=F("count") - 1)
        raise


def questions_check() -> None:
    """Counts nothing. It is for a door that sends its status before it asks."""
    if (limit := quota_limit("questions")) is not None and questions_this_month() >= limit:
        raise _used_up()


def questions_this_month() -> int:
    return QuestionCount.objects.filter(day__gte=month_start()).aggregate(all=Sum("count", default=0))["all"]


def _count(day: date, *, checked: bool) -> bool:
    """Where there is no quota this one statement is all that it takes."""
    with connection.cursor() as cursor:
        cursor.execute(_COUNT, {"tenant": current_tenant_id(), "day": day, "checked": checked})
        return bool(cursor.rowcount)


def _used_up() -> TooMany:
    return TooMany(str(QUOTAS["questions"].refusal), wait=seconds_to_next_month(), code="quota_exceeded")

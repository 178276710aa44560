"""Growth over time: what is known, and where the answers came from, day by day."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import accumulate
from typing import Any

from django.db.models import Count, DateTimeField, Q, Value
from django.db.models.functions import Greatest, Least, TruncDate
from django.utils import timezone

from brainhub.brain.models import Experience, Insight, Layer
from brainhub.brain.reports.answers import sources
from brainhub.brain.reports.catalogue import WATCHERS
from brainhub.tenants.actors import Actor

PERIODS = (7, 30, 90)
MAX_DAYS = 366


@dataclass(frozen=True, slots=True)
class History:
    days: list[date]
    insights: dict[str, list[int]]  # By layer: how many stood at the end of each day.
    answers: dict[str, list[int]]  # By source: how many were given on each day.


def history_get(*, actor: Actor, days: int = 30) -> History:
    actor.require_tenant_wide(*WATCHERS)
    now = timezone.now()
    dates = [timezone.localdate(now) - timedelta(days=back) for back in reversed(range(days))]
    start = timezone.make_aware(datetime.combine(dates[0], time.min))

    # Whatever happened before the period is counted on its first day.
    first_day = Value(start, DateTimeField())
    began = Insight.objects.annotate(day=TruncDate(Greatest("created_at", first_day)))
    ended = Insight.objects.filter(Q(withdrawn_at__lte=now) | Q(expires_at__lte=now)).annotate(
        day=TruncDate(Greatest(Least("withdrawn_at", "expires_at"), "created_at", first_day))
    )
    changes: Counter[tuple[str, date]] = Counter()
    for sign, rows in ((1, began), (-1, ended)):
        for layer, day, count in rows.values_list("layer", "day").annotate(count=Count("pk")):
            changes[layer, day] += sign * count

    recent = Experience.objects.filter(created_at__gte=start).values(day=TruncDate("created_at"))
    counts = {source: Count("pk", filter=condition) for source, condition in sources().items()}
    given: dict[date, Any] = {row["day"]: row for row in recent.annotate(**counts)}
    return History(
        dates,
        {layer: list(accumulate(changes[layer, day] for day in dates)) for layer in Layer.values},
        {source: [given[day][source] if day in given else 0 for day in dates] for source in counts},
    )

"""What the scheduler starts. Each only queues a job for the tenants that have something to do."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from celery import shared_task
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from brainhub.brain.models import Holding, Mind, Use
from brainhub.brain.sharing.queueing import FLOW_JOB, FOLD, SPREAD, flow_soon
from brainhub.events.models import Job
from brainhub.tenants.directory import tenants_with
from brainhub.tenants.models import JournalEntry
from brainhub.tenants.scope import tenant_scope

NIGHT = range(2, 5)  # Hours, UTC.
LONGEST_AWAKE = timedelta(hours=36)  # An installation that is off at night dreams by day.
NEWS = ("answer.given", "answer.confirmed", "answer.corrected", "answer.rejected", "avatar.updated", "brain.dreamed",
        "document.ready", "document.deleted", "flow.finished", "insight.taught", "insight.edited", "insight.improved",
        "insight.recalled", "insight.withdrawn", "transfer.rolled_back")  # fmt: skip


@shared_task
def fold_uses() -> None:
    for tenant_id in tenants_with(Use, folded=False):
        with tenant_scope(tenant_id), transaction.atomic():
            flow_soon(FOLD)


@shared_task
def run_flows() -> None:
    for tenant_id in tenants_with(Mind):
        with tenant_scope(tenant_id), transaction.atomic():
            if oldest := Holding.objects.order_by("created_at").values_list("created_at", flat=True).first():
                for flow in _due_flows(oldest):
                    flow_soon(flow)


def _due_flows(since: datetime) -> Iterator[str]:
    def last(flow: str) -> datetime:
        runs = Job.objects.filter(kind=FLOW_JOB, subject=None, arguments__flow=flow)
        return runs.aggregate(at=Max("created_at"))["at"] or since

    now = timezone.now()
    if now - last("dream") > (timedelta(hours=12) if now.hour in NIGHT else LONGEST_AWAKE):
        yield "dream"
    if JournalEntry.objects.filter(kind__in=NEWS, created_at__gte=last(SPREAD) - timedelta(seconds=30)).exists():
        yield SPREAD

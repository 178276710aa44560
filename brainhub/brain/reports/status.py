"""The brain as it stands: its counts, its avatars' trust, and what its flows did last."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from brainhub.brain.flows import FLOWS
from brainhub.brain.minds import policy_get
from brainhub.brain.models import Holding, Insight, Mind, Transfer
from brainhub.brain.reports.catalogue import WATCHERS
from brainhub.brain.selectors import mind_list
from brainhub.brain.sharing.queueing import FLOW_JOB
from brainhub.brain.sharing.trust import Trust, trusts_of
from brainhub.events.models import Job
from brainhub.tenants.actors import Actor
from brainhub.tenants.models import JournalEntry

JUST_NOW = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Dream:
    at: datetime
    counts: dict[str, int]


@dataclass(frozen=True, slots=True)
class Status:
    paused: bool
    needs_approval: bool
    avatars: int
    quarantined: int
    insights: int  # In any mind.
    held: int  # In the central brain.
    in_force: int  # Transfers into avatars, those on trial among them.
    on_trial: int
    pending: int
    refused: int
    rolled_back: int
    last_dream: Dream | None


@dataclass(frozen=True, slots=True)
class Standing:
    mind: Mind
    record: Trust
    sent: int  # Transfers in force that began here.
    received: int

    @property
    def trust(self) -> float:
        return round(self.record.value, 4)


def status_get(*, actor: Actor) -> Status:
    actor.require_tenant_wide(*WATCHERS)
    policy, status = policy_get(), Transfer.Status
    minds = mind_list(actor=actor).aggregate(avatars=Count("pk"), quarantined=Count("quarantined_at"))
    transfers = Transfer.objects.aggregate(
        in_force=Count("pk", filter=Q(status__in=Transfer.IN_FORCE) & ~Q(flow=Transfer.Flow.UPLOAD)),
        **{each.value: Count("pk", filter=Q(status=each)) for each in status if each != status.APPLIED},
    )
    insights = Insight.objects.filter(withdrawn_at=None).count()
    held = Holding.objects.filter(mind__domain=None, closed_at=None).count()
    return Status(
        policy.paused,
        policy.needs_approval,
        insights=insights,
        held=held,
        last_dream=_last_dream(),
        **minds,
        **transfers,
    )


def standings_of(minds: list[Mind]) -> list[Standing]:
    trusts = trusts_of(minds)
    in_force = Transfer.objects.filter(status__in=Transfer.IN_FORCE)
    sent = dict(in_force.filter(insight__origin__in=minds).values_list("insight__origin").annotate(Count("pk")))
    received = dict(in_force.filter(receiver__in=minds).values_list("receiver").annotate(Count("pk")))
    return [Standing(mind, trusts[mind.pk], sent.get(mind.pk, 0), received.get(mind.pk, 0)) for mind in minds]


def minds_watched(*, actor: Actor) -> QuerySet[Mind]:
    """Those in quarantine first."""
    actor.require(*WATCHERS)
    return mind_list(actor=actor).order_by("quarantined_at", "name", "pk")


def flow_jobs(*, actor: Actor) -> list[Job]:
    """The flows that are running, or else the one that has only just finished."""
    actor.require_tenant_wide(*WATCHERS)
    jobs = Job.objects.filter(kind=FLOW_JOB, arguments__flow__in=list(FLOWS))
    running = list(jobs.filter(finished_at=None).order_by("created_at")[:3])
    return running or list(jobs.filter(finished_at__gte=timezone.now() - JUST_NOW).order_by("-finished_at")[:1])


def _last_dream() -> Dream | None:
    entry = JournalEntry.objects.filter(kind="brain.dreamed").order_by("created_at").last()
    return Dream(entry.created_at, entry.data) if entry else None

"""Taking lessons back, each way with a preview of what it would do."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from brainhub.brain.minds import changing, policy_get
from brainhub.brain.models import Experience, Holding, Insight, Layer, Mind, Transfer, Use
from brainhub.brain.selectors import STEWARDS, transfer_list
from brainhub.brain.sharing.trust import trust_of
from brainhub.brain.sharing.withdrawal import (
    dependent_holdings,
    descendants,
    insight_close,
    sender_blame,
    transfer_end,
)
from brainhub.brain.signals import lesson_recalled
from brainhub.tenants.actors import Actor


@dataclass(frozen=True, slots=True)
class Preview:
    holdings: list[Holding]  # What is removed.
    derived: list[Holding]  # What goes with it.
    answers: QuerySet[Experience]  # Those that used any of it, newest first. Each id is also an answer's.
    sender: Mind
    trust_before: float
    trust_after: float


def rollback_preview(*, transfer: Transfer) -> Preview:
    """After the rollback it still lists the answers that used the lesson."""
    return _transfers_preview([transfer], transfer.insight.origin)


@changing()
def transfer_rollback(*, actor: Actor, transfer: Transfer, reason: str = "") -> Transfer:
    """In force when it returns, and harmless to repeat. A transfer that still waits is declined."""
    actor.require(*STEWARDS)
    transfer.refresh_from_db()
    if transfer.status != Transfer.Status.REFUSED:
        ending = Transfer.Ending.UNDONE if transfer.holding_id else Transfer.Ending.DECLINED
        transfer_end(transfer, ending, actor=actor, note=reason)
    return transfer


def transfers_since(*, actor: Actor, sender: Mind, since: datetime) -> QuerySet[Transfer]:
    """What an avatar has sent since then, and is in force or waiting."""
    sent = transfer_list(actor=actor).filter(insight__origin=sender, decided_at__gte=since, ended_at=None)
    return sent.exclude(status=Transfer.Status.REFUSED).order_by("decided_at")


def undo_since_preview(*, actor: Actor, sender: Mind, since: datetime) -> Preview:
    return _transfers_preview(list(transfers_since(actor=actor, sender=sender, since=since)), sender)


@changing()
def transfers_undo_since(*, actor: Actor, sender: Mind, since: datetime, reason: str = "") -> list[Transfer]:
    """One action, which costs the sender one rollback for each lesson."""
    actor.require_tenant_wide(*STEWARDS)
    transfers = list(transfers_since(actor=actor, sender=sender, since=since))
    for transfer in transfers:
        ending = Transfer.Ending.UNDONE if transfer.holding_id else Transfer.Ending.DECLINED
        transfer_end(transfer, ending, actor=actor, note=reason, blame=False)
    for insight in {transfer.insight for transfer in transfers if transfer.holding_id}:
        sender_blame(insight)
    return transfers


def recall_preview(*, insight: Insight) -> Preview:
    lessons = _same_lesson(insight)
    held = Holding.objects.filter(closed_at=None).select_related("mind", "version", "insight")
    holdings, derived = (
        held.filter(insight__in=lessons),
        held.filter(insight__in=descendants(each.pk for each in lessons)),
    )
    shared = any(not holding.is_own for holding in holdings)
    return _preview(list(holdings), list(derived), _told(lessons), lessons[0].origin, rollbacks=int(shared))


@changing()
def insight_recall(*, actor: Actor, insight: Insight, reason: str = "", correction: str = "") -> int:
    """Withdraws a lesson from everywhere, and has a correction drafted for all who got it. Counts their answers."""
    actor.require_tenant_wide(*STEWARDS)
    lessons = _same_lesson(insight)
    told = list(_told(lessons).values_list("pk", flat=True))
    recalled = False
    for lesson in lessons:
        shared = lesson.transfers.filter(status__in=Transfer.IN_FORCE).exists()
        if insight_close(lesson, ending=Transfer.Ending.RECALLED, actor=actor, note=reason):
            recalled = True
            if shared:
                sender_blame(lesson)
    if recalled:
        lesson_recalled.send(Insight, experience_ids=told, correction=correction)
    return len(told)


@changing()
def insight_withdraw(*, actor: Actor | None, insight: Insight) -> None:
    """Withdraws an insight from everywhere, with no blame and no corrections. With no actor, a flow does it."""
    if actor:
        (actor.require if actor.avatar_id == insight.origin_id else actor.require_tenant_wide)(*STEWARDS)
    insight_close(insight, actor=actor)


def _same_lesson(insight: Insight) -> list[Insight]:
    """An intuition stands for its skill, and a skill for the near-duplicates that were merged with it."""
    roots = [row.source for row in insight.inputs.all()] if insight.layer == Layer.INTUITION else []
    roots = roots or [insight]
    heads = [root.merged_into_id or root.pk for root in roots]
    return list(dict.fromkeys([*roots, *Insight.objects.filter(Q(pk__in=heads) | Q(merged_into__in=heads))]))


def _told(lessons: Sequence[Insight]) -> QuerySet[Experience]:
    ids = [lesson.pk for lesson in lessons]
    intuitions = Insight.objects.filter(pk__in=descendants(ids), layer=Layer.INTUITION)
    return _answers(Holding.objects.filter(Q(insight__in=ids) | Q(insight__in=intuitions)))


def _answers(holdings: QuerySet[Holding] | list[Holding]) -> QuerySet[Experience]:
    used = Use.objects.filter(holding__in=holdings).values("experience")
    return Experience.objects.filter(pk__in=used).select_related("mind", "end_user__user").order_by("-created_at")


def _transfers_preview(transfers: list[Transfer], sender: Mind) -> Preview:
    uploaded = [
        each.insight_id
        for each in transfers
        if each.flow == Transfer.Flow.UPLOAD and not each.ended_at and each.holding_id
    ]
    named = Q(transfer__in=transfers) | Q(insight__in=uploaded, transfer__isnull=False)
    every = Holding.objects.filter(named).select_related("mind", "version", "insight")
    holdings = list(every.filter(closed_at=None))
    derived = list(
        {
            dependent: None
            for holding in holdings
            for dependent in dependent_holdings(holding)
            if dependent not in holdings
        }
    )
    lessons = {holding.insight_id for holding in holdings}
    return _preview(holdings, derived, _answers([*every, *derived]), sender, rollbacks=len(lessons))


def _preview(
    holdings: list[Holding], derived: list[Holding], answers: QuerySet[Experience], sender: Mind, *, rollbacks: int
) -> Preview:
    trust = trust_of(sender).value
    return Preview(holdings, derived, answers, sender, trust, trust * policy_get().rollback_trust ** rollbacks)

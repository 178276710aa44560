"""Closing holdings, and all that rests on them. Call these inside `changing()`."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import F, Q
from django.utils import timezone

from brainhub.brain.learning.examples import examples_remove
from brainhub.brain.minds import policy_get, revise
from brainhub.brain.models import Holding, Input, Insight, Layer, Mind, Scope, Transfer
from brainhub.brain.scopes import narrowest, reaches
from brainhub.brain.sharing.trust import quarantine_check
from brainhub.tenants.actors import Actor
from brainhub.tenants.journal import emit

BLAMELESS = {Transfer.Ending.WITHDRAWN, Transfer.Ending.DECLINED}


def descendants(insight_ids: Iterable[UUID], *, kind: str | None = Input.Kind.DERIVED) -> set[UUID]:
    """All that was derived from these, however indirectly. With no `kind`, the skills that need them too."""
    inputs = Input.objects.filter(kind=kind) if kind else Input.objects.all()
    found: set[UUID] = set()
    frontier = set(insight_ids)
    while frontier := set(inputs.filter(source__in=frontier).values_list("insight_id", flat=True)) - found:
        found |= frontier
    return found


def dependent_holdings(holding: Holding) -> list[Holding]:
    """What cannot stay in a mind without this holding. Its own skills can, even if they needed it."""
    held = Holding.objects.filter(mind_id=holding.mind_id, closed_at=None).select_related("insight", "version")
    own_skill = Q(insight__origin_id=holding.mind_id, insight__layer=Layer.SKILL)
    return list(held.filter(insight__in=descendants([holding.insight_id], kind=None)).exclude(own_skill))


def transfer_emit(transfer: Transfer, *, actor: Actor | None, verb: str = "", **data: Any) -> None:
    insight = transfer.insight
    minds = {"sender": insight.origin_id, "receiver": transfer.receiver_id}
    about = {"flow": transfer.flow, "insight": insight.pk, "layer": insight.layer}
    emit(f"transfer.{verb or transfer.status}", subject=transfer, actor=actor, **minds, **about, **data)


def transfer_end(
    transfer: Transfer, ending: str, *, actor: Actor | None = None, note: str = "", blame: bool = True
) -> bool:
    """Takes a lesson out of its receiver, or declines one that never got in. Says whether it was still open."""
    transfer.refresh_from_db()
    if transfer.ended_at:
        return False
    holding = transfer.holding
    transfer.status = Transfer.Status.ROLLED_BACK if holding else Transfer.Status.REFUSED
    transfer.ending, transfer.ending_note, transfer.ended_at = ending, note, timezone.now()
    transfer.save(update_fields=["status", "ending", "ending_note", "ended_at"])
    if holding or ending == Transfer.Ending.DECLINED:
        transfer_emit(transfer, actor=actor, ending=ending)
    if not holding:
        return True

    _close(holding, actor)
    if transfer.flow == Transfer.Flow.UPLOAD:
        unmerge(transfer.insight)
        passed_on = transfer.insight.transfers.filter(ended_at=None)
        # Out of the brain is out of everyone, unless only its edit was refused there and a person had sent it on.
        for onward in passed_on.filter(requested=False) if ending in BLAMELESS else passed_on:
            cause = ending if ending == Transfer.Ending.RECALLED else Transfer.Ending.WITHDRAWN
            transfer_end(onward, cause, actor=actor, note=note, blame=False)
    if blame and ending not in BLAMELESS:
        sender_blame(transfer.insight)
    return True


def sender_blame(insight: Insight) -> None:
    Mind.objects.filter(pk=insight.origin_id).update(rollbacks=F("rollbacks") + 1)
    quarantine_check(insight.origin_id, policy_get())


def insight_close(
    insight: Insight, *, ending: str = Transfer.Ending.WITHDRAWN, actor: Actor | None = None, note: str = ""
) -> bool:
    """Withdraws an insight from its origin, the central brain and every receiver. Says whether it was still there."""
    if not Insight.objects.filter(pk=insight.pk, withdrawn_at=None).update(withdrawn_at=timezone.now()):
        return False
    for transfer in insight.transfers.filter(ended_at=None):
        transfer_end(transfer, ending, actor=actor, note=note, blame=False)
    for holding in insight.holdings.filter(closed_at=None):
        _close(holding, actor)
    derived_withdraw(insight, actor=actor)
    if insight.layer == Layer.BOUNDARY and insight.scope == Scope.TENANT:
        revise(Mind.objects.values_list("pk", flat=True))
    verb = "recalled" if ending == Transfer.Ending.RECALLED else "withdrawn"
    emit(f"insight.{verb}", subject=insight, actor=actor, layer=insight.layer, mind=insight.origin_id)
    return True


def derived_withdraw(insight: Insight, *, actor: Actor | None = None) -> None:
    """The next distillation or elevation rebuilds them from what is left."""
    for derived in Insight.objects.filter(pk__in=descendants([insight.pk]), withdrawn_at=None):
        insight_close(derived, actor=actor)


def unmerge(insight: Insight) -> None:
    """Parts a lesson from its near-duplicates, and takes back the examples that they lent each other."""
    lenders = Insight.objects.filter(Q(merged_into=insight) | Q(pk=insight.pk, merged_into__isnull=False))
    if ids := list(lenders.values_list("pk", flat=True)):
        examples_remove(Q(copied_from__in=ids) & ~Q(holding__insight=F("copied_from")))
        lenders.update(merged_into=None)


def scopes_enforce(insight: Insight) -> None:
    """Takes an insight, and what was derived from it, out of the minds that its scope no longer reaches."""
    for transfer in insight.transfers.filter(ended_at=None).select_related("receiver__domain"):
        receiver = transfer.receiver
        if not (
            insight.scope != Scope.AVATAR if receiver.is_brain else reaches(insight.scope, insight.path, receiver.path)
        ):
            transfer_end(transfer, Transfer.Ending.WITHDRAWN)
    if (
        insight.merged_into
        and (insight.merged_into.scope, insight.merged_into.domain_id)
        != (
            insight.scope,
            insight.domain_id,
        )
    ) or insight.merged.exclude(scope=insight.scope, domain=insight.domain).exists():
        unmerge(insight)
    for derived in Insight.objects.filter(pk__in=descendants([insight.pk]), withdrawn_at=None):
        moved = insight.scope == Scope.DOMAIN and not reaches(Scope.DOMAIN, insight.path, derived.path)
        if moved or narrowest([insight.scope, derived.scope]) != derived.scope:
            insight_close(derived)


def _close(holding: Holding, actor: Actor | None) -> None:
    still_open = Holding.objects.filter(pk=holding.pk, closed_at=None)
    if not still_open.update(status=Holding.Status.CLOSED, closed_at=timezone.now()):
        return
    holding.examples.exclude(copied_from=None).delete()
    revise([holding.mind_id])
    for dependent in dependent_holdings(holding):
        if dependent.is_own:
            insight_close(dependent.insight, actor=actor)
        else:
            transfer_end(dependent.transfer, Transfer.Ending.WITHDRAWN, actor=actor)

"""An avatar's trust as a sender, and its quarantine."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, Q
from django.utils import timezone

from brainhub.brain.minds import changing, policy_get
from brainhub.brain.models import Mind, Policy, Transfer
from brainhub.brain.records import Track, mind_tracks
from brainhub.brain.sharing.queueing import spread_soon
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit


@dataclass(frozen=True, slots=True)
class Trust:
    """The more trusted sender is heard first, and so wins a conflict. Below 0.5, all that it sends goes on trial."""

    answers: Track
    uploads: int
    rejected: int
    rollbacks: int
    rollback_factor: float

    @property
    def value(self) -> float:
        conflicts = self.rejected / (self.uploads + 2)
        return self.answers.proficiency * (1 - conflicts / 2) * self.rollback_factor**self.rollbacks


def trust_of(mind: Mind) -> Trust:
    return trusts_of([mind])[mind.pk]


def trusts_of(minds: Sequence[Mind]) -> dict[UUID, Trust]:
    ids = [mind.pk for mind in minds]
    answers, uploads, factor = mind_tracks(ids), _uploads(ids), policy_get().rollback_trust
    rollbacks = dict(Mind.objects.filter(pk__in=ids).values_list("pk", "rollbacks"))
    return {each: Trust(answers[each], *uploads.get(each, (0, 0)), rollbacks[each], factor) for each in rollbacks}


def _uploads(mind_ids: Sequence[UUID]) -> dict[UUID, tuple[int, int]]:
    """Lessons uploaded since the last pardon, and how many were refused, taken back, or kept failing elsewhere."""
    failed = Transfer.objects.filter(insight=OuterRef("insight"), ending=Transfer.Ending.FAILING)
    rejected = (
        Q(status=Transfer.Status.REFUSED, ended_at=None)
        | Q(ending__in=[Transfer.Ending.UNDONE, Transfer.Ending.RECALLED, Transfer.Ending.OUTVOTED])
        | Q(Exists(failed))
    )
    counted = Q(insight__origin__pardoned_at=None) | Q(created_at__gt=F("insight__origin__pardoned_at"))
    rows = Transfer.objects.filter(counted, flow=Transfer.Flow.UPLOAD, insight__origin__in=mind_ids)
    counts = rows.values_list("insight__origin").annotate(
        total=Count("insight", distinct=True), rejected=Count("insight", distinct=True, filter=rejected)
    )
    return {mind_id: (total, bad) for mind_id, total, bad in counts}


def quarantine_check(mind_id: UUID, policy: Policy) -> None:
    uploads, rejected = _uploads([mind_id]).get(mind_id, (0, 0))
    due = uploads >= policy.quarantine_uploads and rejected > policy.quarantine_rejected * uploads
    if due and Mind.objects.filter(pk=mind_id, quarantined_at=None).update(quarantined_at=timezone.now()):
        emit("mind.quarantined", subject=mind_id, mind=mind_id, uploads=uploads, rejected=rejected)


@changing()
def quarantine_lift(*, actor: Actor, mind: Mind) -> Mind:
    actor.require_tenant_wide(Ability.OPERATE)
    quarantined = Mind.objects.filter(pk=mind.pk).exclude(quarantined_at=None)
    if quarantined.update(quarantined_at=None, pardoned_at=timezone.now()):
        emit("mind.pardoned", subject=mind, actor=actor, mind=mind.pk)
        spread_soon()
    mind.refresh_from_db()
    return mind

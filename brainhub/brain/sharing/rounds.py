"""The flows that move lessons by themselves: upload, and transfer with empower. Idempotent and incremental."""

from collections import Counter
from collections.abc import Callable, Iterable
from uuid import UUID

from django.db.models import F, Q
from django.forms.models import model_to_dict

from brainhub.brain.minds import brain_get, changing, policy_get
from brainhub.brain.models import Holding, Insight, Layer, Mind, Scope, Transfer
from brainhub.brain.records import holding_tracks, insight_tracks, verdicts
from brainhub.brain.repertoire import holdings_in_use
from brainhub.brain.scopes import lineage
from brainhub.brain.sharing.copies import Parcel
from brainhub.brain.sharing.disputes import disputes_settle
from brainhub.brain.sharing.merging import merge_duplicates
from brainhub.brain.sharing.offers import Desk, grounds_of
from brainhub.brain.sharing.trust import trusts_of
from brainhub.brain.sharing.waiting import lacks
from brainhub.brain.sharing.withdrawal import descendants

BATCH = 20


def upload(mind: Mind | None = None) -> dict[str, int]:
    """Offers the central brain each lesson that has proved itself, and the changes to those that it has."""
    brain, policy = brain_get(), policy_get()
    own = holdings_in_use().filter(mind=F("insight__origin"), insight__layer__in=[Layer.SKILL, Layer.THOUGHT])
    own = own.exclude(insight__scope=Scope.AVATAR).filter(mind__quarantined_at=None)
    holdings = list(own.filter(mind=mind) if mind else own)
    tracks = holding_tracks(holding.pk for holding in holdings)
    uploaded = set(brain.holdings.filter(closed_at=None).values_list("insight_id", flat=True))
    ready = [
        each for each in holdings if each.insight_id in uploaded or not lacks(each.insight, tracks[each.pk], policy)
    ]
    outcomes = Counter(_offer_all(brain, ready))
    outcomes.update(merge_duplicates())
    if overturned := disputes_settle():
        outcomes.update({"overturned": overturned, **_offer_all(brain, ready), **merge_duplicates()})
    return dict(outcomes)


def transfer(mind: Mind | None = None, progress: Callable[[float], None] | None = None) -> dict[str, int]:
    """Offers an avatar, or each in turn, all in the central brain that fits it."""
    receivers = (
        [mind] if mind else list(Mind.objects.exclude(domain=None).select_related("domain").order_by("created_at"))
    )
    brain, outcomes = brain_get(), Counter[str]()
    for done, receiver in enumerate(receivers, 1):
        outcomes.update(_offer_all(receiver, _fitting(brain, receiver)))
        if progress:
            progress(done / len(receivers))
    return dict(outcomes)


def source_of(insight: Insight) -> Holding | None:
    """The central brain's holding if that is up to date, since it pools near-duplicates; otherwise the origin's."""
    held = Holding.objects.filter(insight=insight, version__number=F("insight__number")).select_related(
        "mind", "version"
    )
    central = held.filter(mind__domain=None, closed_at=None).first()
    return central or held.filter(mind_id=insight.origin_id).order_by("-created_at").first()


def _fitting(brain: Mind, receiver: Mind) -> list[Holding]:
    offered = receiver.transfers.filter(ended_at=None)
    reach = Q(insight__scope=Scope.TENANT) | Q(
        insight__scope=Scope.DOMAIN, insight__domain__path__in=lineage(receiver.path)
    )
    fresh = reach & Q(insight__merged_into=None)
    sharable = holdings_in_use().filter(insight__origin__quarantined_at=None).exclude(insight__origin=receiver)
    central = list(
        sharable.filter(fresh | Q(insight__in=offered.values("insight")), mind=brain).exclude(
            insight__layer=Layer.BOUNDARY
        )
    )
    # What a person sent straight from one avatar to another follows its origin too.
    direct = sharable.filter(mind=F("insight__origin"), insight__in=offered.filter(requested=True).values("insight"))
    return [*central, *direct.exclude(insight__in=[holding.insight_id for holding in central])]


def _barred(receiver: Mind) -> set[UUID]:
    """What was taken back from this receiver is not offered again by itself, in any form."""
    ended = receiver.transfers.exclude(ended_at=None).exclude(ending=Transfer.Ending.WITHDRAWN)
    standing = receiver.transfers.filter(ended_at=None).values("insight")
    barred = set(ended.exclude(insight__in=standing).values_list("insight_id", flat=True))
    if barred:
        twins = Insight.objects.filter(Q(merged_into__in=barred) | Q(merged__in=barred)).exclude(pk__in=standing)
        barred |= set(twins.values_list("pk", flat=True))
    return barred | descendants(barred) if barred else barred


def _offer_all(receiver: Mind, sources: list[Holding]) -> dict[str, int]:
    outcomes = Counter[str]()
    if not sources:
        return outcomes
    grounds = _due(receiver, sources)
    due = [source for source in sources if source.pk in grounds]
    trust = trusts_of(list({source.insight.origin for source in due})) if due else {}
    # Lower layers first, since higher ones rest on them; then the more trusted sender, who thereby wins a conflict.
    due.sort(key=lambda each: (each.insight.layer, -trust[each.insight.origin_id].value, each.insight.created_at))
    for start in range(0, len(due), BATCH):
        outcomes.update(_offer_batch(receiver, [source.pk for source in due[start : start + BATCH]], grounds))
    return dict(outcomes)


def _due(receiver: Mind, sources: list[Holding]) -> dict[UUID, str]:
    """The sources on which no decision stands, each with the grounds to store if it is not let in."""
    standing = dict(receiver.transfers.filter(ended_at=None).values_list("insight_id", "grounds"))
    barred = _barred(receiver)
    unsettled = [
        each for each in sources if each.insight_id not in barred and standing.get(each.insight_id) != grounds_of(each)
    ]
    if not unsettled:
        return {}
    tracks = insight_tracks(source.insight_id for source in unsettled)
    circumstances = (
        Mind.objects.filter(pk=receiver.pk).values_list("revision", "mission").first(),
        receiver.experiences.count(),
        verdicts().filter(experience__mind=receiver).count(),
        model_to_dict(policy_get()),
    )
    grounds = {
        each: grounds_of(each, tracks[each.insight_id], each.insight.vouched, circumstances) for each in unsettled
    }
    return {source.pk: key for source, key in grounds.items() if standing.get(source.insight_id) != key}


@changing()
def _offer_batch(receiver: Mind, holding_ids: list[UUID], grounds: dict[UUID, str]) -> Iterable[str]:
    # Read again under the lock: a rollback, a pause or a deletion may have come between two batches.
    desk = Desk(receiver)
    if desk.policy.paused or not Mind.objects.filter(pk=receiver.pk).exists():
        return []
    barred, outcomes = _barred(receiver), []
    for holding_id in holding_ids:
        source = (
            holdings_in_use().filter(pk=holding_id, insight__origin__quarantined_at=None).select_related("mind").first()
        )
        if source and source.insight_id not in barred and source.insight.scope != Scope.AVATAR:
            outcomes.append(str(desk.offer(Parcel(source), grounds=grounds[holding_id]).status))
    return outcomes

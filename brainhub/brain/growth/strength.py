"""Use makes a holding stronger; rejection and time make it weaker."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from brainhub.brain.growth.forgetting import archive
from brainhub.brain.minds import changing, policy_get, revise
from brainhub.brain.models import Holding, Layer, Policy, Use
from brainhub.brain.records import verdicts
from brainhub.tenants.journal import emit
from brainhub.tenants.models import JournalEntry

BATCH = 500
DAY = timedelta(days=1)
WEAKENED = "holding.weakened"

Change = tuple[datetime, float]
Report = dict[str, Any]


def strength_after(
    strength: float, since: datetime, changes: Iterable[Change], *, now: datetime, decay: float
) -> float:
    """Decay runs evenly between the changes, so the result does not depend on how often it is worked out."""
    for at, change in [*sorted(changes), (now, 0)]:
        strength = max(0, strength - decay * max(0, (at - since) / DAY))
        strength, since = min(1, max(0, strength + change)), max(since, at)
    return strength


def strength_fold() -> Report:
    """Brings strengths up to date with uses, rejections and the calendar."""
    report: Report = {"uses": 0, "rejections": 0, "reflexes": 0, "reflexes_lost": 0, "archived": 0, "archived_ids": []}
    began = timezone.now()
    while _fold_uses(began, report):
        pass
    # A rejection can come long after its use was folded in.
    rejected = _rejections().filter(experience__uses__holding=OuterRef("pk"), created_at__gt=OuterRef("strength_at"))
    due = list(_living().filter(Q(strength_at__lte=began - DAY) | Exists(rejected)).values_list("pk", flat=True))
    for start in range(0, len(due), BATCH):
        with changing():
            _settle(due[start : start + BATCH], [], report)
    return report


def _living() -> QuerySet[Holding]:
    # A principle's strength is its uptake, which only dreams change.
    return Holding.objects.filter(status__in=Holding.IN_USE).exclude(insight__layer=Layer.PRINCIPLE)


def _rejections() -> QuerySet:
    return verdicts().filter(helpful=False)


@changing()
def _fold_uses(until: datetime, report: Report) -> bool:
    waiting = Use.objects.filter(folded=False, experience__created_at__lte=until).order_by("pk")
    rows = list(waiting.values_list("pk", "holding_id", "holding__insight_id", "experience__created_at")[:BATCH])
    if not rows:
        return False
    # The central brain gives no answers, so its holdings live on the uses of their copies.
    central = Holding.objects.filter(mind__domain=None, closed_at=None, insight__in={row[2] for row in rows})
    central_of = dict(central.values_list("insight_id", "pk"))
    uses = [
        (user, at)
        for _, holding_id, insight_id, at in rows
        for user in {holding_id, central_of.get(insight_id)}
        if user
    ]
    _settle([holding_id for holding_id, _ in uses], uses, report)
    Use.objects.filter(pk__in=[row[0] for row in rows]).update(folded=True)
    report["uses"] += len(rows)
    return True


def _settle(holding_ids: Sequence[UUID], uses: Sequence[tuple[UUID, datetime]], report: Report) -> None:
    policy, now = policy_get(), timezone.now()
    holdings = list(
        Holding.objects.filter(pk__in=set(holding_ids), status__in=Holding.IN_USE).select_related("insight", "mind")
    )
    used, rejected = (
        defaultdict(list),
        _new_rejections([each for each in holdings if each.insight.layer != Layer.PRINCIPLE]),
    )
    for holding_id, at in uses:
        used[holding_id].append(at)

    for holding in holdings:
        holding.use_count += len(used[holding.pk])
        if holding.insight.layer == Layer.PRINCIPLE:
            continue
        changes = [(at, policy.strength_gain) for at in used[holding.pk]]
        changes += [(at, -policy.strength_loss) for at in rejected[holding.pk]]
        strength = strength_after(holding.strength, holding.strength_at, changes, now=now, decay=policy.strength_decay)
        holding.strength, holding.strength_at = strength, now
        report["rejections"] += len(rejected[holding.pk])
    Holding.objects.bulk_update(holdings, ["use_count", "strength", "strength_at"])
    for holding in holdings:
        _set_tier(holding, policy, report)


def _new_rejections(holdings: Sequence[Holding]) -> defaultdict[UUID, list[datetime]]:
    """Once for each answer, and once for each person and request. Feedback takes the brain's lock, so none slips by."""
    user = "experience__uses__holding"
    new = _rejections().filter(**{f"{user}__in": holdings, "created_at__gt": F(f"{user}__strength_at")})
    columns = (user, "experience_id", "author_id", "experience__request_key", "created_at")
    found: defaultdict[UUID, list[datetime]] = defaultdict(list)
    for holding_id, answer_id, author_id, request_key, at in new.order_by("created_at").values_list(*columns):
        same = _rejections().filter(author=author_id, experience__request_key=request_key, **{user: holding_id})
        counted = JournalEntry.objects.filter(kind=WEAKENED, subject__in=same.values("experience"))
        if not counted.filter(data__holding=str(holding_id)).exists():
            emit(WEAKENED, subject=answer_id, holding=holding_id)
            found[holding_id].append(at)
    return found


def _set_tier(holding: Holding, policy: Policy, report: Report) -> None:
    insight = holding.insight
    kept = insight.important or policy.paused or insight.layer in {Layer.BOUNDARY, Layer.PRINCIPLE}
    if holding.strength < policy.archive_strength and not kept:
        archive(holding, reason="weak")
        report["archived"] += 1
        report["archived_ids"].append(str(holding.pk))
        return
    worn = holding.use_count >= policy.reflex_uses and holding.strength > policy.reflex_strength
    if holding.is_reflex != (is_reflex := worn and insight.layer == Layer.SKILL and not holding.mind.is_brain):
        holding.is_reflex = is_reflex
        holding.save(update_fields=["is_reflex"])
        revise([holding.mind_id])
        report["reflexes" if is_reflex else "reflexes_lost"] += 1
        about: Report = {"layer": insight.layer, "mind": holding.mind_id, "strength": round(holding.strength, 3)}
        emit("insight.reflex", subject=insight, is_reflex=is_reflex, uses=holding.use_count, **about)

"""What a person can do about forgetting."""

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.brain.minds import changing, revise
from brainhub.brain.models import Holding, Insight, Layer, Transfer
from brainhub.brain.selectors import STEWARDS, holding_list
from brainhub.brain.sharing.copies import FIRST_UPTAKE
from brainhub.brain.sharing.queueing import spread_soon
from brainhub.tenants.actors import Actor
from brainhub.tenants.journal import emit

FRESH_STRENGTH = 0.5


@changing()
def holding_forget(*, actor: Actor, holding: Holding) -> Holding:
    """Archives it, even if it is important. Harmless to repeat."""
    holding = _open(actor, holding)
    if holding.insight.layer == Layer.BOUNDARY:
        raise ValidationError(_("A boundary is never forgotten. Remove it instead."))
    for each in _with_its_forms(holding).filter(status__in=Holding.IN_USE):
        archive(each, reason="by_hand", actor=actor)
    holding.refresh_from_db()
    return holding


@changing()
def holding_restore(*, actor: Actor, holding: Holding) -> Holding:
    """Puts an archived holding back in use, as strong as a new one. A trial goes on where it left off."""
    holding = _open(actor, holding)
    for each in _with_its_forms(holding).filter(status=Holding.Status.ARCHIVED):
        on_trial = Transfer.objects.filter(holding=each, status=Transfer.Status.ON_TRIAL).exists()
        each.status = Holding.Status.ON_TRIAL if on_trial else Holding.Status.ACTIVE
        each.strength = FIRST_UPTAKE if each.insight.layer == Layer.PRINCIPLE else FRESH_STRENGTH
        each.strength_at = timezone.now()
        each.save(update_fields=["status", "strength", "strength_at"])
        revise([each.mind_id])
        emit("insight.restored", subject=each.insight, actor=actor, layer=each.insight.layer, mind=each.mind_id)
        spread_soon()
    holding.refresh_from_db()
    return holding


@changing()
def insight_mark_important(*, actor: Actor, insight: Insight, important: bool = True) -> Insight:
    """An important insight is never archived for want of use, in any mind."""
    (actor.require if actor.avatar_id == insight.origin_id else actor.require_tenant_wide)(*STEWARDS)
    if Insight.objects.filter(pk=insight.pk).exclude(important=important).update(important=important):
        about = {"layer": insight.layer, "mind": insight.origin_id}
        emit("insight.marked", subject=insight, actor=actor, important=important, **about)
    insight.important = important
    return insight


def archive(holding: Holding, *, reason: str, actor: Actor | None = None) -> None:
    """Call it inside `changing()`."""
    holding.status, holding.is_reflex = Holding.Status.ARCHIVED, False
    holding.save(update_fields=["status", "is_reflex"])
    revise([holding.mind_id])
    about = {"layer": holding.insight.layer, "mind": holding.mind_id, "strength": round(holding.strength, 3)}
    emit("insight.archived", subject=holding.insight, actor=actor, reason=reason, **about)


def _open(actor: Actor, holding: Holding) -> Holding:
    actor.require(*STEWARDS)
    return get_object_or_404(holding_list(actor=actor), pk=holding.pk)


def _with_its_forms(holding: Holding) -> QuerySet[Holding]:
    """An intuition is its skill in another form, and what the central brain owns acts only through its copies."""
    intuitions = Insight.objects.filter(layer=Layer.INTUITION, inputs__source=holding.insight)
    same = Q(pk=holding.pk) | Q(mind_id=holding.mind_id, insight__in=intuitions)
    if holding.is_own and holding.mind.is_brain:
        same |= Q(insight=holding.insight)
    return Holding.objects.filter(same, closed_at=None).select_related("insight")

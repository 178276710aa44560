from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from brainhub.brain.models import Feedback, Holding, Insight, Mind, Transfer
from brainhub.tenants.actors import Ability, Actor

# What an avatar was taught is the expert's trade secret.
INSIDERS = (Ability.READ, Ability.TEACH, Ability.OPERATE, Ability.BUILD)
# Who may move lessons between minds, and take them back.
STEWARDS = (Ability.OPERATE, Ability.TEACH)


def mind_list(*, actor: Actor) -> QuerySet[Mind]:
    """The avatars' minds. Each has its avatar's id."""
    actor.require(*INSIDERS)
    minds = Mind.objects.exclude(domain=None).select_related("domain")
    return minds.filter(pk=actor.avatar_id) if actor.avatar_id else minds


def insight_list(*, actor: Actor) -> QuerySet[Insight]:
    actor.require(*INSIDERS)
    insights = Insight.objects.select_related("origin", "domain")
    if actor.avatar_id:
        return insights.filter(pk__in=Holding.objects.filter(mind_id=actor.avatar_id).values("insight"))
    return insights


def insight_get(*, actor: Actor, insight_id: UUID) -> Insight:
    return get_object_or_404(insight_list(actor=actor), pk=insight_id)


def holding_list(*, actor: Actor, mind: Mind | None = None) -> QuerySet[Holding]:
    """Open holdings, archived ones among them."""
    actor.require(*INSIDERS)
    holdings = Holding.objects.filter(closed_at=None).select_related("version", "insight__origin", "insight__domain")
    if actor.avatar_id:
        holdings = holdings.filter(mind_id=actor.avatar_id)
    return holdings.filter(mind=mind) if mind else holdings


def own_holding(*, actor: Actor, insight_id: UUID) -> Holding:
    """An insight as its origin holds it, which is where it is edited."""
    insight = insight_get(actor=actor, insight_id=insight_id)
    return get_object_or_404(holding_list(actor=actor), insight=insight, mind_id=insight.origin_id)


def transfer_list(*, actor: Actor) -> QuerySet[Transfer]:
    actor.require(*INSIDERS)
    transfers = Transfer.objects.select_related("version", "receiver__domain", "insight__origin", "insight__domain")
    return transfers.filter(receiver_id=actor.avatar_id) if actor.avatar_id else transfers


def correction_list(*, actor: Actor) -> QuerySet[Feedback]:
    """End users' corrections. Those with `review="waiting"` wait for an expert."""
    actor.require(Ability.READ, Ability.TEACH)
    corrections = Feedback.objects.exclude(review="").select_related("experience__mind", "author__user")
    return corrections.filter(experience__mind_id=actor.avatar_id) if actor.avatar_id else corrections

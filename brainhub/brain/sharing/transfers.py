"""Sharing that a person asks for."""

from django.core.exceptions import ValidationError
from django.http import Http404
from django.utils.translation import gettext as _

from brainhub.brain.minds import brain_get, changing
from brainhub.brain.models import Insight, Mind, Transfer
from brainhub.brain.selectors import STEWARDS, own_holding
from brainhub.brain.sharing.copies import Parcel
from brainhub.brain.sharing.offers import Desk
from brainhub.brain.sharing.queueing import spread_soon
from brainhub.brain.sharing.rounds import source_of
from brainhub.brain.sharing.waiting import obstacles
from brainhub.brain.sharing.withdrawal import transfer_end
from brainhub.tenants.actors import Ability, Actor


@changing()
def insight_share(*, actor: Actor, insight: Insight) -> Transfer:
    """ "Share now": uploads a lesson without the wait, though never without the gate. Gives the upload."""
    actor.require_tenant_wide(Ability.TEACH)
    holding = own_holding(actor=actor, insight_id=insight.pk)
    if reasons := obstacles(holding.insight):
        raise ValidationError(reasons)
    holding.insight.vouched = True
    holding.insight.save(update_fields=["vouched"])
    upload = Desk(brain_get(), actor).offer(Parcel(holding), requested=True)
    spread_soon()
    return upload


@changing()
def transfer_request(*, actor: Actor, insight: Insight, receiver: Mind) -> Transfer:
    """Offers one insight to one avatar, even if it was rolled back there before."""
    actor.require_tenant_wide(*STEWARDS)
    return Desk(receiver, actor).offer(_parcel(insight), requested=True)


@changing()
def transfer_approve(*, actor: Actor, transfer: Transfer) -> Transfer:
    """The gate decides again, since the receiver may have changed during the wait."""
    _require_pending(actor, transfer)
    desk = Desk(transfer.receiver, actor)
    if desk.policy.paused:
        raise ValidationError(_("All flows are paused. Resume them first."))
    return desk.offer(_parcel(transfer.insight), approved=True)


@changing()
def transfer_decline(*, actor: Actor, transfer: Transfer, reason: str = "") -> Transfer:
    _require_pending(actor, transfer)
    transfer_end(transfer, Transfer.Ending.DECLINED, actor=actor, note=reason)
    return transfer


def _require_pending(actor: Actor, transfer: Transfer) -> None:
    actor.require_tenant_wide(*STEWARDS)
    transfer.refresh_from_db()
    if transfer.status != Transfer.Status.PENDING:
        raise ValidationError(_("This transfer is no longer waiting for approval."))


def _parcel(insight: Insight) -> Parcel:
    if not (source := source_of(insight)):
        raise Http404
    return Parcel(source)

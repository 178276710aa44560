from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from avatars.profiles.selectors import INSIDERS
from brainhub.brain.models import Domain
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from creativity.models import Correction
from creativity.shapes import Kind

MAX_CORRECTIONS = 500  # Of one map.
Action = Correction.Action


def domain_list(*, actor: Actor) -> QuerySet[Domain]:
    """Those that have a map, which is those that have an avatar."""
    actor.require_tenant_wide(*INSIDERS)
    return (
        Domain.objects.filter(minds__avatar__is_team=False)
        .distinct()
        .select_related("map")
        .defer("map__content", "map__vectors")
    )


def correction_list(*, actor: Actor, domain_id: UUID) -> QuerySet[Correction]:
    actor.require_tenant_wide(*INSIDERS)
    return Correction.objects.filter(domain=domain_id).order_by("created_at")


@transaction.atomic
def map_correct(
    *, actor: Actor, domain: Domain, action: str, concept: str, kind: str = "", value: str = ""
) -> Correction:
    actor.require_tenant_wide(Ability.BUILD)
    is_relation = action in (Action.ADD, Action.REMOVE)
    if is_relation and kind not in list(Kind):
        raise ValidationError({"kind": _("Choose the kind of relation.")})
    if action == Action.LEVEL and value not in list("12345"):
        raise ValidationError({"value": _("A level is a whole number from 1 to 5.")})
    if action != Action.DROP and not value:
        raise ValidationError({"value": _("This correction needs a value.")})
    if domain.map_corrections.count() >= MAX_CORRECTIONS:
        raise ValidationError(_("A map takes up to %(count)d corrections.") % {"count": MAX_CORRECTIONS})
    emit("map.corrected", subject=domain, actor=actor, name=domain.path)
    return Correction.objects.create(
        domain=domain, author_id=actor.user_id, action=action, concept=concept, kind=kind * is_relation, value=value
    )


@transaction.atomic
def correction_undo(*, actor: Actor, correction: Correction) -> None:
    actor.require_tenant_wide(Ability.BUILD)
    emit("map.corrected", subject=correction.domain, actor=actor, name=correction.domain.path)
    correction.delete()

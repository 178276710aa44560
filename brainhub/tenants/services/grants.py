"""Who may hand out what. Nobody gives more than they have, and only owners make or touch owners."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from brainhub.tenants.actors import ABILITIES, Actor, Role


def may_touch(actor: Actor, role: str) -> bool:
    return role != Role.OWNER or actor.role == Role.OWNER or actor == Actor.system(actor.tenant_id)


def grantable_roles(actor: Actor) -> list[Role]:
    return [role for role in Role if may_touch(actor, role) and ABILITIES[role] <= actor.abilities]


def require_touch(actor: Actor, role: str) -> None:
    if not may_touch(actor, role):
        raise PermissionDenied(_("Only an owner can make, change or remove an owner."))


def require_scopes(actor: Actor, scopes: Iterable[str]) -> None:
    if lacking := sorted(set(scopes) - actor.abilities):
        message = _("You cannot give permissions that you do not have: %(scopes)s.")
        raise PermissionDenied(message % {"scopes": ", ".join(lacking)})


def require_grant(actor: Actor, role: Role) -> None:
    require_touch(actor, role)
    require_scopes(actor, ABILITIES[role])

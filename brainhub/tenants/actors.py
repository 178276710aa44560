"""Who is acting, and what they may do. Roles and key scopes both come down to abilities."""

from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class Ability(models.TextChoices):
    CHAT = "chat", _("Chat with avatars")
    READ = "read", _("Read documents, conversations and traces")
    TEACH = "teach", _("Teach and correct avatars")
    BUILD = "build", _("Create and change avatars")
    OPERATE = "operate", _("Watch activity and undo changes")
    MANAGE = "manage", _("Manage members and keys")


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    ADMIN = "admin", _("Admin")
    EXPERT = "expert", _("Expert")
    OPERATOR = "operator", _("Operator")
    MEMBER = "member", _("Member")


ABILITIES: dict[str, frozenset[Ability]] = {
    Role.OWNER: frozenset(Ability),
    Role.ADMIN: frozenset(Ability),
    Role.EXPERT: frozenset({Ability.CHAT, Ability.READ, Ability.TEACH}),
    Role.OPERATOR: frozenset({Ability.CHAT, Ability.READ, Ability.OPERATE}),
    Role.MEMBER: frozenset({Ability.CHAT}),
}


SUSPENDED = _("This workspace is suspended. Whoever hosts Brainhub for you can resume it.")


@dataclass(frozen=True, slots=True)
class Actor:
    tenant_id: UUID
    abilities: frozenset[Ability]
    user_id: UUID | None = None
    role: str | None = None
    key_id: UUID | None = None
    avatar_id: UUID | None = None  # A key or a public link may be bound to one avatar.
    visitor: str | None = None  # Tells apart the browsers that follow a public link.
    user_name: str | None = None  # The partner's user, where the partner has vouched for a widget's visitor.
    rate: int | None = None  # The requests a minute that a key may make.
    is_shut_out: bool = False  # Its tenant is suspended or being deleted, and it has no abilities.

    @classmethod
    def system(cls, tenant_id: UUID) -> "Actor":
        """The installation itself: the command line, scheduled work and the demo."""
        return cls(tenant_id, frozenset(Ability))

    def can(self, *any_of: Ability) -> bool:
        return not self.abilities.isdisjoint(any_of)

    def require(self, *any_of: Ability) -> None:
        if self.is_shut_out:
            raise PermissionDenied(str(SUSPENDED))
        if not self.can(*any_of):
            needed = {"what": any_of[0].label, "scope": any_of[0].value}
            raise PermissionDenied(gettext("This needs the permission “%(what)s” (%(scope)s).") % needed)

    def require_tenant_wide(self, *any_of: Ability) -> None:
        """For whatever reaches beyond one avatar."""
        self.require(*any_of)
        if self.avatar_id:
            raise PermissionDenied(gettext("This key is limited to one avatar."))

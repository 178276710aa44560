from uuid import UUID

from avatars.gateways.models import Widget
from avatars.profiles.models import Avatar
from brainhub.tenants.directory import tenant_with
from brainhub.tenants.scope import tenant_scope


def widget_of(*, avatar: Avatar) -> Widget:
    """Until it is first set up, an unsaved one that is off."""
    return Widget.objects.filter(avatar=avatar).first() or Widget(avatar=avatar)


def widget_served(*, avatar_id: UUID) -> Widget | None:
    """The avatar's widget, in whichever tenant, if visitors may use it now."""
    if not (tenant_id := tenant_with(Avatar, pk=avatar_id)):
        return None
    with tenant_scope(tenant_id):
        widget = Widget.objects.select_related("avatar", "tenant").filter(avatar=avatar_id, enabled=True).first()
    return widget if widget and widget.tenant.is_open and may_be_shown(widget.avatar) else None


def may_be_shown(avatar: Avatar) -> bool:
    return avatar.visibility != Avatar.Visibility.DRAFT and bool(avatar.consent_at or not avatar.replica_of)

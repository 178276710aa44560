from brainhub.tenants.services.accounts import account_sign_up, password_reset_link, setup_complete, setup_link
from brainhub.tenants.services.invitations import (
    invitation_accept,
    invitation_create,
    invitation_register,
    invitation_revoke,
    owner_invitation_link,
)
from brainhub.tenants.services.keys import key_create, key_revoke
from brainhub.tenants.services.members import member_change_role, member_leave, member_remove
from brainhub.tenants.services.tenants import (
    tenant_bootstrap,
    tenant_create,
    tenant_create_beside,
    tenant_create_for,
    tenant_limit_visitors,
    tenant_rename,
)

__all__ = [
    "account_sign_up",
    "invitation_accept",
    "invitation_create",
    "invitation_register",
    "invitation_revoke",
    "key_create",
    "key_revoke",
    "member_change_role",
    "member_leave",
    "member_remove",
    "owner_invitation_link",
    "password_reset_link",
    "setup_complete",
    "setup_link",
    "tenant_bootstrap",
    "tenant_create",
    "tenant_create_beside",
    "tenant_create_for",
    "tenant_limit_visitors",
    "tenant_rename",
]

from django.db import transaction

from brainhub.tenants.actors import Role
from brainhub.tenants.journal import emit
from brainhub.tenants.models import Membership, Tenant, User
from brainhub.tenants.scope import tenant_scope


@transaction.atomic
def tenant_create(*, name: str, owner: User | None = None, is_demo: bool = False) -> Tenant:
    tenant = Tenant(name=name.strip(), is_demo=is_demo)
    tenant.full_clean()
    tenant.save()
    with tenant_scope(tenant.pk):
        if owner:
            Membership.objects.create(user=owner, role=Role.OWNER)
        emit("tenant.created", subject=tenant, name=tenant.name)
    return tenant

from brainhub.tenants.services.keys import key_create
from brainhub.tenants.services.tenants import tenant_create

__all__ = ["key_create", "tenant_create"]

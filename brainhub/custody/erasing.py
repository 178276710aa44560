"""Erases the tenant in scope. Its own row goes last, so whatever a crash interrupts is found and done again."""

import re
from collections import defaultdict
from contextlib import ExitStack

from django.conf import settings
from django.core.cache import cache
from django.core.files.storage import default_storage
from django.db import connection, models, transaction
from redis import Redis

from brainhub.custody.inventory import folders_walk, tenant_models
from brainhub.events.models import Job
from brainhub.tenants.locks import claim
from brainhub.tenants.models import Tenant
from brainhub.tenants.scope import current_tenant_id

_ID = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def tenant_erase() -> None:
    """Does nothing while another worker is at it, or is running one of its jobs, which could still store a file."""
    tenant_id = current_tenant_id()
    running = Job.objects.filter(status=Job.Status.RUNNING).values_list("pk", flat=True)
    with ExitStack() as stack:
        if not all(stack.enter_context(claim(each)) for each in [tenant_id, *running]):
            return
        with transaction.atomic():
            # A row that a late request adds has to wait for this lock, and then finds its tenant gone.
            if tenant := Tenant.objects.select_for_update().filter(pk=tenant_id, deleted_at__isnull=False).first():
                _cache_erase()
                _files_erase()
                _rows_erase()
                tenant.delete()


def _cache_erase() -> None:
    """A key is the tenant's if it names the tenant or one of its rows."""
    with Redis.from_url(str(settings.CACHES["default"]["LOCATION"])) as valkey:
        keys_naming: dict[str, list[bytes]] = defaultdict(list)
        for key in valkey.scan_iter(cache.make_key("*"), count=1000):
            for named in _ID.findall(key):
                keys_naming[named.decode()].append(key)
        own = {str(current_tenant_id())}
        with connection.cursor() as cursor:
            for model in tenant_models():
                if keys_naming and isinstance(model._meta.pk, models.UUIDField):
                    rows = f"SELECT id::text FROM {_table(model)} WHERE tenant_id = %s AND id = ANY(%s::uuid[])"
                    cursor.execute(rows, [current_tenant_id(), list(keys_naming)])
                    own.update(each for (each,) in cursor.fetchall())
        if keys := [key for each in own for key in keys_naming.get(each, [])]:
            valkey.unlink(*keys)


def _files_erase() -> None:
    for folder, names in folders_walk(str(current_tenant_id())):
        for name in [*names, folder]:
            default_storage.delete(name)


def _rows_erase() -> None:
    """Foreign keys are checked at commit, so the order does not matter, and no row is loaded to find its cascades."""
    with connection.cursor() as cursor:
        for model in tenant_models():
            cursor.execute(f"DELETE FROM {_table(model)} WHERE tenant_id = %s", [current_tenant_id()])


def _table(model: type[models.Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)

"""Writes all the data of the tenant in scope as a zip, a little at a time."""

import json
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.db.models import F, Field
from django.utils import timezone

from brainhub.custody.inventory import folders_walk, tenant_models
from brainhub.tenants.models import Membership, Tenant, TenantModel
from brainhub.tenants.scope import current_tenant_id

ROWS_AT_ONCE = 200
_SECRET = re.compile(r"sealed|secret|password|(?:^|_)token$")


def is_secret(field: Field) -> bool:
    """Told by its name, so that a new table is safe too. A unique digest is one that lets someone in."""
    return bool(_SECRET.search(field.name)) or (field.name == "digest" and field.unique)


def pack(file: IO[bytes], *, progress: Callable[[float], None]) -> None:
    tenant_id, models = current_tenant_id(), tenant_models()
    about = Tenant.objects.values("id", "name", "created_at", "visitor_rate", "conversation_days", "plan__name")
    workspace: dict[str, Any] = dict(about.get(pk=tenant_id))
    workspace |= {"plan": workspace.pop("plan__name"), "exported_at": timezone.now()}
    members = Membership.objects.values("user_id", "role", email=F("user__email"), name=F("user__name"))
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("workspace.json", _line(workspace))
        archive.writestr("members.jsonl", "".join(map(_line, members)))
        for done, model in enumerate(models):
            _table_write(archive, model)
            progress(done / len(models) / 2)
        names = list(_originals(str(tenant_id)))
        for done, name in enumerate(names):
            inside = f"files/{name.partition('/')[2]}"
            with (
                suppress(FileNotFoundError),  # Deleted since it was listed.
                default_storage.open(name) as original,
                archive.open(inside, "w", force_zip64=True) as entry,
            ):
                shutil.copyfileobj(original, entry)
            progress((1 + done / len(names)) / 2)


def _line(row: Any) -> str:
    return json.dumps(row, cls=DjangoJSONEncoder, ensure_ascii=False) + "\n"


def _originals(root: str) -> Iterator[str]:
    for folder, names in folders_walk(root):
        if folder != f"{root}/exports":
            yield from names


@transaction.atomic
def _table_write(archive: ZipFile, model: type[TenantModel]) -> None:
    """Through a cursor in the database, since the ORM's `iterator()` would hold the whole table here."""
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in model._meta.local_concrete_fields if not is_secret(field))
    rows = f"SELECT {columns} FROM {quote(model._meta.db_table)} WHERE tenant_id = %s"
    with (
        connection.cursor() as cursor,
        archive.open(f"tables/{model._meta.label_lower}.jsonl", "w", force_zip64=True) as entry,
    ):
        cursor.execute(
            f"DECLARE packed NO SCROLL CURSOR FOR SELECT row_to_json(packed_row)::text FROM ({rows}) packed_row",
            [current_tenant_id()],
        )
        while True:
            cursor.execute(f"FETCH {ROWS_AT_ONCE} FROM packed")
            if not (lines := cursor.fetchall()):
                break
            entry.write("".join(f"{line}\n" for (line,) in lines).encode())
        cursor.execute("CLOSE packed")

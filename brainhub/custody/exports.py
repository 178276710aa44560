"""A tenant has at most one export at a time."""

from collections.abc import Callable
from datetime import timedelta
from tempfile import TemporaryFile
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse, Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.custody.models import Export
from brainhub.custody.packing import pack
from brainhub.events.queue import job_enqueue
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.scope import tenant_lock

KEPT_FOR = timedelta(days=3)
JOB = "tenant.export"


def export_get(*, actor: Actor) -> Export | None:
    _require_all(actor)
    return _current().first()


@transaction.atomic
def export_start(*, actor: Actor) -> Export:
    """Replaces the last export. While one is being prepared, that one is the answer."""
    _require_all(actor)
    tenant_lock("export")
    if export := _current().filter(status=Export.Status.PREPARING).first():
        return export
    exports_drop()
    export = Export.objects.create(expires_at=timezone.now() + KEPT_FOR)
    job_enqueue(JOB, subject=export.pk, actor=actor)
    emit("export.started", subject=export, actor=actor)
    return export


def export_build(*, export: Export, progress: Callable[[float], None]) -> None:
    default_storage.delete(export.file_name)  # An earlier attempt may have left part of it.
    wanted = _current().filter(pk=export.pk)
    if wanted.exists():
        with TemporaryFile() as file:
            pack(file, progress=progress)
            size = file.tell()
            file.seek(0)
            default_storage.save(export.file_name, File(file))
        if _finish(export.pk, size):
            return
        default_storage.delete(export.file_name)
    raise ValidationError(_("The export was withdrawn before it was ready. Start another."))


@transaction.atomic
def _finish(export_id: UUID, size: int) -> bool:
    tenant_lock("export")
    ready = {"status": Export.Status.READY, "size": size, "expires_at": timezone.now() + KEPT_FOR}
    if is_wanted := bool(_current().filter(pk=export_id).update(**ready)):
        emit("export.ready", subject=export_id)
    return is_wanted


def export_fail(*, export: Export) -> None:
    Export.objects.filter(pk=export.pk).update(status=Export.Status.FAILED)
    transaction.on_commit(lambda: default_storage.delete(export.file_name), robust=True)


def export_download(*, actor: Actor) -> FileResponse:
    export = export_get(actor=actor)
    if not export or export.status != Export.Status.READY:
        raise Http404
    try:
        file = default_storage.open(export.file_name)
    except FileNotFoundError:
        raise Http404 from None
    emit("export.downloaded", subject=export, actor=actor)
    name, headers = f"brainhub-{export.created_at:%Y-%m-%d}.zip", {"Cache-Control": "no-store"}
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip", headers=headers)


@transaction.atomic
def export_delete(*, actor: Actor) -> None:
    if export := export_get(actor=actor):
        exports_drop()
        emit("export.deleted", subject=export, actor=actor)


def exports_drop() -> None:
    """Withdraws the export, even one that is being prepared. No other can start until the transaction ends."""
    tenant_lock("export")
    # Dated back, so that it has expired by the clock of every process.
    if _current().update(expires_at=timezone.now() - KEPT_FOR):
        transaction.on_commit(exports_sweep, robust=True)


def exports_sweep() -> None:
    """The row goes last, so that a file which could not be removed is tried again."""
    for export in Export.objects.filter(expires_at__lte=timezone.now()):
        default_storage.delete(export.file_name)
        export.delete()


def _current() -> QuerySet[Export]:
    return Export.objects.filter(expires_at__gt=timezone.now())


def _require_all(actor: Actor) -> None:
    actor.require_tenant_wide(Ability.MANAGE)
    actor.require(Ability.READ)

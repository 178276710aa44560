"""Making a backup and loading one. Django must have been set up."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.db.models import FileField, Model

from brainhub.runtime.backup import media, rows
from brainhub.runtime.backup.archive import MANIFEST, Manifest, writing
from brainhub.runtime.database import Connection
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.history import models_after, standing_of
from brainhub.runtime.installation import Installation

ROUNDS = 30


def backup_create(*, installation: Installation, path: Path) -> Manifest:
    """The caller holds the schema's lock."""
    with _explained(f"The backup {path} could not be made"), rows.reader(installation) as database:
        present = rows.table_names(database)
        recorded = "django_migrations" in present
        applied = database.execute("SELECT app, name FROM django_migrations ORDER BY id").fetchall() if recorded else []
        if not applied:
            raise RuntimeProblem("There is nothing to back up: the database holds no Brainhub tables.")
        standing_of(applied).refuse_newer()
        models = models_after(applied)
        own = rows.tables_of(models)
        with writing(path) as archive:
            files, lost = begin_snapshot(database, models, media.Copier(archive))
            manifest = Manifest(
                made_at=datetime.now(UTC).isoformat(timespec="seconds"),
                secret_key=settings.SECRET_KEY,
                migrations=applied,
                tables=[rows.dump_table(database, name, archive) for name in sorted(own)],
                files=files,
                lost_files=sorted(lost),
                foreign_tables=[name for name in present if name not in own],
            )
            archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def backup_load(*, archive: ZipFile, manifest: Manifest) -> None:
    """Fill an empty database and storage, or leave both empty. The tables are those of the backup's release."""
    standing_of(manifest.migrations).refuse_newer("The backup")
    with _explained("The backup could not be restored"), media.unpacked(manifest.files, archive):
        rows.load_tables(models_after(manifest.migrations), manifest.tables, archive)


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except RuntimeProblem:
        raise
    except Exception as error:  # The disk, the database and the storage share no narrower base.
        cause = str(error).partition("\n")[0]  # PostgreSQL's further lines quote rows.
        raise RuntimeProblem(f"{failure}: {cause or type(error).__name__}") from error


def begin_snapshot(
    database: Connection, models: Sequence[type[Model]], copier: media.Copier
) -> tuple[dict[str, str], set[str]]:
    """Leave a snapshot open whose files are all in the archive. Returns those, and the ones that the storage has lost.

    A file is deleted after its row. So one that is missing from two snapshots was lost, and not deleted just now.
    """
    columns = [
        (model._meta.db_table, str(field.column))
        for model in models
        for field in model._meta.local_fields
        if isinstance(field, FileField)
    ]
    missed_before: set[str] | None = None  # The first round is the long one, so its snapshot is never kept.
    for _ in range(ROUNDS):
        database.execute("BEGIN; SELECT 1")
        referenced = {name for table, column in columns for name in rows.values_of(database, table, column)}
        files = copier.catch_up(referenced)
        missed = referenced - files.keys()
        if missed_before is not None and missed <= missed_before:
            return files, missed
        missed_before = missed
        database.execute("ROLLBACK")
    raise RuntimeProblem("Files are being deleted faster than they can be copied. Try again at a quieter time.")

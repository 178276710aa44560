"""Brings a database up to date. Django must have been set up."""

import hashlib
import os
import sys
from pathlib import Path
from typing import Any, cast

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from brainhub.runtime.backup.services import backup_create
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.history import Standing, database_standing, schema_lock
from brainhub.runtime.installation import Installation

BACKUP_VARIABLE = "BRAINHUB_BACKUP_BEFORE_UPGRADE"
BACKUPS_KEPT = 3


def upgrade(installation: Installation) -> None:
    """Refuse newer data, back up older data, and migrate. Any number of processes may call this at once."""
    if not _checked_standing().pending:
        return
    with schema_lock(installation):
        standing = _checked_standing()  # Another process may have had the lock first.
        if not standing.pending:
            return
        if standing.applied and os.environ.get(BACKUP_VARIABLE, "").lower() not in ("0", "false", "no", "off"):
            _report("Backing up before the upgrade.")
            _report(f"The backup is {_back_up(installation, standing)}")
        _report("Bringing the database up to date.")
        migrate()


def migrate() -> None:
    """An empty database gets today's tables at once, which is many times quicker than running every migration."""
    if not connection.introspection.table_names():
        _create_tables()
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _checked_standing() -> Standing:
    standing = database_standing()
    standing.refuse_newer()
    return standing


def _back_up(installation: Installation, standing: Standing) -> Path:
    # Named after the schema, so that an upgrade which fails again and again cannot push out the backup from before it.
    schema = hashlib.sha256(repr(sorted(standing.applied)).encode()).hexdigest()[:8]
    path = installation.home / "backups" / f"before-upgrade-{schema}.zip"
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        manifest = backup_create(installation=installation, path=path)
    except (RuntimeProblem, OSError) as problem:
        raise RuntimeProblem(
            f"{problem}\nSo the database was not upgraded. Put that right and start again, "
            f"or, if you have a backup of your own, set {BACKUP_VARIABLE}=0."
        ) from problem
    for warning in manifest.warnings:
        _report(warning)
    others = sorted(set(path.parent.glob("before-upgrade-*.zip")) - {path}, key=os.path.getmtime, reverse=True)
    for old in others[BACKUPS_KEPT - 1 :]:
        old.unlink()
    return path


def _report(message: str) -> None:
    sys.stderr.write(f"{message}\n")


def _create_tables() -> None:
    migrations, recorder = MigrationLoader(None).graph.nodes, MigrationRecorder(connection)
    with connection.schema_editor() as editor:
        for model in [*apps.get_models(), cast(Any, recorder.Migration)]:
            editor.create_model(model)
        recorder.migration_qs.bulk_create(recorder.Migration(app=app, name=name) for app, name in migrations)

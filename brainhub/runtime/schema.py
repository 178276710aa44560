"""Brings a database up to date. Django must have been set up."""

from typing import Any, cast

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def migrate() -> None:
    """An empty database gets today's tables at once, which is many times quicker than running every migration."""
    if not connection.introspection.table_names():
        _create_tables()
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _create_tables() -> None:
    migrations, recorder = MigrationLoader(None).graph.nodes, MigrationRecorder(connection)
    with connection.schema_editor() as editor:
        for model in [*apps.get_models(), cast(Any, recorder.Migration)]:
            editor.create_model(model)
        recorder.migration_qs.bulk_create(recorder.Migration(app=app, name=name) for app, name in migrations)

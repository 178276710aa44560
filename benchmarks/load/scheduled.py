"""What one round of each periodic task costs, and what the database holds, for sums about more tenants."""

import time

import click


def time_scheduled_tasks() -> None:
    from django.conf import settings
    from django.db import connection
    from django.test.utils import CaptureQueriesContext
    from django.utils.module_loading import import_string

    click.echo("One round of each periodic task")
    for name, entry in settings.CELERY_BEAT_SCHEDULE.items():
        task = import_string(entry["task"])
        task()  # The first round may load an encoder, and queues what was due.
        with CaptureQueriesContext(connection) as queries:
            began = time.monotonic()
            task()
        click.echo(f"  {name}, every {entry['schedule']} s: {len(queries)} queries, {time.monotonic() - began:.2f} s")
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")
        click.echo(f"Connections to PostgreSQL: {cursor.fetchone()[0]}\nThe largest tables, with their indexes")
        cursor.execute(
            "SELECT relname, n_live_tup, pg_total_relation_size(relid) FROM pg_stat_user_tables ORDER BY 3 DESC LIMIT 8"
        )
        for table, rows, size in cursor.fetchall():
            click.echo(f"  {table}: {rows} rows, {size / 2**20:.1f} MB")

"""`brainhub backup` and `brainhub restore`."""

import signal
from pathlib import Path

import click

from brainhub.cli.support import django_ready
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, resolve_path=True, path_type=Path))
def backup(file: Path) -> None:
    """Write the database, the files and the secret key to FILE. Brainhub may be running."""
    from brainhub.runtime.backup.archive import is_backup
    from brainhub.runtime.backup.homes import home_to_back_up
    from brainhub.runtime.backup.services import backup_create
    from brainhub.runtime.history import schema_lock

    installation = Installation.from_env()
    if not file.parent.is_dir():
        raise RuntimeProblem(f"The folder {file.parent} does not exist.")
    if file.is_relative_to(installation.media):
        raise RuntimeProblem(f"A backup cannot lie in {installation.media}, among the files that it copies.")
    if file.exists() and not (file.is_file() and (file.stat().st_size == 0 or is_backup(file))):
        raise RuntimeProblem(f"{file} exists and is not a Brainhub backup, so it is not replaced. Name another file.")
    _clean_up_when_terminated()
    with home_to_back_up(installation), django_ready(migrated=False), schema_lock(installation, shared=True):
        manifest = backup_create(installation=installation, path=file)
    for warning in manifest.warnings:
        click.echo(warning, err=True)
    click.echo(f"Backed up {manifest.contents} to {file} ({file.stat().st_size / 1e6:,.1f} MB).")
    click.echo("It holds every workspace's data and the secret key. Keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Fill an empty home from the backup in FILE. Nothing may be running."""
    from brainhub.runtime.backup.archive import reading
    from brainhub.runtime.backup.homes import home_to_restore
    from brainhub.runtime.backup.services import backup_load
    from brainhub.runtime.history import schema_lock

    installation = Installation.from_env()
    _clean_up_when_terminated()
    with (
        reading(file) as (archive, manifest),
        home_to_restore(installation, secret_key=manifest.secret_key, source=file),
        django_ready(migrated=False),
        schema_lock(installation),
    ):
        backup_load(archive=archive, manifest=manifest)
    click.echo(f"Restored {manifest.contents}, as of {manifest.made_at}, to {installation.home}.")
    click.echo("Start it with `brainhub up`.")


def _clean_up_when_terminated() -> None:
    """As on Ctrl-C, so that neither half a backup nor half a home stays behind."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)

"""`brainhub sync`. It talks to the API alone, so it runs wherever the folder is."""

import socket
import time
from pathlib import Path
from uuid import UUID

import click

MAX_ORIGIN = 200


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--url", required=True, envvar="BRAINHUB_URL", show_envvar=True, help="The installation's address.")
@click.option("--key", required=True, envvar="BRAINHUB_KEY", show_envvar=True, help="An API key that may build.")
@click.option("--avatar", required=True, type=click.UUID, help="The avatar's id.")
@click.option("--name", help="What marks this folder's documents. Its machine and path, unless given.")
@click.option("--watch", is_flag=True, help="Keep running, and follow changes.")
@click.option("--interval", type=click.FloatRange(min=0.1), default=5.0, help="Seconds between looks, with --watch.")
def sync(folder: Path, url: str, key: str, avatar: UUID, name: str | None, watch: bool, interval: float) -> None:
    """Keep an avatar's documents in step with a folder. Documents from elsewhere are left alone."""
    from brainhub.cli.mirror import Interrupted, Mirror, api_client

    origin = (name or f"{socket.gethostname()}:{click.format_filename(folder)}")[-MAX_ORIGIN:].strip()
    with api_client(url, key) as client:
        mirror = Mirror(client=client, folder=folder, avatar=avatar, origin=origin, say=click.echo)
        if not watch:
            tally = mirror.step()
            click.echo(", ".join(f"{count} {outcome}" for outcome, count in tally.items()) + ".")
            raise SystemExit(1 if tally["failed"] else 0)
        while True:
            try:
                mirror.step_if_changed()
            except Interrupted as problem:
                click.echo(f"{problem.message} Trying again.", err=True)
            time.sleep(interval)

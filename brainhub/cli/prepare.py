"""The steps before serving. `up` runs each in a process of its own, so that it never holds their memory."""

import sys
from contextlib import redirect_stdout

import click

from brainhub.cli.support import django_ready
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation


@click.group(hidden=True)
def prepare() -> None:
    """The steps that `up` takes before it serves."""


@prepare.command()
def downloads() -> None:
    """Fetch the programs and the encoder, unless they are in the cache."""
    from brainhub.runtime.programs import fetch_programs, has_programs, needs_programs

    installation = Installation.from_env()
    if needs_programs(installation) and not has_programs(installation):
        click.echo("Fetching PostgreSQL, pgvector and Valkey. This happens once.", err=True)
        fetch_programs(installation)
    encoder_ready()


def encoder_ready() -> None:
    from brainhub.language.encoders import EncoderUnavailable, ensure_encoder

    try:
        ensure_encoder()
    except EncoderUnavailable as error:
        raise RuntimeProblem(str(error)) from error


@prepare.command()
@click.option("--demo", is_flag=True, help="Also load the demo avatars.")
def database(demo: bool) -> None:
    """Migrate, and print the link that creates the first admin if there is none."""
    click.echo(database_ready(Installation.from_env(), demo=demo) or "")


def database_ready(installation: Installation, *, demo: bool) -> str | None:
    from brainhub.runtime.database import prepare_database
    from brainhub.runtime.doctor import check_storage, check_valkey

    prepare_database(installation)
    check_valkey(installation)
    check_storage(installation)
    with redirect_stdout(sys.stderr), django_ready(migrated=False):
        from brainhub.runtime.schema import upgrade
        from brainhub.tenants.services import setup_link

        upgrade(installation)
        if demo:
            from avatars.demo.services import demo_load

            demo_load()
        return setup_link()

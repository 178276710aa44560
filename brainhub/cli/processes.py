"""`brainhub web`, `worker`, `scheduler` and `migrate`: the parts of `up`, each alone, on outside services."""

import os
from collections.abc import Mapping, Sequence
from typing import NoReturn

import click

from brainhub.cli.prepare import database_ready, encoder_ready
from brainhub.cli.support import django_ready
from brainhub.cli.up import host_option, port_option
from brainhub.runtime import application
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation


@click.command()
@port_option
@host_option
def web(port: int, host: str) -> None:
    """Serve the pages and the API. Run any number."""
    installation = _shared_installation()
    address = application.free_address(host, port)
    installation.remember_address(address.url)
    with django_ready():
        from brainhub.tenants.services import setup_link

        _check_services(installation)
        encoder_ready()
        _announce(setup_link())
    click.echo(f"The web process is starting at {address.url}")
    _become(application.web_command(address, installation.shutdown_seconds), application.web_env(installation, address))


def _queues(context: click.Context, option: click.Parameter, value: str) -> list[str]:
    names = value.replace(",", " ").split()
    if not names or not set(names) <= set(application.QUEUES):
        raise click.BadParameter(f"choose among {', '.join(application.QUEUES)}, with commas between them.")
    return names


@click.command()
@click.option("--queues", default=",".join(application.QUEUES), show_default=True, callback=_queues)
@click.option(
    "--concurrency",
    type=click.IntRange(1, 64),
    default=application.CONCURRENCY,
    show_default=True,
    help="Jobs at once, for one tenant in one queue.",
)
def worker(queues: list[str], concurrency: int) -> None:
    """Run jobs. Run any number, and at least one for each queue."""
    installation = _shared_installation()
    with django_ready():
        _check_services(installation)
        encoder_ready()
    click.echo(f"The worker is starting on {', '.join(queues)}.")
    _become(application.worker_command(queues, concurrency), os.environ)


@click.command()
def scheduler() -> None:
    """Start the periodic tasks. Of several, one leads and the others stand by."""
    installation = _shared_installation()
    with django_ready():
        _check_services(installation)
    click.echo("The scheduler is starting.")
    _become(application.SCHEDULER_COMMAND, os.environ)


@click.command()
@click.option("--demo", is_flag=True, help="Also load the demo avatars.")
def migrate(demo: bool) -> None:
    """Bring an outside database up to date."""
    installation = _shared_installation()
    if demo:
        encoder_ready()
    link = database_ready(installation, demo=demo)
    click.echo("The database is up to date.")
    _announce(link)


def _shared_installation() -> Installation:
    installation = Installation.from_env()
    needed = {
        "DATABASE_URL": installation.external_database_url,
        "REDIS_URL": installation.external_redis_url,
        "BRAINHUB_SECRET_KEY": installation.configured_secret_key.strip(),
    }
    if missing := [name for name, value in needed.items() if not value]:
        raise RuntimeProblem(
            f"Set {', '.join(missing)}. Processes that run apart must share one PostgreSQL, one Valkey and one "
            "secret key. For data that `brainhub up` made, the key is in the file secret-key of its home."
        )
    installation.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return installation


def _check_services(installation: Installation) -> None:
    from brainhub.runtime.doctor import check_storage, check_valkey

    check_valkey(installation)
    check_storage(installation)


def _announce(link: str | None) -> None:
    if link:
        click.echo(f"Create the first admin with this one-time link: {link}")


def _become(command: Sequence[str], env: Mapping[str, str]) -> NoReturn:
    """Signals then reach the program itself, and the memory that the checks took is given back."""
    os.execve(command[0], list(command), env)

"""`brainhub up`: the whole installation, in the foreground."""

import os
import subprocess
import time
from contextlib import ExitStack, suppress

import click

from brainhub.runtime.application import PYTHON, Encoder, Scheduler, Web, Worker, free_address, health_problem
from brainhub.runtime.embedded import claim_home, embedded_services
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import DEFAULT_PORT, Installation
from brainhub.runtime.processes import Child, stop_together
from brainhub.runtime.supervisor import Watch, supervise, until_signalled

SECONDS_TO_START = 300


def _named_host(context: click.Context, option: click.Parameter, host: str) -> str:
    # An empty host, as from an unset shell variable, would mean every interface.
    if not host.strip():
        raise click.BadParameter("it is empty.", param_hint="--host")
    return host


port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="0 picks any."
)
host_option = click.option(
    "--host", default="127.0.0.1", show_default=True, callback=_named_host, help="0.0.0.0 lets other machines connect."
)


@click.command()
@port_option
@host_option
@click.option("--demo", is_flag=True, help="Load the demo avatars.")
def up(port: int, host: str, demo: bool) -> None:
    """Start everything. Ctrl-C stops it."""
    installation = Installation.from_env()
    with until_signalled(), claim_home(installation), ExitStack() as stack:
        address = free_address(host, port)
        installation.remember_address(address.url)
        _report(f"Starting Brainhub from {installation.home}")
        _prepare(installation, "downloads")
        services = stack.enter_context(embedded_services(installation))
        link = _prepare(installation, "database", *(["--demo"] if demo else []))

        encoder = _shared_encoder(installation)
        web = Web(installation, address)
        application = [*encoder, web, Worker(installation), Scheduler(installation)]
        stack.callback(stop_together, application)
        for child in application:
            child.start()
        watches = [Watch(child, _report, echo=child in application) for child in (*services, *application)]
        deadline = time.monotonic() + SECONDS_TO_START
        supervise(watches, until=lambda: _has_started(web, application, deadline))

        click.echo(f"\nBrainhub is ready at {installation.base_url}")
        if installation.base_url != address.url:
            click.echo(f"It listens on {host}, port {address.port}.")
        if link:
            click.echo(f"Create the first admin with this one-time link: {link}")
        click.echo(f"Logs are in {installation.logs}. Ctrl-C stops everything.\n")
        supervise(watches)
    _report("Brainhub has stopped.")


def _shared_encoder(installation: Installation) -> list[Child]:
    """None where a provider encodes. Children that are made from now on use it."""
    from brainhub.language.encoders import SOCKET_VARIABLE, runs_locally

    if not runs_locally():
        return []
    os.environ[SOCKET_VARIABLE] = str(installation.encoder_socket)
    return [Encoder(installation)]


def _prepare(installation: Installation, *arguments: str) -> str:
    """Run a step of `brainhub prepare`, with its progress and errors on our terminal, and return what it prints."""
    step = Child(installation, "prepare")
    try:
        process = step.spawn(
            [*PYTHON, "-m", "brainhub.cli", "prepare", *arguments], stdout=subprocess.PIPE, stderr=None
        )
        output, _ = process.communicate()
    finally:
        step.stop()
    if process.returncode < 0:
        raise RuntimeProblem(
            f"Preparing the {arguments[0]} was ended by signal {-process.returncode}. Is memory short?"
        )
    if process.returncode:
        raise click.exceptions.Exit(1)
    return output.decode().strip()


def _has_started(web: Web, application: list[Child], deadline: float) -> bool:
    for child in application:
        if not child.running:
            raise child.failure()
    if time.monotonic() > deadline:
        raise RuntimeProblem(f"Brainhub did not become healthy. {health_problem(web.address.url)}")
    return web.is_healthy()


def _report(message: str) -> None:
    with suppress(OSError):  # Whoever read our output may have gone.
        click.echo(message, err=True)

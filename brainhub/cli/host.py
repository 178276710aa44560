"""`brainhub host`."""

import click

from brainhub.cli.support import django_ready


@click.group()
def host() -> None:
    """Say who may open the host's console."""


@host.command()
@click.argument("email")
@django_ready()
def grant(email: str) -> None:
    """Let this person see and change every tenant's plan and suspension."""
    from brainhub.hosting.services import host_set

    host_set(email=email, is_host=True)
    click.echo(f"{email} may now open the console.")


@host.command()
@click.argument("email")
@django_ready()
def revoke(email: str) -> None:
    """Close the console to this person."""
    from brainhub.hosting.services import host_set

    host_set(email=email, is_host=False)
    click.echo(f"{email} may no longer open the console.")

"""`brainhub user`."""

import click

from brainhub.cli.support import django_ready


@click.group()
def user() -> None:
    """Help people to sign in, beside a running `up`."""


@user.command()
@click.argument("email")
@django_ready()
def reset_link(email: str) -> None:
    """Print a link with which this person can choose a new password."""
    from brainhub.tenants.services import password_reset_link

    click.echo(password_reset_link(email=email))

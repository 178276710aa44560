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


@user.command()
@click.argument("email")
@django_ready()
def reset_two_factor(email: str) -> None:
    """Switch off the two-factor codes of someone who has lost their phone and their recovery codes."""
    from brainhub.tenants.services.security import two_factor_reset

    two_factor_reset(email=email)
    click.echo(f"{email} can now sign in without a code.")

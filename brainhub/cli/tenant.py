"""`brainhub tenant`."""

import json

import click

from brainhub.cli.support import django_ready


@click.group()
def tenant() -> None:
    """Manage tenants, beside a running `up`."""


@tenant.command()
@click.argument("name")
@click.option("--owner", metavar="EMAIL", help="Also print a link that invites this person as the owner.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@django_ready()
def create(name: str, owner: str | None, as_json: bool) -> None:
    """Create a tenant, and an API key with every scope."""
    from django.db import transaction

    from brainhub.tenants.services import owner_invitation_link, tenant_bootstrap

    # A mistyped address must not leave behind a tenant whose key nobody has seen.
    with transaction.atomic():
        created, api_key = tenant_bootstrap(name=name)
        invitation = {} if owner is None else {"invitation_link": owner_invitation_link(tenant=created, email=owner)}
    if as_json:
        click.echo(json.dumps({"id": str(created.pk), "name": created.name, "api_key": api_key, **invitation}))
        return
    click.echo(f"Created the tenant {created.name} ({created.pk}).")
    click.echo(f"API key, shown only now: {api_key}")
    if invitation:
        click.echo(f"Invitation for {owner}: {invitation['invitation_link']}")

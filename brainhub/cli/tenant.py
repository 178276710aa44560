"""`brainhub tenant`."""

import json
from typing import Any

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


@tenant.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON list.")
@django_ready()
def list_(as_json: bool) -> None:
    """Print every tenant with its plan."""
    from brainhub.hosting.selectors import tenant_list
    from brainhub.hosting.serializers import HostedTenantSerializer

    if as_json:
        click.echo(json.dumps(HostedTenantSerializer(tenant_list(), many=True).data))
        return
    for each in tenant_list():
        _show(each)


@tenant.command()
@click.argument("which", metavar="TENANT")
@click.argument("name", metavar="[PLAN]", required=False)
@click.option("--none", "no_plan", is_flag=True, help="Take its plan away, and so every limit.")
@django_ready()
def plan(which: str, name: str | None, no_plan: bool) -> None:
    """Put a tenant, given by its id or name, on a plan."""
    from brainhub.hosting.selectors import plan_named, tenant_named
    from brainhub.hosting.services import tenant_set_plan

    if no_plan == bool(name):
        raise click.UsageError("Give either a plan's name or --none.")
    chosen = plan_named(name) if name else None
    if name and not chosen:
        raise click.ClickException("No plan has that name. See `brainhub plan list`.")
    _show(tenant_set_plan(tenant=tenant_named(which), plan=chosen))


@tenant.command()
@click.argument("which", metavar="TENANT")
@django_ready()
def suspend(which: str) -> None:
    """Close a tenant to its members, keys and visitors. Nothing is deleted."""
    from brainhub.hosting.selectors import tenant_named
    from brainhub.hosting.services import tenant_suspend

    _show(tenant_suspend(tenant=tenant_named(which)))


@tenant.command()
@click.argument("which", metavar="TENANT")
@django_ready()
def resume(which: str) -> None:
    """Open a suspended tenant again."""
    from brainhub.hosting.selectors import tenant_named
    from brainhub.hosting.services import tenant_resume

    _show(tenant_resume(tenant=tenant_named(which)))


def _show(shown: Any) -> None:
    name = "".join(each if each.isprintable() else " " for each in shown.name)  # A tenant chose it; this is a terminal.
    click.echo(f"{shown.pk}\t{'suspended' if shown.suspended_at else 'open'}\t{shown.plan or 'no plan'}\t{name}")

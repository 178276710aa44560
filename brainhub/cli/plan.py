"""`brainhub plan`."""

import json
from typing import Any

import click

from brainhub.cli.support import django_ready

LIMIT = "N|none"


@click.group()
def plan() -> None:
    """Manage plans, beside a running `up`."""


@plan.command("set")
@click.argument("name")
@click.option("--avatars", metavar=LIMIT, help="Avatars and teams.")
@click.option("--storage-mb", metavar=LIMIT, help="Documents, in MB.")
@click.option("--questions", metavar=LIMIT, help="Questions a month.")
@click.option("--tokens", metavar=LIMIT, help="Tokens a month.")
@click.option("--key-rate", metavar=LIMIT, help="Requests a minute for each key.")
@click.option("--visitor-rate", metavar=LIMIT, help="Questions a minute for each visitor.")
@click.option("--more-workspaces/--no-more-workspaces", "allows_more_workspaces", default=None, help="For members.")
@click.option("--default/--no-default", "is_default", default=None, help="Give it to those who sign up.")
@django_ready()
def set_(name: str, **options: Any) -> None:
    """Create a plan, or change what is given of the plan with this name."""
    from brainhub.hosting.selectors import plan_named
    from brainhub.hosting.services import plan_save

    given = {field: None if value == "none" else value for field, value in options.items() if value is not None}
    click.echo(_described(plan_save(plan=plan_named(name), name=name, **given)))


@plan.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON list.")
@django_ready()
def list_(as_json: bool) -> None:
    """Print every plan with its limits."""
    from brainhub.hosting.selectors import plan_list
    from brainhub.hosting.serializers import PlanSerializer

    if as_json:
        click.echo(json.dumps(PlanSerializer(plan_list(), many=True).data))
        return
    click.echo("\n".join(map(_described, plan_list())) or "There are no plans. Create one with `brainhub plan set`.")


def _described(saved: Any) -> str:
    from brainhub.hosting.services import LIMITS

    limits = [f"{name} {limit}" for name in LIMITS if (limit := getattr(saved, name)) is not None]
    return f"{saved.name}{' (default)' if saved.is_default else ''}: {', '.join(limits) or 'no limits'}"

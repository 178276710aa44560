"""`brainhub brain`."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any
from uuid import UUID

import click

from brainhub.cli.support import django_ready
from brainhub.runtime.errors import RuntimeProblem

if TYPE_CHECKING:
    from brainhub.tenants.actors import Actor

# The same report twice: for programs, and as lines for people.
Report = tuple[Any, Iterable[str]]


@click.group()
def brain() -> None:
    """Look after a tenant's central brain, beside a running `up`."""


def in_tenant(report: Callable[..., Report]) -> Callable[..., None]:
    """Gives a command `--tenant` and `--json`, enters the tenant, and prints its report."""

    @click.option("--tenant", metavar="ID|NAME", help="Needed only where there are several.")
    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @wraps(report)
    def command(tenant: str | None, as_json: bool, **arguments: Any) -> None:
        with django_ready():
            from brainhub.tenants.actors import Actor
            from brainhub.tenants.scope import tenant_scope

            actor = Actor.system(_tenant_id(tenant))
            with tenant_scope(actor.tenant_id):
                data, lines = report(actor, **arguments)
                click.echo(json.dumps(data, default=str) if as_json else "\n".join(lines))

    return command


@brain.command()
@in_tenant
def status(actor: "Actor") -> Report:
    """Show what the brain holds and has passed on."""
    from brainhub.brain.api.brain import BrainStatusSerializer
    from brainhub.brain.reports.status import status_get

    now = status_get(actor=actor)
    flows = "paused" if now.paused else "running; transfers need approval" if now.needs_approval else "running"
    ended = f"{now.pending} waiting, {now.refused} refused, {now.rolled_back} undone"
    rows = [
        ("Flows", flows),
        ("Avatars", f"{now.avatars}, of which {now.quarantined} in quarantine"),
        ("Insights", f"{now.insights}, of which {now.held} in the central brain"),
        ("Transfers", f"{now.in_force} in force ({now.on_trial} on trial), {ended}"),
        ("Last dream", f"{now.last_dream.at:%Y-%m-%d %H:%M} UTC" if now.last_dream else "never"),
    ]
    return BrainStatusSerializer(now).data, _table(rows)


@brain.command()
@in_tenant
def report(actor: "Actor") -> Report:
    """Show the health of each layer over the last 30 days."""
    from brainhub.brain.api.brain import health_of
    from brainhub.brain.reports.words import LAYERS, MEASURES

    health = health_of(actor)
    rows = [["Layer", "Insights", "Health", *(str(measure.label) for measure in MEASURES.values())]]
    for layer in health["layers"]:
        shares = [layer["score"], *(measure["value"] for measure in layer["measures"])]
        rows.append(
            [f"{layer['layer']} {LAYERS[layer['layer']].label}", str(layer["insights"]), *map(_percent, shares)]
        )
    return health, [*_table(rows), f"Overall: {_percent(health['score'])}"]


@brain.command()
@in_tenant
def recommend(actor: "Actor") -> Report:
    """Say what to fix, and on which page."""
    from django.conf import settings

    from brainhub.brain.api.brain import health_of

    advice = health_of(actor)["advice"]
    lines = [f"{each['text']}\n  {each['action']}: {settings.BRAINHUB_URL}{each['url']}" for each in advice]
    return {"advice": advice}, lines or ["Nothing needs fixing."]


@brain.command()
@click.argument("insight", required=False, type=click.UUID)
@in_tenant
def forget(actor: "Actor", insight: UUID | None) -> Report:
    """Archive what has faded, or else one INSIGHT in every mind. Both can be restored on the insight's page."""
    from brainhub.brain import growth
    from brainhub.brain.minds import changing
    from brainhub.brain.models import Holding
    from brainhub.brain.selectors import holding_list, insight_list

    held = holding_list(actor=actor).select_related("mind")
    if insight is None:
        archived = list(held.filter(pk__in=growth.strength_fold()["archived_ids"]))
    elif not insight_list(actor=actor).filter(pk=insight).exists():
        raise RuntimeProblem(f"This tenant has no insight {insight}.")
    else:
        with changing():
            archived = list(held.filter(insight=insight, status__in=Holding.IN_USE))
            for holding in archived:
                growth.holding_forget(actor=actor, holding=holding)
    data = [{"insight": each.insight_id, "name": each.version.name, "holder": each.mind_id} for each in archived]
    lines = [f"Archived in {each.mind}: {each.version.name} ({each.insight_id})" for each in archived]
    return {"archived": data}, lines or ["Nothing was archived."]


@brain.command()
@in_tenant
def dream(actor: "Actor") -> Report:
    """Merge, distill, link and forget now, as every night."""
    from brainhub.brain.flows import flow_run
    from brainhub.brain.reports.words import counts_of

    result = flow_run("dream")
    if result.get("paused"):
        raise RuntimeProblem("All flows are paused. Resume them on the brain's page first.")
    return result, [f"{count.label}: {count.number}" for count in counts_of(result)] or ["There was nothing to change."]


def _tenant_id(wanted: str | None) -> UUID:
    from brainhub.tenants.models import Tenant

    tenants = list(Tenant.objects.order_by("created_at"))
    if not tenants:
        raise RuntimeProblem("There is no tenant yet. Make one with `brainhub tenant create NAME`.")
    found = [each for each in tenants if wanted is None or wanted.casefold() in {str(each.pk), each.name.casefold()}]
    if len(found) == 1:
        return found[0].pk
    problem = "Several tenants fit" if found else f"No tenant has the id or name “{wanted}”"
    choices = ", ".join(f"{each.pk} ({each.name})" for each in (found or tenants)[:20])
    raise RuntimeProblem(f"{problem}. Give --tenant one of: {choices}")


def _percent(share: float | None) -> str:
    return "unmeasured" if share is None else f"{share:.0%}"


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]

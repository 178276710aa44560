"""The flows, by name, and the tenant's settings for them."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from brainhub.brain import growth
from brainhub.brain.minds import changing, policy_get
from brainhub.brain.models import Mind, Policy
from brainhub.brain.selectors import STEWARDS
from brainhub.brain.sharing import rounds
from brainhub.brain.sharing.queueing import FLOW_JOB, SPREAD, spread_soon
from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit

FLOWS = {
    "upload": gettext_lazy("Upload"),
    "distill": gettext_lazy("Distill"),
    "elevate": gettext_lazy("Elevate"),
    "transfer": gettext_lazy("Transfer"),
    "dream": gettext_lazy("Dream"),
}


def flow_start(*, actor: Actor, flow: str, mind: Mind | None = None) -> Job:
    """Queues a flow for one avatar, or for all."""
    actor.require_tenant_wide(*STEWARDS)
    if flow not in FLOWS:
        raise ValidationError({"flow": _("Choose one of: %(flows)s.") % {"flows": ", ".join(FLOWS)}})
    return job_enqueue(FLOW_JOB, subject=mind.pk if mind else None, actor=actor, flow=flow)


def flow_run(flow: str, *, mind: Mind | None = None, progress: Callable[[float], None] | None = None) -> dict[str, Any]:
    """Runs a flow here and now, and reports what it did. `transfer` includes empower."""
    if policy_get().paused:
        return {"paused": True}
    steps: dict[str, Callable[[], dict[str, Any]]] = {
        "upload": lambda: rounds.upload(mind),
        "distill": lambda: growth.distill(mind),
        "elevate": growth.elevate,
        "transfer": lambda: rounds.transfer(mind, progress),
        "dream": growth.dream,
    }
    if flow == SPREAD:
        return {step: steps[step]() for step in ("upload", "transfer")}
    report = steps[flow]()
    counts = {name: number for name, number in report.items() if isinstance(number, int)}
    emit("flow.finished", subject=mind, flow=flow, counts=counts)
    return report


@changing()
def policy_update(*, actor: Actor, **changes: Any) -> Policy:
    actor.require_tenant_wide(Ability.OPERATE)
    policy = policy_get()
    changed = {name: value for name, value in changes.items() if getattr(policy, name) != value}
    for name, value in changed.items():
        setattr(policy, name, value)
    policy.clean_fields()
    policy.save()
    if changed:
        emit("policy.changed", actor=actor, **changed)
        spread_soon()
    return policy

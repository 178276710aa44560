"""The log of transfers and rollbacks."""

from collections.abc import Iterator, Sequence
from datetime import date
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from brainhub.brain.models import Example, Insight, Transfer
from brainhub.brain.reports.catalogue import WATCHERS
from brainhub.brain.selectors import transfer_list
from brainhub.tenants.actors import Actor
from brainhub.tenants.models import JournalEntry
from brainhub.web.exports import csv_response

MAX_EXPORT = 50_000
MAX_STEPS = 20
TO_AVATARS, IN_FORCE, EVERY_FLOW = "to_avatars", "in_force", "all"
FLOWS = [(TO_AVATARS, gettext_lazy("Into avatars")), *Transfer.Flow.choices]
STATUSES = [(IN_FORCE, gettext_lazy("In force")), *Transfer.Status.choices]
STEPS = {
    **{f"transfer.{status}": label for status, label in Transfer.Status.choices},
    "transfer.confirmed": gettext_lazy("Passed its trial"),
}


def failed(test: str) -> Q:
    return Q(findings__contains=[{"test": test, "passed": False}])


def transfers_find(
    *,
    actor: Actor,
    q: str = "",
    sender: UUID | None = None,
    to: UUID | None = None,
    insight: UUID | None = None,
    flow: str = "",
    status: str = "",
    layer: str = "",
    failed_test: str = "",
    since: date | None = None,
) -> QuerySet[Transfer]:
    """Newest first, by `changed_at`: when it ended, or else when it was decided."""
    actor.require(*WATCHERS)
    if q or sender:
        actor.require_tenant_wide(*WATCHERS)  # Both would tell of the other avatars.
    transfers = transfer_list(actor=actor).annotate(changed_at=Coalesce("ended_at", "decided_at"))
    if flow == TO_AVATARS:
        transfers = transfers.exclude(flow=Transfer.Flow.UPLOAD)
    if failed_test:
        transfers = transfers.filter(failed(failed_test))
    wanted = {
        "version__name__icontains": q,
        "insight__origin": sender,
        "receiver": to,
        "insight": insight,
        "flow": flow in Transfer.Flow.values and flow,
        "status__in": Transfer.IN_FORCE if status == IN_FORCE else status and [status],
        "insight__layer": layer,
        "changed_at__date__gte": since,
    }
    return transfers.filter(**{name: value for name, value in wanted.items() if value}).order_by("-changed_at", "pk")


def transfer_steps(transfer: Transfer) -> list[tuple[object, JournalEntry]]:
    """What has happened to a transfer, and who did it, newest first."""
    entries = JournalEntry.objects.filter(kind__in=STEPS, subject=transfer.pk, created_at__gte=transfer.created_at)
    return [(STEPS[entry.kind], entry) for entry in entries.select_related("user", "key").order_by("-pk")[:MAX_STEPS]]


def first_example(insight: Insight) -> str | None:
    """The request with which a transfer's `before` was found."""
    examples = Example.objects.filter(holding__insight=insight, holding__mind=insight.origin_id, positive=True)
    return examples.order_by("created_at").values_list("text", flat=True).first()


def transfers_csv(*, actor: Actor, transfers: QuerySet[Transfer]) -> HttpResponse:
    actor.require_tenant_wide(*WATCHERS)
    if transfers.count() > MAX_EXPORT:
        raise ValidationError(
            _("A download holds at most %(count)d transfers. Narrow the filters.") % {"count": MAX_EXPORT}
        )
    header = [_("Id"), _("Decided"), _("Flow"), _("Layer"), _("Insight"), _("From"), _("Receiver"), _("Outcome")]
    header += [_("Reasons"), _("Before"), _("After"), _("Ended"), _("Why it ended"), _("Note")]
    return csv_response("transfers.csv", header, _rows(transfers))


def _rows(transfers: QuerySet[Transfer]) -> Iterator[Sequence[object]]:
    for each in transfers:
        what = (each.get_flow_display(), each.insight.layer, each.version.name, each.insight.origin, each.receiver)
        outcome = (each.get_status_display(), "\n".join(each.reasons), each.before, each.version.text)
        yield each.pk, each.decided_at, *what, *outcome, each.ended_at, each.get_ending_display(), each.ending_note

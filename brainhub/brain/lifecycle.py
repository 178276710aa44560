"""What the brain does when an avatar is made, moved, given documents or deleted."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction

from brainhub.brain.minds import changing, revise
from brainhub.brain.models import Holding, Insight, Mind, Transfer
from brainhub.brain.sharing.queueing import flow_soon
from brainhub.brain.sharing.withdrawal import insight_close, scopes_enforce


def mind_welcome(mind: Mind) -> None:
    """Has it offered all that fits its domain."""
    if Holding.objects.filter(mind__domain=None, closed_at=None).exists():
        flow_soon("transfer", mind.pk)


@changing()
def mind_moved(mind: Mind) -> None:
    """Its own lessons move with it to the new domain, and scopes hold from there."""
    mind.insights.update(domain=mind.domain)
    for insight in Insight.objects.filter(holdings__mind=mind, holdings__closed_at=None).select_related("domain"):
        scopes_enforce(insight)
    mind_welcome(mind)


@transaction.atomic(savepoint=False)
def minds_reread(mind_ids: Iterable[UUID]) -> None:
    """Their documents have changed, so cached answers are void, and the gate looks at what they were sent again."""
    ids = list(mind_ids)
    revise(ids)
    received = Transfer.objects.filter(receiver__in=ids, status__in=Transfer.IN_FORCE).exclude(grounds="")
    if free := list(received.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True)):
        Transfer.objects.filter(pk__in=free).update(grounds="")


@changing()
def mind_retire(mind: Mind) -> None:
    """Before a deletion: its lessons leave every other mind too."""
    for insight in mind.insights.filter(withdrawn_at=None):
        insight_close(insight)

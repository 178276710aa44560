"""What every change of the brain begins and ends with."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID, uuid4

from django.db import transaction

from brainhub.brain.models import Mind, Policy
from brainhub.tenants.scope import tenant_lock


def brain_get() -> Mind:
    return Mind.objects.get_or_create(domain=None)[0]


def policy_get() -> Policy:
    return Policy.objects.first() or Policy()


@contextmanager
def changing() -> Iterator[None]:
    """One short transaction under the tenant's lock. Also a decorator. Encode texts before it, and read rows inside."""
    with transaction.atomic():
        tenant_lock("brain")
        yield


@transaction.atomic(savepoint=False)
def revise(mind_ids: Iterable[UUID]) -> None:
    """What these minds know has changed: from this commit on, no process answers from what it had cached."""
    # Locked in one order, because documents change revisions without the brain's lock.
    locked = Mind.objects.filter(pk__in=set(mind_ids)).order_by("pk").select_for_update(no_key=True)
    Mind.objects.filter(pk__in=locked.values("pk")).update(revision=uuid4())

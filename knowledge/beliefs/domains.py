"""The lock under which a family of domains changes, and the domains that belong to it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet

from brainhub.brain.models import Domain
from brainhub.brain.scopes import lineage
from brainhub.tenants.scope import tenant_lock


def root_of(domain: Domain) -> str:
    return domain.path.partition("/")[0]


def within(path: str) -> QuerySet[Domain]:
    """A domain and all beneath it."""
    return Domain.objects.filter(Q(path=path) | Q(path__startswith=f"{path}/"))


def in_line(path: str) -> QuerySet[Domain]:
    """A domain with all above and beneath it: those whose beliefs an avatar of that domain has."""
    return within(path) | Domain.objects.filter(path__in=lineage(path))


@contextmanager
def settling(domain: Domain) -> Iterator[None]:
    """One transaction, under a lock on the domain's whole family, through which authority flows."""
    with transaction.atomic():
        tenant_lock(f"beliefs:{root_of(domain)}")
        yield

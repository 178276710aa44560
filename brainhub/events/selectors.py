from django.db.models import Q, QuerySet

from brainhub.events.models import Job
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import journal_read
from brainhub.tenants.models import JournalEntry

WATCHERS = (Ability.OPERATE, Ability.BUILD)
ACCOUNT_KINDS = "account."  # Members' sign-ins, which only those who manage may read.
ACCOUNTS = Q(kind__startswith=ACCOUNT_KINDS)


def job_list(*, actor: Actor) -> QuerySet[Job]:
    if actor.can(Ability.READ, *WATCHERS) and not actor.avatar_id:
        return Job.objects.all()
    return Job.objects.filter(key_id=actor.key_id) if actor.key_id else Job.objects.none()


def entry_list(*, actor: Actor, after: int = 0, kind: str = "") -> QuerySet[JournalEntry]:
    actor.require_tenant_wide(*WATCHERS)
    entries = journal_read(after=after)
    if not actor.can(Ability.MANAGE):
        entries = entries.exclude(ACCOUNTS)
    return entries.filter(of_kind(kind)) if kind else entries


def of_kind(kind: str) -> Q:
    """`kind` is a whole kind (`document.ready`) or its first word."""
    return Q(kind=kind) if "." in kind else Q(kind__startswith=f"{kind}.")

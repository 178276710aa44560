from django.db.models import QuerySet

from brainhub.events.models import Job
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import journal_read
from brainhub.tenants.models import JournalEntry

WATCHERS = (Ability.OPERATE, Ability.BUILD)


def job_list(*, actor: Actor) -> QuerySet[Job]:
    if actor.can(Ability.READ, *WATCHERS) and not actor.avatar_id:
        return Job.objects.all()
    return Job.objects.filter(key_id=actor.key_id) if actor.key_id else Job.objects.none()


def entry_list(*, actor: Actor, after: int = 0, kind: str = "") -> QuerySet[JournalEntry]:
    """`kind` is a whole kind (`document.ready`) or its first word."""
    actor.require_tenant_wide(*WATCHERS)
    entries = journal_read(after=after)
    if not kind:
        return entries
    return entries.filter(kind=kind) if "." in kind else entries.filter(kind__startswith=f"{kind}.")

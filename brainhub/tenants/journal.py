"""The journal: every change commits together with its entry, and readers follow the entries in commit order."""

from functools import partial
from typing import Any
from uuid import UUID

from django.db import connection, models, transaction
from django.dispatch import Signal

from brainhub.tenants.actors import Actor
from brainhub.tenants.models import JournalEntry
from brainhub.tenants.receipts import effect_note
from brainhub.tenants.scope import current_tenant_id, tenant_lock

# Sent after commit, with `tenant_id`.
journal_grew = Signal()


def emit(kind: str, *, subject: models.Model | UUID | None = None, actor: Actor | None = None, **data: Any) -> None:
    """Records a change of kind `noun.verb` in the running transaction. Listeners hear of it after commit."""
    entry = JournalEntry.objects.create(
        kind=kind,
        subject=subject.pk if isinstance(subject, models.Model) else subject,
        data=data,
        user_id=actor.user_id if actor else None,
        key_id=actor.key_id if actor else None,
    )
    effect_note(entry.subject)
    announce = partial(journal_grew.send, JournalEntry, tenant_id=current_tenant_id())
    # Robust: the change stands even if Valkey is away, and readers catch up later.
    transaction.on_commit(lambda: announce(), robust=True)


def journal_position() -> int:
    return JournalEntry.objects.aggregate(last=models.Max("position"))["last"] or 0


def journal_read(*, after: int = 0) -> models.QuerySet[JournalEntry]:
    """The entries past a position, oldest first. Whatever commits later gets a greater position."""
    if JournalEntry.objects.filter(position=None).exists():
        _number_new_entries()
    return JournalEntry.objects.filter(position__gt=after).order_by("position")


@transaction.atomic
def _number_new_entries() -> None:
    # Ids are drawn before commit, so a reader that followed them would skip a slow transaction's entry.
    tenant_lock("journal")
    with connection.cursor() as cursor:
        cursor.execute(
            """
            UPDATE tenants_journalentry entry SET position = %s + new.rank
            FROM (SELECT id, row_number() OVER (ORDER BY id) AS rank FROM tenants_journalentry
                  WHERE tenant_id = %s AND position IS NULL) new
            WHERE entry.id = new.id
            """,
            [journal_position(), current_tenant_id()],
        )

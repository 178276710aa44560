import json

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _

from brainhub.events.templatetags.journal import entry_label
from brainhub.tenants.models import JournalEntry
from brainhub.web.exports import csv_response

MAX_ROWS = 50_000
HEADER = ["time", "kind", "what", "name", "subject", "person", "key", "key_id", "details"]


def audit_csv(entries: QuerySet[JournalEntry]) -> HttpResponse:
    if entries.count() > MAX_ROWS:
        raise ValidationError(_("A file holds at most %(count)s entries. Choose fewer days.") % {"count": MAX_ROWS})
    return csv_response("audit.csv", HEADER, map(_row, entries.iterator()))


def _row(entry: JournalEntry) -> list[object]:
    what = [entry.kind, entry_label(entry), entry.data.get("name"), entry.subject]
    who = [entry.user and entry.user.email, entry.key and entry.key.name, entry.key_id]
    return [entry.created_at, *what, *who, json.dumps(entry.data, ensure_ascii=False)]

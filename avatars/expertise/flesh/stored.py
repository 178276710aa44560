"""The values that an avatar's cases hold, as the database sees them."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db import connection
from django.db.models import Count, QuerySet
from django.db.models.expressions import RawSQL

from avatars.expertise.models import Case, Upload
from avatars.expertise.vocabulary import Term, Unreadable, Value
from avatars.profiles.models import Avatar

Stored = list[tuple[object, int]]  # Each value, and in how many cases.


def cases_kept(avatar: Avatar) -> QuerySet[Case]:
    return Case.objects.filter(avatar=avatar).exclude(status=Case.Status.SET_ASIDE)


def stored_values(avatar: Avatar, name: str) -> Stored:
    # Django would take a name such as "12" for a place in a list.
    value = RawSQL("((findings || outcomes) -> %s::text)::text", [name])
    rows = cases_kept(avatar).annotate(value=value).values_list("value").annotate(count=Count("pk")).order_by("-count")
    return [(json.loads(text), count) for text, count in rows if text is not None]


def stored_names(avatar: Avatar) -> Counter[str]:
    """How many cases in use or in review state each term."""
    query = """
        SELECT name, count(*) FROM expertise_case, jsonb_object_keys(findings || outcomes) name
        WHERE avatar_id = %s AND status <> %s GROUP BY name
    """
    with connection.cursor() as cursor:
        cursor.execute(query, [avatar.pk, Case.Status.SET_ASIDE])
        return Counter(dict(cursor.fetchall()))


def readable(term: Term, stored: Stored) -> Iterator[Value | None]:
    for value, _ in stored:
        with suppress(Unreadable):
            yield term.read(value)


def cases_insert(upload: Upload, rows: list[dict[str, Any]]) -> None:
    """Sent as one text, since `bulk_create` is slow to escape the quotation marks of so much JSON."""
    query = """
        INSERT INTO expertise_case
            (tenant_id, avatar_id, upload_id, status, origin, record, created_at, findings, outcomes, author, reference)
        SELECT %s, %s, %s, %s, %s, '', now(), given.*
        FROM json_to_recordset(%s::json) AS given(findings jsonb, outcomes jsonb, author text, reference text)
    """
    common: list[Any] = [upload.tenant_id, upload.avatar_id, upload.pk, Case.Status.ACTIVE, Case.Origin.SHEET]
    with connection.cursor() as cursor:
        cursor.execute(query, [*common, json.dumps(rows, ensure_ascii=False)])


def unit_pin(avatar: Avatar, term: Term) -> None:
    """Writes the term's unit beside its bare numbers, so that they mean the same under any later or earlier unit."""
    for side in ("findings", "outcomes"):
        query = f"""
            UPDATE expertise_case
            SET {side} = {side} || jsonb_build_object(%(name)s::text, ({side} ->> %(name)s::text) || ' ' || %(unit)s)
            WHERE avatar_id = %(avatar)s AND jsonb_typeof({side} -> %(name)s::text) = 'number'
        """
        with connection.cursor() as cursor:
            cursor.execute(query, {"name": term.name, "unit": term.unit, "avatar": avatar.pk})

"""A lesson's name, examples and reply are quoted in rows that belong to other people. This strikes them out there."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from django.apps import apps
from django.db.models import Q

GAP = "[…]"
DISTINCTIVE = 24  # Bytes. Anything shorter may stand in a sentence by chance, so it goes only where it is set apart.
PHRASES_A_QUERY = 50

# An answer that cites a document has the document's words, whoever else has said the same.
_UNCITED = Q(role__in=["avatar", "retraction"], citations=[])
# The model, its fields that may quote, which of its rows, and the field that says when they were written.
PLACES: tuple[tuple[str, tuple[str, ...], Q, str], ...] = (
    ("chat.Message", ("used", "options", "reason", "trace"), Q(), "created_at"),
    ("chat.Message", ("text",), _UNCITED, "created_at"),
    ("chat.Retraction", ("text",), Q(), "created_at"),
    ("brain.Experience", ("reply",), Q(message__citations=[]), "created_at"),
    ("brain.Example", ("overruled",), Q(), "created_at"),
    ("brain.Transfer", ("before",), Q(), "decided_at"),
    ("beliefs.Review", ("about",), Q(skill__isnull=False), "created_at"),
    ("exams.Question", ("expected",), Q(experience__isnull=False), "created_at"),
    ("exams.Result", ("answer",), Q(), "run__created_at"),
    ("tenants.JournalEntry", ("data",), Q(kind__startswith="review."), "created_at"),
)
_PLAIN_RUN = re.compile(r'[^"\\\x00-\x1f]+')


def quotations_erase(phrases: Iterable[str], *, since: datetime) -> None:
    wanted = sorted({phrase for phrase in phrases if _PLAIN_RUN.search(phrase.strip())}, key=len, reverse=True)
    for start in range(0, len(wanted), PHRASES_A_QUERY):
        batch = wanted[start : start + PHRASES_A_QUERY]
        pattern = re.compile("|".join(map(_pattern, batch)))
        # JSON is searched as its text, in which quotation marks and line breaks are escaped.
        needles = [max(_PLAIN_RUN.findall(phrase), key=len) for phrase in batch]
        for label, fields, which, written in PLACES:
            rows = apps.get_model(label)._default_manager
            quoting = reduce(or_, (Q(**{f"{field}__icontains": needle}) for field in fields for needle in needles))
            for row in rows.filter(which, quoting, **{f"{written}__gte": since}).values("pk", *fields):
                rows.filter(pk=row["pk"]).update(**{field: _struck(row[field], pattern) for field in fields})


def _pattern(phrase: str) -> str:
    escaped = re.escape(phrase)
    if len(phrase.encode()) >= DISTINCTIVE:
        return escaped
    return rf"(?:(?m:^)|(?<=[“：])|(?<=[-.:] )){escaped}(?=[”:：]|(?m:$))"


def _struck(value: Any, pattern: re.Pattern[str]) -> Any:
    if isinstance(value, dict):
        return {key: _struck(each, pattern) for key, each in value.items()}
    if isinstance(value, list):
        return [_struck(each, pattern) for each in value]
    return pattern.sub(GAP, value) if isinstance(value, str) else value

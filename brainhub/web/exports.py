"""Downloads for spreadsheets."""

import csv
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def cell(value: object) -> object:
    """Numbers stay numbers, and text stays text even where a spreadsheet would run it as a formula."""
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    text = str(value).encode(errors="replace").decode()
    risky = text.startswith(("\t", "\r", "\n", "\0")) or text.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{text}" if risky else text


def csv_response(filename: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"
    response.write("\ufeff")  # Without it, Excel misreads Chinese.
    writer = csv.writer(response)
    writer.writerow(map(cell, header))
    writer.writerows(map(cell, row) for row in rows)
    return response

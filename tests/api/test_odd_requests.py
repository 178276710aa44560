"""What made-up requests seldom hit: a cursor that decodes to nonsense, and odd parts of a path."""

import re
from base64 import b64encode

from django.db import transaction

from tests.plugins.rows import ids  # noqa: F401

POSITIONS = ("nonsense", "%00", "9" * 30)
ODD_PARTS = {"user": "a%00b", "number": 10**30, "other": 10**30}


def test_a_forged_cursor_or_an_odd_path_is_no_server_error(document, ids, api):  # noqa: F811
    api.raise_request_exception = False
    rows, calls, failed = {"number": 1, "other": 1, **ids}, [], []
    for route, methods in document["paths"].items():
        names = set(re.findall(r"{(\w+)}", route))
        if names <= rows.keys() and any(
            each["name"] == "cursor" for each in methods.get("get", {}).get("parameters", [])
        ):
            cursors = [b64encode(f"p={position}".encode()).decode() for position in POSITIONS]
            calls += [("get", f"{route.format_map(rows)}?cursor={cursor}") for cursor in cursors]
        if names <= rows.keys() and names & ODD_PARTS.keys():
            calls += [(method, route.format_map(rows | ODD_PARTS)) for method in methods]

    for method, path in calls:
        with transaction.atomic():
            if getattr(api, method)(path).status_code >= 500:
                failed.append(f"{method} {path}")
            transaction.set_rollback(True)

    assert len(calls) > 100
    assert not failed, "\n".join(failed)

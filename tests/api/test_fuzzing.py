"""Schemathesis makes up requests for every operation. `FUZZ_EXAMPLES=50` goes deeper, and `FUZZ_SEED` elsewhere."""

import json
import os
import re
import socket
import traceback
from urllib.parse import quote

import pytest
import requests
import schemathesis
from asgiref.sync import async_to_sync
from django.core.files.base import ContentFile
from django.db import transaction
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.core import NOT_SET
from schemathesis.core.failures import FailureGroup

from avatars.teams.models import Goal
from creativity.models import Correction
from tests.plugins.rows import ids  # noqa: F401

DEEP = "FUZZ_EXAMPLES" in os.environ
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "2"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
ROUTES = os.environ.get("FUZZ_ROUTES", "")
# Requests that defy the schema take much longer to make up.
MODES = list(GenerationMode) if DEEP else [GenerationMode.POSITIVE]
CHECKS = ["not_a_server_error", "status_code_conformance", "content_type_conformance", "response_schema_conformance"]
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
NO_SUCH_ID = "00000000-0000-4000-8000-000000000000"  # The isolation walk is what insists on a row for each id.
ID_FIELDS = {"to": "avatar", "members": "avatar", "needs": "insight", "replaces": "document", "answers": "answer"}


@pytest.fixture
def offline(monkeypatch, settings):
    """No made-up name is resolved, and no made-up address reached. Only the test's own Valkey stays open."""
    valkey = settings.CACHES["default"]["LOCATION"]
    assert valkey.startswith("unix://")
    connect = socket.socket.connect

    def refuse(*args, **kwargs):
        raise socket.gaierror(socket.EAI_NONAME, "This test has no network.")

    def connect_to_valkey(connection, address):
        return connect(connection, address) if connection.family == socket.AF_UNIX and address in valkey else refuse()

    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex", "gethostbyaddr", "create_connection"):
        monkeypatch.setattr(socket, name, refuse)
    monkeypatch.setattr(socket.socket, "connect", connect_to_valkey)
    monkeypatch.setattr(socket.socket, "connect_ex", refuse)


def cases_of(operation, mode, path):
    cases = []

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES, database=None, deadline=None, phases=[Phase.generate], suppress_health_check=HealthCheck
    )
    @given(operation.as_strategy(mode, path_parameters=path, headers={}))
    def collect(case):
        cases.append(case)

    try:
        collect()
    except Unsatisfiable:
        assert mode == GenerationMode.NEGATIVE  # Some operations take nothing that could be wrong.
    return cases


def with_real_ids(value, rows, name=""):
    if isinstance(value, dict):
        return {key: with_real_ids(inner, rows, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [with_real_ids(inner, rows, name) for inner in value]
    if isinstance(value, str) and UUID.fullmatch(value):
        return rows.get(f"{ID_FIELDS.get(name, name)}_id", value)
    return value


def encoded(body, media_type):
    if body is NOT_SET:
        return b"", "application/json"
    if media_type == "multipart/form-data" and isinstance(body, dict):
        return encode_multipart(BOUNDARY, {name: form_part(each) for name, each in body.items()}), MULTIPART_CONTENT
    return json.dumps(body, default=str), "application/json"


def form_part(value):
    if isinstance(content := getattr(value, "data", value), bytes):
        return ContentFile(content, "made-up.csv")
    return value if isinstance(value, str) else json.dumps(value, default=str)


async def drained(response):
    return b"".join([part async for part in response])


def exchange(api, case, rows):
    """Through Django's test client, so that whatever the request changes can be rolled back."""
    path = case.path.format_map({name: quote(str(each)) for name, each in case.path_parameters.items()})
    query = with_real_ids(case.query or {}, rows)
    request = requests.Request(case.method, f"http://testserver{path}", params=query).prepare()
    body, content_type = encoded(with_real_ids(case.body, rows), case.media_type)
    with transaction.atomic():
        response = api.generic(case.method, request.path_url, body, content_type)
        content = async_to_sync(drained)(response) if getattr(response, "is_async", False) else response.getvalue()
        transaction.set_rollback(True)
    headers = {name.lower(): [value] for name, value in response.items()}
    return schemathesis.Response(response.status_code, headers, content, request, elapsed=0, verify=False)


@pytest.fixture
def rows(ids):  # noqa: F811
    # The shared rows leave out two choices that every service sets.
    Goal.objects.filter(kind="").update(kind="ask")
    Correction.objects.filter(action="").update(action="drop")
    return {"number": 1, "other": 1} | {
        name: each if isinstance(each, int) else str(each) for name, each in ids.items()
    }


def test_made_up_requests_meet_no_server_error_and_no_departure_from_the_schema(
    document, rows, api, offline, monkeypatch
):
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)  # A stream would end the test's transaction.
    schema = schemathesis.openapi.from_dict(document)
    schemathesis.checks.load_all_checks()
    checks = schemathesis.checks.CHECKS.get_by_names(CHECKS)
    operations = [each.ok() for each in schema.get_all_operations() if re.search(ROUTES, each.ok().path)]
    faults, succeeded = {}, set()

    for operation in operations:
        path = {name: rows.get(name, NO_SUCH_ID) for name in re.findall(r"{(\w+)}", operation.path)}
        for case in (case for mode in MODES for case in cases_of(operation, mode, path)):
            sent = f"query {case.query!r:.200}, body {case.body!r:.400}"
            try:
                response = exchange(api, case, rows)
                case.validate_response(response, checks=checks)
            except FailureGroup as group:
                faults.setdefault(
                    operation.label, f"{sent}\n" + "\n".join(str(each)[:400] for each in group.exceptions)
                )
            except Exception:
                faults.setdefault(operation.label, f"{sent}\n{traceback.format_exc(limit=-4)}")
            else:
                succeeded |= {operation.label} if response.status_code < 300 else set()

    if faults:
        pytest.fail("\n\n".join(f"{label}: {fault}" for label, fault in faults.items()), pytrace=False)
    assert len(succeeded) > len(operations) * 0.6  # Refusals alone would prove little.

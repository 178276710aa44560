import json

import pytest
from jsonschema import Draft4Validator

from brainhub.tenants import receipts
from brainhub.web.schema_examples import REQUESTS, RESPONSES
from tests.api.baseline import BASELINE
from tests.api.breaks import breaks

EMPTY = {"202", "204"}


@pytest.fixture
def operations(document):
    return {each["operationId"]: each for methods in document["paths"].values() for each in methods.values()}


def as_json_schema(part):
    """OpenAPI 3.0 has a word of its own for null. An example may not hold a field that the schema lacks."""
    if isinstance(part, list):
        return [as_json_schema(each) for each in part]
    if not isinstance(part, dict):
        return part
    shape = {key: as_json_schema(inner) for key, inner in part.items()}
    if shape.get("type") == "object" and "properties" in shape:
        shape.setdefault("additionalProperties", False)
    return {"anyOf": [shape, {"type": "null"}]} if shape.get("nullable") else shape


def test_nothing_that_was_released_is_broken(document):
    assert breaks(json.loads(BASELINE.read_text()), document) == []


def test_every_operation_has_a_summary_and_one_tag(operations):
    assert [name for name, each in operations.items() if not each.get("summary") or len(each["tags"]) != 1] == []
    assert operations["postAsk"]["summary"] == "Ask an avatar"
    assert operations["postAsk"]["tags"] == operations["getMessages"]["tags"] == ["answers"]


def test_every_response_has_a_type_and_every_change_a_body(operations):
    for name, operation in operations.items():
        assert {status for status, each in operation["responses"].items() if "content" not in each} <= EMPTY, name
        assert "requestBody" in operation or not name.startswith(("put", "patch")), name
        assert "Retry-After" in operation["responses"]["429"]["headers"], name


def test_the_idempotency_key_is_offered_where_it_is_honoured(operations):
    offered = {
        name: parameter["schema"]
        for name, operation in operations.items()
        for parameter in operation.get("parameters", [])
        if parameter["name"] == receipts.HEADER
    }

    assert offered["postAvatars"]["maxLength"] == receipts.MAX_KEY
    assert not {"postAskStream", "getAvatars", "patchAvatarDetail"} & offered.keys()


def test_every_example_is_shown_and_fits_the_schema(document, operations):
    components = as_json_schema(document["components"])
    shown = [
        (name, media["schema"], example["value"])
        for name, operation in operations.items()
        for body in (operation.get("requestBody", {}), *operation["responses"].values())
        for media in body.get("content", {}).values()
        for example in media.get("examples", {}).values()
    ]

    assert len(shown) >= len(REQUESTS) + len(RESPONSES)
    assert [
        (name, error.json_path, error.message)
        for name, shape, value in shown
        for error in Draft4Validator(as_json_schema(shape) | {"components": components}).iter_errors(value)
    ] == []

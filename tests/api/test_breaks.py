import json
from functools import reduce
from operator import getitem

import pytest

from tests.api.baseline import renew
from tests.api.breaks import breaks

POST = "paths /notes post"
SENT, GIVEN = "components schemas NewNote", "components schemas Note"
GONE = object()


def body(name):
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}}


def notes():
    post = {
        "operationId": "postNotes",
        "parameters": [{"in": "query", "name": "limit", "schema": {"type": "integer", "maximum": 500}}],
        "requestBody": body("NewNote"),
        "responses": {"201": body("Note")},
    }
    sent = {
        "title": {"type": "string", "maxLength": 200},
        "area": {"type": "string", "enum": ["own", "shared"]},
        "value": {"oneOf": [{"type": "string"}, {"type": "integer"}]},
    }
    given = {"title": {"type": "string"}, "replies": {"type": "array", "items": {"$ref": "#/components/schemas/Note"}}}
    shapes = {
        "NewNote": {"type": "object", "properties": sent},
        "Note": {"type": "object", "properties": given, "required": ["title"]},
    }
    return {"paths": {"/notes": {"post": post}}, "components": {"schemas": shapes}}


def changed(place, value):
    document = notes()
    *way, last = [int(key) if key == "0" else key for key in place.split()]
    holder = reduce(getitem, way, document)
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return document


@pytest.mark.parametrize(
    ("place", "value", "named"),
    [
        ("paths /notes", GONE, "/notes: route removed"),
        (POST, GONE, "POST /notes: method removed"),
        (f"{POST} operationId", "addNote", "operation id changed"),
        (f"{POST} parameters 0", GONE, "parameters.query.limit removed"),
        (f"{POST} parameters 0 required", True, "parameters.query.limit newly required"),
        (f"{POST} parameters 0 schema maximum", 100, "parameters.query.limit has a tighter maximum"),
        (f"{POST} parameters 0 schema minimum", 0, "parameters.query.limit has a tighter minimum"),
        (f"{POST} requestBody required", True, "request newly required"),
        (f"{POST} requestBody content application/json", GONE, "request as application/json removed"),
        (f"{POST} responses 201", GONE, "status 201 removed"),
        (f"{SENT} required", ["title"], "request.title newly required"),
        (f"{SENT} properties title", GONE, "request.title removed"),
        (f"{SENT} properties title maxLength", 100, "request.title has a tighter maxLength"),
        (f"{SENT} properties title pattern", "^a", "request.title has a tighter pattern"),
        (f"{SENT} properties title format", "uuid", "request.title changed type from string to uuid"),
        (f"{SENT} properties title enum", ["a"], "request.title newly limited to choices"),
        (f"{SENT} properties area enum", ["own"], "request.area no longer accepts 'shared'"),
        (f"{SENT} properties value oneOf 0", GONE, "request.value changed type from string to integer"),
        (f"{GIVEN} properties title", GONE, "response.title removed"),
        (f"{GIVEN} properties title", GONE, "response.replies[].title removed"),
        (f"{GIVEN} required", [], "response.title no longer always given"),
        (f"{GIVEN} properties title type", "integer", "response.title changed type from string to integer"),
        (f"{GIVEN} properties title nullable", True, "response.title changed type from string to string or null"),
    ],
)
def test_a_break_is_named(place, value, named):
    assert any(each.endswith(named) for each in breaks(notes(), changed(place, value)))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths /more", {}),
        (f"{POST} responses 200", body("Note")),
        (f"{POST} parameters 0 schema type", "number"),
        (f"{SENT} properties more", {"type": "string"}),
        (f"{SENT} properties title maxLength", GONE),
        (f"{SENT} properties title nullable", True),
        (f"{SENT} properties area enum", ["own", "shared", "public"]),
        (f"{GIVEN} properties more", {"type": "string"}),
        (f"{GIVEN} required", ["title", "replies"]),
    ],
)
def test_an_addition_breaks_nothing(place, value):
    assert breaks(notes(), changed(place, value)) == []


def test_the_baseline_takes_in_an_addition_and_refuses_a_break(tmp_path):
    file, grown = tmp_path / "baseline.json", changed(f"{GIVEN} properties description", {"type": "string"})
    renew(notes(), file)
    renew(grown, file)

    with pytest.raises(SystemExit, match=r"response\.description removed"):
        renew(notes(), file)
    assert json.loads(file.read_text()) == grown

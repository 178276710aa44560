"""The released schema, without its prose. `python -m tests.api.baseline` renews it, unless that hides a break."""

import json
import os
import sys
from pathlib import Path

import django

from tests.api.breaks import breaks

BASELINE = Path(__file__).with_name("baseline.json")
PROSE = {"description", "summary", "title", "examples", "tags", "security", "readOnly", "writeOnly", "default"}


def schema_build():
    from drf_spectacular.generators import SchemaGenerator  # It reads the settings when imported.
    from drf_spectacular.renderers import OpenApiJsonRenderer

    document = SchemaGenerator().get_schema(public=True)
    return json.loads(OpenApiJsonRenderer().render(document, renderer_context={}))


def renew(document, file=BASELINE):
    if file.exists() and (found := breaks(json.loads(file.read_text()), document)):
        sys.exit("\n".join(["The baseline stays as it is, since these changes would break clients:", *found]))
    paths = {
        path: {method: _without_refusals(operation) for method, operation in methods.items()}
        for path, methods in document["paths"].items()
    }
    routes, shapes = _lines(paths), _lines(document["components"]["schemas"])
    file.write_text(f'{{"paths":{{\n{routes}\n}},"components":{{"schemas":{{\n{shapes}\n}}}}}}\n')


def _without_refusals(operation):
    return operation | {"responses": {status: each for status, each in operation["responses"].items() if status < "3"}}


def _lines(named):
    """One line each, so that a diff shows which route or shape has changed."""
    return ",\n".join(f'"{name}":{json.dumps(_bare(named[name]), separators=(",", ":"))}' for name in sorted(named))


def _bare(part, *, holds_names=False):
    if isinstance(part, list):
        return [_bare(each) for each in part]
    if not isinstance(part, dict):
        return part
    return {
        key: _bare(inner, holds_names=key == "properties" and not holds_names)
        for key, inner in part.items()
        if holds_names or not (key in PROSE or key.startswith("x-"))
    }


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "brainhub.settings")
    django.setup()
    renew(schema_build())

import re
from datetime import timedelta
from importlib import import_module
from pathlib import Path

from django.conf import settings

from brainhub.web.api import MAX_DEPTH, MAX_FAULTS, MAX_ITEMS

PAGE = (Path(__file__).parents[1] / "docs" / "limits.md").read_text(encoding="utf-8")
ROW = re.compile(r"^\| .+ \| ([\d,]+) ?(\w*) \| .+ \| `([\w.]+):(\w+)\.?(\w*)` \|$", re.MULTILINE)
# A constant's name says when it is in the page's unit. Otherwise it counts bytes or seconds.
UNITS = {"MB": ("MEGABYTES", 2**20), "hours": ("HOURS", 3600), "days": ("DAYS", 86400)}


def test_the_page_of_limits_gives_the_values_in_the_code():
    rows, wrong = ROW.findall(PAGE), []
    for number, unit, module, name, key in rows:
        value = getattr(settings if module == "settings" else import_module(module), name)
        value = value[key] if key else value.total_seconds() if isinstance(value, timedelta) else value
        word, scale = UNITS.get(unit, ("", 1))
        if value != int(number.replace(",", "")) * (1 if word in name else scale):
            wrong.append((module, name, value))

    assert wrong == []
    assert len(rows) == PAGE.count("` |\n") > 100


def test_json_that_is_too_deep_or_too_long_is_refused_briefly(api, avatar):
    def post(extra):
        body = f'{{"name": "Guide", "domain": "travel", {extra}}}'
        return api.post("/api/v1/avatars", body, content_type="application/json")

    def nested(depth):
        return f'"unused": {"[" * depth}{"]" * depth}'

    assert post(nested(MAX_DEPTH - 1)).status_code == 201
    for depth in (MAX_DEPTH, 100_000):
        assert post(nested(depth)).json()["error"]["message"] == "The JSON is nested too deeply."
    assert post(f'"suggestions": {[0] * (MAX_ITEMS + 1)}').status_code == 413
    assert post(f'"suggestions": {[[]] * 1000}').json()["error"]["message"].count("suggestions") == MAX_FAULTS

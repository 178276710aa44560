import pytest
from django.core.management import call_command
from pytest_django.asserts import assertContains, assertNotContains
from rest_framework.test import APIClient


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer nonsense", "Basic abc", "Bearer é"])
def test_a_missing_or_wrong_key_is_a_401(db, header):
    response = APIClient().get("/api/v1/avatars", headers={"Authorization": header})

    assert (response.status_code, response.json()["error"]["code"]) == (401, "not_authenticated")


def test_a_session_does_not_open_the_api(owner):
    assert owner.get("/api/v1/avatars").status_code == 401


@pytest.mark.parametrize("body", ["{", "[" * 100_000, "[]", "null", b"\xff"], ids=lambda body: repr(body[:4]))
def test_a_malformed_body_is_a_400(api, body):
    response = api.post("/api/v1/avatars", body, content_type="application/json")

    assert (response.status_code, sorted(response.json()["error"])) == (400, ["code", "message"])


@pytest.mark.parametrize("limit", ["0", "501", "many"])
def test_a_limit_out_of_range_is_refused(api, limit):
    assert api.get("/api/v1/avatars", {"limit": limit}).json()["error"]["message"].startswith("limit: ")


def test_the_schema_is_valid_and_describes_every_route(tmp_path, db):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")

    assert "/api/v1/avatars/{avatar_id}/ask" in (tmp_path / "schema.yaml").read_text()


def test_the_reference_page_needs_no_cdn(client, db):
    page = client.get("/api/docs")

    assertContains(page, "/static/drf_spectacular_sidecar/")
    assertNotContains(page, "https://")

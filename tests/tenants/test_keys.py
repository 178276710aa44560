import re

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains
from rest_framework.test import APIClient

from brainhub.tenants.models import ApiKey, JournalEntry


def use(secret):
    return APIClient(headers={"Authorization": f"Bearer {secret}"}).get("/api/v1/tenant")


def test_a_key_is_shown_once_and_works_until_it_is_revoked(owner, avatar):
    response = owner.post(reverse("tenants:key-create"), {"name": "Shop", "scopes": ["chat"], "avatar": avatar.pk})
    secret = re.search(r"bh_[\w-]{40,}", response.text)[0]
    assert "no-store" in response["Cache-Control"]
    assert secret not in str([*ApiKey.objects.values(), *JournalEntry.objects.values()])
    assertContains(owner.get(reverse("tenants:keys")), "Never")

    assert use(secret).json()["name"] == "Workshop"
    page = owner.get(reverse("tenants:keys"))
    assertContains(page, avatar.name)
    assertNotContains(page, "Never")
    assertNotContains(page, secret)

    owner.post(reverse("tenants:key-revoke", args=[ApiKey.objects.get().pk]))
    assert use(secret).status_code == 401


def test_the_api_creates_lists_and_revokes_keys(api):
    created = api.post("/api/v1/keys", {"name": "Shop", "scopes": ["chat", "chat"]}).json()
    assert (created["scopes"], use(created["api_key"]).status_code) == (["chat"], 200)
    assertNotContains(api.get("/api/v1/keys"), created["api_key"])

    assert [api.delete(f"/api/v1/keys/{created['id']}").status_code for _ in range(2)] == [204, 204]
    assert use(created["api_key"]).status_code == 401
    assert JournalEntry.objects.filter(kind="key.revoked").count() == 1


def test_a_key_never_mints_more_than_it_has(make_api, avatar):
    wanted = {"name": "Wider", "scopes": ["chat", "build"]}

    assertContains(make_api("manage", "chat").post("/api/v1/keys", wanted), "do not have: build", status_code=403)
    assert make_api("chat", "build").post("/api/v1/keys", wanted).status_code == 403
    assert make_api(avatar=avatar).post("/api/v1/keys", wanted).status_code == 403


def test_a_key_cannot_be_bound_to_another_tenants_avatar(make_api, other_tenant, avatar):
    body = {"name": "Shop", "scopes": ["chat"], "avatar": str(avatar.pk)}

    assert make_api(tenant=other_tenant).post("/api/v1/keys", body).status_code == 404


@pytest.mark.parametrize("fault", [{"scopes": []}, {"scopes": ["all"]}, {"name": "a\x00"}, {"avatar": "first"}])
def test_a_faulty_key_is_refused_with_the_field_named(api, fault):
    response = api.post("/api/v1/keys", {"name": "Shop", "scopes": ["chat"], **fault})

    assertContains(response, next(iter(fault)), status_code=400)

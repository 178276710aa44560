import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from pytest_django.asserts import assertContains
from rest_framework.test import APIClient

from brainhub.tenants.actors import Ability
from brainhub.tenants.authentication import actor_for_key, tenants_of
from brainhub.tenants.services import tenant_bootstrap


def test_a_person_creates_a_second_workspace_and_switches_back(owner, tenant):
    owner.post(reverse("tenants:create"), {"name": "Second"})
    assertContains(owner.get(reverse("tenants:settings")), 'value="Second"')

    owner.post(reverse("tenants:switch"), {"tenant": tenant.pk})

    assertContains(owner.get(reverse("tenants:settings")), 'value="Workshop"')


def test_nobody_switches_into_a_workspace_that_is_not_theirs(owner, other_tenant):
    for target in (other_tenant.pk, "nonsense"):
        assert owner.post(reverse("tenants:switch"), {"tenant": target}).status_code == 404


def test_a_new_name_stays_text(owner):
    page = owner.post(reverse("tenants:settings"), {"name": '"><b>茶馆'}, follow=True)

    assertContains(page, "&quot;&gt;&lt;b&gt;茶馆")
    assert "<b>" not in page.text


def test_only_a_key_that_manages_renames_the_workspace(make_api):
    assert make_api("build").patch("/api/v1/tenant", {"name": "New"}).status_code == 403
    assert make_api("manage").patch("/api/v1/tenant", {"name": "New"}).json()["name"] == "New"


def test_a_workspace_made_by_a_key_has_the_same_owners_and_scopes(owner, make_api):
    created = make_api("manage", "chat").post("/api/v1/tenants", {"name": "Second"}).json()

    assert [tenant.name for tenant in tenants_of(owner.user)] == ["Workshop", "Second"]
    assert actor_for_key(created["api_key"]).abilities == {"manage", "chat"}
    assert make_api("chat").post("/api/v1/tenants", {"name": "Third"}).status_code == 403


def test_the_command_line_gets_a_key_with_every_scope(db):
    tenant, secret = tenant_bootstrap(name="Partner")

    assert actor_for_key(secret).abilities == set(Ability)
    assert APIClient(headers={"Authorization": f"Bearer {secret}"}).get("/api/v1/tenant").json()["id"] == str(tenant.pk)


@pytest.mark.parametrize("name", [" ", "a\x00", "\udcff", "x" * 201])
def test_an_unfit_name_is_refused(db, name):
    with pytest.raises(ValidationError):
        tenant_bootstrap(name=name)

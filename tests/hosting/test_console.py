import json
import re
from uuid import uuid4

import pytest
from click.testing import CliRunner
from django.db import connection
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from brainhub.cli import main
from brainhub.hosting import urls
from brainhub.tenants.models import JournalEntry, Plan, QuestionCount, Tenant, User


@pytest.fixture
def host(db):
    """Signed in, and in no workspace."""
    client = Client()
    client.user = User.objects.create_user("host@example.com", is_host=True)
    client.force_login(client.user)
    return client


@pytest.fixture
def host_api(db, settings):
    settings.BRAINHUB_HOST_KEY = "the host's key"
    return APIClient(headers={"Authorization": "Bearer the host's key"})


def test_nobody_else_passes_either_door(tenant, owner, api, client, host_api, settings):
    ids = {"hosted_id": tenant.pk, "plan_id": Plan.objects.create(name="Small").pk}

    def statuses(caller, patterns, prefix):
        routes = [str(each.pattern) for each in patterns if str(each.pattern).startswith("host")]
        paths = [prefix + re.sub(r"<uuid:(\w+)>", lambda found: str(ids[found[1]]), route) for route in routes]
        return {call(path).status_code for path in paths for call in (caller.get, caller.post)}

    assert statuses(owner, urls.urlpatterns, "/") == statuses(client, urls.urlpatterns, "/") == {404}
    assert statuses(api, urls.api_urlpatterns, "/api/v1/") == {401}
    assert host_api.get("/api/v1/avatars").status_code == 401
    settings.BRAINHUB_HOST_KEY = ""
    assert host_api.get("/api/v1/host/plans").status_code == 401
    assert client.get("/api/v1/host/plans", headers={"Authorization": "Bearer "}).status_code == 401


def test_the_console_shows_figures_and_no_content_in_a_fixed_number_of_queries(tenant, host, avatar, count_queries):
    QuestionCount.objects.create(day=timezone.now().date(), count=1234)
    few = count_queries(lambda: host.get("/host"))
    Tenant.objects.bulk_create(Tenant(name=f"=Shop {n}", plan=Plan.objects.create(name=f"Plan {n}")) for n in range(3))

    assert count_queries(lambda: host.get("/host")) == few
    found = host.get("/host", {"q": "works\0"}).text
    assert "Workshop" in found
    assert "=Shop" not in found
    assert "Workshop" in host.get("/host", {"q": tenant.pk}).text
    for path in (f"/host/tenants/{tenant.pk}", f"/host/tenants/{tenant.pk}/meters"):
        page = host.get(path).text
        assert "1,234" in page
        assert avatar.name not in page
    sheet = host.get("/host/usage.csv").text
    assert f"Workshop,,,{timezone.now():%Y-%m},1234,0,1,0" in sheet
    assert "'=Shop 1,Plan 1" in sheet
    assert "Workshop,,,2001-02,0,0,1,0" in host.get("/host/usage.csv?month=2001-02").text
    assert "Give the month" in host.get("/host/usage.csv?month=soon", follow=True).text


def test_a_host_suspends_and_resumes_even_their_own_workspace(
    tenant, owner, api, monkeypatch, django_capture_on_commit_callbacks
):
    User.objects.filter(pk=owner.user.pk).update(is_host=True)
    monkeypatch.setattr("brainhub.hosting.services.wake_worker", (woken := []).append)
    url = f"/host/tenants/{tenant.pk}"

    owner.post(f"{url}/suspend")
    assert "Suspended" in owner.post(f"{url}/suspend", follow=True).text
    assert api.get("/api/v1/avatars").status_code == 403
    with django_capture_on_commit_callbacks(execute=True):
        owner.post(f"{url}/resume")

    assert api.get("/api/v1/avatars").status_code == 200
    assert woken == [tenant.pk]
    entries = JournalEntry.objects.filter(user=owner.user).order_by("pk")
    assert [each.kind for each in entries] == ["tenant.suspended", "tenant.resumed"]


def test_plans_are_made_given_and_deleted_in_the_console(tenant, host):
    host.post("/host/plans/new", {"name": "Small", "avatars": 2, "is_default": "on"})
    host.post("/host/plans/new", {"name": "Large", "is_default": "on"})
    small = Plan.objects.get(name="Small", avatars=2, is_default=False)
    assert "Another plan has this name" in host.post(f"/host/plans/{small.pk}", {"name": "Large"}).text
    assert "equal to 1" in host.post(f"/host/plans/{small.pk}", {"name": "Small", "key_rate": 0}).text

    host.post(f"/host/tenants/{tenant.pk}", {"plan": small.pk})
    assert "Move them to another first" in host.post(f"/host/plans/{small.pk}/delete", follow=True).text
    host.post(f"/host/tenants/{tenant.pk}", {"plan": ""})
    host.post(f"/host/plans/{small.pk}/delete")

    assert Plan.objects.get().name == "Large"
    assert JournalEntry.objects.filter(kind="tenant.plan_changed").count() == 2


def test_the_hosts_key_does_what_the_console_does(tenant, other_tenant, host_api):
    host_api.post("/api/v1/host/plans", {"name": "Old", "is_default": True})
    plan = host_api.post("/api/v1/host/plans", {"name": "Small", "avatars": 2, "tokens": 5, "is_default": True}).json()
    plan_url, url = f"/api/v1/host/plans/{plan['id']}", f"/api/v1/host/tenants/{tenant.pk}"

    assert [each["is_default"] for each in host_api.get("/api/v1/host/plans").json()["results"]] == [False, True]
    assert host_api.patch(plan_url, {"tokens": None}).json() == {**plan, "tokens": None}
    assert host_api.patch(plan_url, {"avatars": 2**40}).status_code == 400
    assert host_api.patch(url, {"plan": str(uuid4())}).status_code == 404
    assert host_api.patch(url, {"plan": plan["id"]}).json()["plan"] == plan["id"]
    assert host_api.get(f"{url}/usage").json()["quotas"][0] == {"name": "avatars", "used": 0, "limit": 2}
    assert host_api.delete(plan_url).status_code == 400
    assert host_api.post(f"{url}/suspend").json()["suspended_at"]
    assert host_api.post(f"{url}/resume").json()["suspended_at"] is None
    assert [each["name"] for each in host_api.get("/api/v1/host/tenants?q=riv").json()["results"]] == ["Rival"]
    assert "Workshop,Small,,2001-02" in host_api.get("/api/v1/host/usage.csv?month=2001-02").text
    assert host_api.patch(url, {"plan": None}).json()["plan"] is None
    assert host_api.delete(plan_url).status_code == 204


def test_the_commands_do_it_too(tenant, owner, monkeypatch):
    # They run on the test's own connection, whose tables come straight from the models.
    monkeypatch.setattr("brainhub.cli.support.pending_migrations", lambda: 0)
    monkeypatch.setattr(connection, "close", lambda: None)

    def run(line):
        return CliRunner().invoke(main, line, catch_exceptions=False).output.strip()

    assert run("plan set Small --avatars 2 --tokens 9 --default") == "Small (default): avatars 2, tokens 9"
    assert run("plan set Small --tokens none") == run("plan list") == "Small (default): avatars 2"
    assert run("plan set Small --avatars few").startswith("Error: ")
    assert run("tenant plan Workshop Small") == f"{tenant.pk}\topen\tSmall\tWorkshop"
    assert "No plan has that name" in run("tenant plan Workshop Huge")
    assert "\tsuspended\t" in run("tenant suspend Workshop")
    assert json.loads(run("tenant list --json"))[0]["suspended_at"]
    Tenant.objects.create(name="Workshop")
    assert "Give the id" in run("tenant resume Workshop")
    assert "\topen\t" in run(f"tenant resume {tenant.pk}")
    assert "\tno plan\t" in run(f"tenant plan {tenant.pk} --none")
    run(f"host grant {owner.user.email.upper()}")
    assert owner.get("/host").status_code == 200
    run(f"host revoke {owner.user.email}")
    assert owner.get("/host").status_code == 404
    assert "Nobody has an account" in run("host grant nobody@example.com")

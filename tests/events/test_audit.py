import csv
from datetime import UTC, datetime

import pytest

from brainhub.events.audit import exports
from brainhub.tenants.journal import emit
from brainhub.tenants.models import JournalEntry
from brainhub.tenants.services import tenant_rename
from brainhub.tenants.services.security import account_note


@pytest.fixture
def history(owner, api):
    tenant_rename(actor=owner.actor, name="=1+1 车间")
    JournalEntry.objects.filter(kind="tenant.renamed").update(created_at=datetime(2020, 5, 1, 23, 59, tzinfo=UTC))
    api.post("/api/v1/avatars", {"name": "Gardener", "domain": "garden"})
    account_note("account.password_refused", user=owner.user, by_them=False)
    emit("answer.given", subject=owner.user, actor=owner.actor)
    emit("brain.dreamed")


def kinds(api, **filters):
    return [entry["kind"] for entry in api.get("/api/v1/audit", filters).json()["results"]]


def test_the_log_holds_what_people_and_keys_changed_and_can_be_filtered(history, api, owner, make_api, other_tenant):
    assert kinds(api)[0] == "account.password_refused"
    assert not {"answer.given", "brain.dreamed"} & set(kinds(api))
    assert kinds(api, by=owner.user.pk) == ["account.password_refused", "tenant.renamed"]
    assert kinds(api, since="2020-05-01", until="2020-05-01") == ["tenant.renamed"]
    assert kinds(api, since="0001-01-01", until="9999-12-31") == kinds(api)
    (made,) = api.get("/api/v1/audit?topic=avatar").json()["results"]
    assert (made["key_name"], made["user_email"]) == ("Test", None)
    page = owner.get("/audit", {"by": made["key"]}).text
    assert "Gardener" in page
    assert "Workspace renamed" not in page
    assert "valid date" in owner.get("/audit?since=soon").text
    assert kinds(make_api(tenant=other_tenant), by=owner.user.pk) == []


def test_the_file_is_safe_in_a_spreadsheet_and_never_cut_short(history, api, owner, monkeypatch):
    file = owner.get("/audit.csv?until=2020-05-01").content
    (row,) = csv.DictReader(file.decode("utf-8-sig").splitlines())
    assert (row["name"], row["person"]) == ("'=1+1 车间", owner.user.email)
    assert api.get("/api/v1/audit.csv?until=2020-05-01").content == file
    monkeypatch.setattr(exports, "MAX_ROWS", 1)
    assert "Choose fewer days" in owner.get("/audit.csv", follow=True).text
    assert api.get("/api/v1/audit.csv").status_code in {400, 422}


def test_only_those_who_manage_the_whole_workspace_see_sign_ins(history, make_member, make_api, owner):
    operator = make_member("operator")
    assert [operator.get(path).status_code for path in ("/audit", "/audit.csv")] == [403, 403]
    assert "account.password_refused" not in [entry.kind for entry in owner.get("/activity").context["page"]]
    assert make_api("operate").get("/api/v1/audit").status_code == 403
    assert make_api("operate").get("/api/v1/journal?kind=account").json()["results"] == []
    assert len(make_api().get("/api/v1/journal?kind=account").json()["results"]) == 1

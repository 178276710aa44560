import json
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.cache import cache
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection
from django.utils import timezone

from avatars.chat import tasks as chat_tasks
from avatars.chat.models import Conversation
from avatars.profiles.models import Avatar
from brainhub.custody import exports
from brainhub.custody.inventory import folders_walk, tenant_models
from brainhub.custody.models import Export
from brainhub.custody.tasks import drop_exports, erase_deleted
from brainhub.providers.models import Provider
from brainhub.tenants.models import ApiKey, EndUser, Invitation, Tenant
from brainhub.tenants.scope import tenant_scope
from knowledge.library.models import Document
from tests.plugins.rows import SECRET, ids  # noqa: F401

EXPORT = "/api/v1/tenant/export"


def files_of(tenant):
    return [name for _, names in folders_walk(str(tenant.pk)) for name in names]


def rows_of(tenant):
    """Asks the database for its tables, so that one which the code overlooks is counted."""
    with tenant_scope(tenant.pk), connection.cursor() as cursor:
        cursor.execute("SELECT table_name FROM information_schema.columns WHERE column_name = 'tenant_id'")
        cursor.execute(" UNION ALL ".join(f"SELECT '{name}', count(*) FROM {name}" for (name,) in cursor.fetchall()))
        return {table: count for table, count in cursor.fetchall() if count}


def downloaded(response):
    return ZipFile(BytesIO(response.getvalue()))


def test_a_busy_workspace_takes_all_its_data_and_then_leaves_no_trace(
    ids,  # noqa: F811
    tenant,
    actor,
    other_tenant,
    api,
    make_api,
    owner,
    run_jobs,
    monkeypatch,
):
    rival = make_api(tenant=other_tenant)
    assert rival.post("/api/v1/avatars", {"name": "Rival's baker", "domain": "baking"}).status_code == 201
    theirs = default_storage.save(f"{other_tenant.pk}/imports/sheet", ContentFile(b"theirs"))
    default_storage.save(f"{tenant.pk}/imports/sheet", ContentFile(b"ours"))
    Provider.objects.create(url="https://model.example/", model="small", sealed_key="sealed-away")
    Document.objects.update(password="opens-the-file")
    monkeypatch.setattr("brainhub.custody.packing.ROWS_AT_ONCE", 7)

    assert api.post(EXPORT).json()["id"] == api.post(EXPORT).json()["id"]
    assert api.get(f"{EXPORT}.zip").status_code == 404
    run_jobs()
    response = exports.export_download(actor=actor)
    file = response.file_to_stream
    archive, counts = downloaded(response), rows_of(tenant)
    file.close()

    assert len(counts) > 50
    for model in tenant_models():
        lines = archive.read(f"tables/{model._meta.label_lower}.jsonl").splitlines()
        assert {json.loads(line)["tenant_id"] for line in lines} <= {str(tenant.pk)}
        if model._meta.model_name != "journalentry":  # It has grown since.
            assert len(lines) == counts.get(model._meta.db_table, 0), model
    assert archive.read("files/imports/sheet") == b"ours"
    assert owner.user.email in archive.read("members.jsonl").decode()
    everything = b"".join(map(archive.read, archive.namelist())).decode()
    assert f"I live in {SECRET}." in everything
    secrets = [each.digest for each in (*ApiKey.objects.all(), *Invitation.objects.all())]
    assert not [each for each in [*secrets, "sealed-away", "opens-the-file", owner.user.password] if each in everything]
    assert rival.get(f"{EXPORT}.zip").status_code == 404

    ours = [f"answer:{tenant.pk}:1", f"gaps:{Avatar.objects.first().mind_id}", f"gap-vector:small:{ids['answer_id']}"]
    cache.set_many(dict.fromkeys([*ours, f"answer:{other_tenant.pk}:1"], 1))
    untouched = rows_of(other_tenant)
    assert api.post("/api/v1/tenant/erasure", {"name": "Workshop"}).status_code == 202
    assert api.get("/api/v1/avatars").status_code == 401
    with monkeypatch.context() as broken:
        broken.setattr(default_storage, "delete", lambda name: 1 / 0)
        erase_deleted()
    assert Tenant.objects.filter(pk=tenant.pk).exists()
    erase_deleted()
    connection.check_constraints()

    assert (rows_of(tenant), files_of(tenant), cache.get_many(ours)) == ({}, [], {})
    assert list(Tenant.objects.all()) == [other_tenant]
    assert (rows_of(other_tenant), files_of(other_tenant)) == (untouched, [theirs])
    assert cache.get(f"answer:{other_tenant.pk}:1") == 1
    assert "You are not in a workspace" in owner.get("/", follow=True).text


def test_an_export_is_replaced_expires_and_can_be_removed(
    tenant, owner, run_jobs, settings, django_capture_on_commit_callbacks
):
    # A storage whose files are not on the disk.
    settings.STORAGES = {**settings.STORAGES, "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"}}

    def export():
        with django_capture_on_commit_callbacks(execute=True):
            assert "being prepared" in owner.post("/data/export", follow=True).text
        run_jobs()

    export()
    export()
    assert "Available until" in owner.get("/data").text
    archive = ZipFile(BytesIO(owner.get("/data/export.zip").getvalue()))
    assert json.loads(archive.read("workspace.json"))["name"] == "Workshop"
    assert len(files_of(tenant)) == 1

    Export.objects.update(expires_at=timezone.now())
    assert owner.get("/data/export.zip").status_code == 404
    drop_exports()
    assert files_of(tenant) == []

    export()
    with django_capture_on_commit_callbacks(execute=True):
        assert "Start an export" in owner.post("/data/export/delete", follow=True).text
    assert files_of(tenant) == []


@pytest.mark.parametrize("while_packing", [False, True])
def test_erasing_a_user_drops_the_export(
    while_packing, tenant, api, run_jobs, monkeypatch, django_capture_on_commit_callbacks
):
    def erase():
        with django_capture_on_commit_callbacks(execute=True):
            assert api.delete("/api/v1/users/reader").status_code == 204

    EndUser.objects.create(kind="partner", name="reader")
    if while_packing:
        monkeypatch.setattr(exports, "pack", lambda file, progress: (file.write(b"their words"), erase()))
    api.post(EXPORT)
    run_jobs()
    if not while_packing:
        assert api.get(EXPORT).json()["status"] == "ready"
        erase()

    assert (api.get(EXPORT).status_code, files_of(tenant)) == (404, [])


def test_a_failed_export_says_so(owner, run_jobs, monkeypatch):
    monkeypatch.setattr(exports, "pack", lambda file, progress: 1 / 0)
    owner.post("/data/export")
    run_jobs()

    assert "The export failed" in owner.get("/data").text


def test_only_an_owner_who_types_the_name_deletes_the_workspace(tenant, owner, make_member, make_api, avatar):
    name = {"name": "Workshop"}

    assert make_member("admin").post("/data/delete", name).status_code == 403
    assert make_member("operator").get("/data").status_code == 403
    assert make_api("read", "build").post("/api/v1/tenant/erasure", name).status_code == 403
    assert make_api("manage").post(EXPORT).status_code == make_api("read").post(EXPORT).status_code == 403
    assert "Nothing was deleted" in owner.post("/data/delete", {"name": "Work"}).text
    erase_deleted()
    assert Tenant.objects.get().is_open
    assert "being erased" in owner.post("/data/delete", name, follow=True).text
    assert Tenant.objects.get().deleted_at


def test_conversations_go_once_they_have_been_quiet_for_long_enough(owner, api, avatar, monkeypatch):
    reader = EndUser.objects.create(kind="partner", name="reader")
    for days in (1, 31, 32, 33):
        quiet_since = timezone.now() - timedelta(days=days)
        Conversation.objects.create(respondent_id=avatar.pk, end_user=reader, title=days, updated_at=quiet_since)
    monkeypatch.setattr(chat_tasks, "BATCH", 2)
    monkeypatch.setattr(chat_tasks.expire_conversations, "apply_async", lambda **_: chat_tasks.expire_conversations())
    chat_tasks.expire_conversations()
    assert Conversation.objects.count() == 4

    assert api.patch("/api/v1/tenant/retention", {"conversation_days": 10**9}).status_code == 400
    owner.post("/data/retention", {"conversation_days": 30})
    chat_tasks.expire_conversations()

    assert Conversation.objects.get().title == "1"
    assert api.get("/api/v1/tenant/retention").json() == {"conversation_days": 30}
    assert api.patch("/api/v1/tenant/retention", {"conversation_days": None}).json() == {"conversation_days": None}

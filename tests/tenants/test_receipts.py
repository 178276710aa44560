from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from avatars.profiles.models import Avatar
from brainhub.events.tasks import drop_receipts
from brainhub.tenants import receipts
from brainhub.tenants.models import Receipt

POTTER = {"name": "Potter", "domain": "crafts"}


def post(api, route="avatars", body=POTTER, key="one", **more):
    return api.post(f"/api/v1/{route}", body, headers={"Idempotency-Key": key}, **more)


def test_a_repeated_request_gets_the_first_reply_until_its_receipt_expires(api, make_api):
    first, again = post(api), post(api, body=dict(reversed(POTTER.items())))
    assert (again.status_code, again.json(), again["Idempotent-Replayed"]) == (201, first.json(), "true")
    drop_receipts()
    post(api)
    assert Avatar.objects.count() == 1
    post(make_api())
    Receipt.objects.update(created_at=timezone.now() - receipts.KEPT_FOR)
    drop_receipts()
    post(api)
    assert Avatar.objects.count() == 3


def test_a_key_serves_one_request_but_a_refused_one_may_be_mended(api):
    assert post(api, body={"name": "Potter"}).status_code == 400
    assert post(api).status_code == 201
    reused = post(api, body=POTTER | {"name": "Weaver"})
    assert (reused.status_code, reused.json()["error"]["code"]) == (422, "key_reused")
    assert "Idempotency-Key" in post(api, key="k" * 256).json()["error"]["message"]


def test_an_upload_is_known_by_its_content(api, avatar):
    def upload(content):
        file = SimpleUploadedFile("notes.txt", content)
        return post(api, f"avatars/{avatar.pk}/documents", {"file": file}, format="multipart")

    assert upload(b"Oil the chain.").json() == upload(b"Oil the chain.").json()
    assert upload(b"Pump the tyres.").status_code == 422
    assert avatar.collection.documents.get().file.read() == b"Oil the chain."


def test_a_request_that_died_after_its_commit_is_not_carried_out_again(api, monkeypatch):
    def die(*args, **kwargs):
        raise SystemExit

    with monkeypatch.context() as patched:
        patched.setattr(receipts, "JSONRenderer", die)
        with pytest.raises(SystemExit):
            post(api)
    again = post(api)
    assert (again.status_code, again.json()["error"]["code"]) == (409, "already_applied")
    assert str(Avatar.objects.get().pk) in again.json()["error"]["message"]


def test_a_stored_reply_is_sealed_and_goes_with_an_erased_user(api, avatar):
    secret = post(api, "keys", {"name": "Shop", "scopes": ["chat"]}, key="two").json()["api_key"]
    assert secret.encode() not in bytes(Receipt.objects.get().sealed_reply)
    asking = (api, f"avatars/{avatar.pk}/ask", {"question": "I keep bees.", "user": "keeper"})
    assert post(*asking).json() == post(*asking).json()
    api.delete("/api/v1/users/keeper")
    assert post(*asking).status_code == 409


def test_requests_that_arrive_together_take_effect_once(transactional_db, api):
    def send(_):
        try:
            return post(api).json()["id"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(send, range(4))) == {str(Avatar.objects.get().pk)}

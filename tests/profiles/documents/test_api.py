from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from knowledge.library import services
from knowledge.library.models import Document

FERRY = {"title": "Ferry", "text": "The ferry leaves pier 4 at 07:20."}


def search(api, avatar, query, **options):
    return api.post(f"/api/v1/avatars/{avatar.pk}/search", {"query": query, **options}).json()["results"]


def test_a_text_is_queued_read_found_and_gone_once_deleted(api, url, avatar, run_jobs):
    added = api.post(url, {**FERRY, "source": "Harbour office"})
    document = f"/api/v1/documents/{added.json()['id']}"
    assert (added.status_code, added.json()["status"]) == (202, "queued")
    assert api.get(f"{document}/text").status_code == 409

    run_jobs()

    expected = {"status": "ready", "error": None, "progress": 1, "source": "Harbour office"}
    assert api.get(document).json().items() >= expected.items()
    assert api.get(f"{document}/text").json() == {"text": FERRY["text"]}
    [hit] = search(api, avatar, "When does the ferry leave?", k=1)
    assert hit.items() >= {**FERRY, "document_id": added.json()["id"]}.items()

    assert api.delete(document).status_code == 204
    assert api.get(document).status_code == 404
    assert search(api, avatar, "When does the ferry leave?") == []


def test_chinese_files_keep_their_names_and_bytes(api, url, upload, run_jobs):
    names, text = ["茶叶 分级（二）.txt", "茶叶 储存（二）.txt"], "冷库温度应保持在零下18度。"
    first, _second = (upload(name, text.encode("gb18030")) for name in names)
    run_jobs()

    download = api.get(f"{first}/download")

    assert [document["title"] for document in api.get(url).json()["results"]] == names
    assert api.get(f"{first}/text").json() == {"text": text}
    assert download["Content-Disposition"] == f"attachment; filename*=utf-8''{quote(names[0])}"
    assert download.getvalue() == text.encode("gb18030")


def test_a_broken_or_empty_file_fails_alone(api, url, upload, run_jobs, locked_pdf):
    upload("1.txt", b"Gate 1 is blue.")
    upload("2.pdf", locked_pdf[:40])
    upload("3.txt", b"")
    upload("4.txt", b"Gate 3 is white.")

    run_jobs()

    assert [document["title"] for document in api.get(f"{url}?status=ready").json()["results"]] == ["1.txt", "4.txt"]
    cut_off, empty = api.get(f"{url}?status=failed").json()["results"]
    assert "cut off" in cut_off["error"]
    assert "is empty" in empty["error"]


def test_a_locked_pdf_is_retried_with_its_password_which_is_then_forgotten(api, upload, run_jobs, locked_pdf):
    document = upload("safe.pdf", locked_pdf, password="wrong")
    run_jobs()
    assert "does not open" in api.get(document).json()["error"]
    assert Document.objects.get().password == ""

    assert api.post(f"{document}/retry", {"password": "open sesame"}).json()["status"] == "queued"
    run_jobs()

    assert api.get(f"{document}/text").json() == {"text": "The safe is behind the clock."}
    assert Document.objects.get().password == ""
    assert api.post(f"{document}/retry").json()["status"] == "ready"


def test_a_batch_keeps_its_order_and_its_equal_titles(api, url, django_assert_max_num_queries):
    batch = [{"title": "Gate", "text": f"Gate {number} is blue.", "source": "Port"} for number in range(20)]

    added = [document["id"] for document in api.post(f"{url}/batch", {"documents": batch}).json()["results"]]

    with django_assert_max_num_queries(10):
        assert [document["id"] for document in api.get(url).json()["results"]] == added
    assert [Document.objects.get(pk=pk).file.read().decode() for pk in added] == [entry["text"] for entry in batch]


@pytest.mark.parametrize(
    ("batch", "cause"),
    [
        ([FERRY, FERRY, {"text": "No title."}], "documents.2.title"),
        ([FERRY, {"title": "Blank", "text": " \x00"}], "documents.1.text"),
        ([FERRY, "words"], "documents.1"),
        ([FERRY] * 501, "500"),
    ],
)
def test_a_batch_with_a_fault_adds_nothing_and_names_it(api, url, batch, cause):
    response = api.post(f"{url}/batch", {"documents": batch})

    assert response.status_code == 400
    assert cause in response.json()["error"]["message"]
    assert not Document.objects.exists()


def test_stray_codes_in_a_text_are_dropped(api, url, run_jobs):
    body = r'{"title": "notes.pdf", "text": "Gate\u0000 1 is\ud800 blue.", "source": null}'

    added = api.post(url, body, content_type="application/json").json()
    run_jobs()

    assert api.get(f"/api/v1/documents/{added['id']}/text").json() == {"text": "Gate 1 is blue."}


def test_what_cannot_be_taken_is_refused_with_its_cause(api, url, monkeypatch):
    monkeypatch.setattr(services, "MAX_FILE_BYTES", 2**20)
    small, large = SimpleUploadedFile("a.txt", b"a"), SimpleUploadedFile("b.txt", b"b" * (2**20 + 1))

    for response, cause in [
        (api.post(url, {"url": "the timetable"}), "whole web address"),
        (api.post(url, {"file": large}, format="multipart"), "larger than 1 MB"),
        (api.post(url, {"file": [small, small]}, format="multipart"), "one file"),
    ]:
        assert response.status_code == 400
        assert cause in response.json()["error"]["message"]
    assert not Document.objects.exists()


def test_another_tenant_or_another_avatars_key_finds_nothing(upload, url, make_api, make_avatar, other_tenant):
    document = upload("1.txt", b"Gate 1 is blue.")

    for stranger in (make_api(tenant=other_tenant), make_api("read", "build", avatar=make_avatar("Plant doctor"))):
        responses = [
            *(stranger.get(path) for path in (url, document, f"{document}/text", f"{document}/download")),
            stranger.post(url, FERRY),
            stranger.post(f"{document}/retry"),
            stranger.delete(document),
        ]
        assert {response.status_code for response in responses} == {404}


def test_a_borrowed_document_can_be_read_but_not_deleted(upload, avatar, make_api, make_avatar):
    document, borrower = upload("1.txt", b"Gate 1 is blue."), make_avatar("Plant doctor")
    borrower.borrowed.add(avatar.collection)
    key = make_api("read", "build", avatar=borrower)

    assert (key.get(document).status_code, key.delete(document).status_code) == (200, 404)


def test_a_key_needs_the_right_scope(upload, url, avatar, make_api):
    document, chat, read = upload("1.txt", b"Gate 1 is blue."), make_api("chat", avatar=avatar), make_api("read")

    responses = [
        chat.get(url),
        chat.get(f"{document}/download"),
        chat.post(f"/api/v1/avatars/{avatar.pk}/search", {"query": "gate"}),
        read.post(url, FERRY),
        read.post(f"{document}/retry"),
        read.delete(document),
    ]

    assert {response.status_code for response in responses} == {403}

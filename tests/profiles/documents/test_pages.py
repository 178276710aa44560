import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from brainhub.tenants.actors import Role
from knowledge.library import services
from knowledge.library.models import Document
from knowledge.library.services import NewText, document_add_text, documents_add_texts


@pytest.fixture
def document(actor, avatar):
    return document_add_text(actor=actor, collection=avatar.collection, title="<b>Gates</b>", text="# Blue\n\nGate 1.")


def at(name, row):
    return reverse(f"documents:{name}", args=[row.pk])


def test_an_empty_tab_says_what_to_do(owner, avatar):
    assertContains(owner.get(at("list", avatar)), "Add the manuals")


def test_several_files_are_added_and_each_has_its_own_fate(owner, avatar, run_jobs, monkeypatch):
    monkeypatch.setattr(services, "MAX_FILE_BYTES", 100)
    contents = {"gate.txt": b"Gate 1 is blue.", "huge.txt": b"a" * 101, "empty.md": b""}

    response = owner.post(at("upload", avatar), {"file": [SimpleUploadedFile(*each) for each in contents.items()]})
    run_jobs()

    assert "Added 2 documents. “huge.txt” is larger" in json.loads(response["HX-Trigger"])["toast"]["text"]
    assert dict(Document.objects.values_list("title", "status")) == {"gate.txt": "ready", "empty.md": "failed"}
    assertContains(owner.get(at("list", avatar)), "This file is empty.")


def test_pasted_text_is_not_lost_when_its_title_is_missing(owner, avatar):
    assertContains(owner.post(at("paste", avatar), {"text": "Gate 1 is blue."}), "Gate 1 is blue.")

    response = owner.post(at("paste", avatar), {"title": "Gates", "text": "Gate 1 is blue."}, follow=True)

    assertContains(response, "1 document is still to be read.")


def test_a_document_shows_its_text_once_it_is_read(owner, document, run_jobs):
    assertContains(owner.get(at("detail", document)), "Not read yet")

    run_jobs()

    page = owner.get(at("detail", document))
    assertContains(page, '<h2 id="at-0">Blue</h2>', html=True)
    assertNotContains(page, "<b>Gates")
    assert owner.get(at("download", document)).getvalue() == b"# Blue\n\nGate 1."


def test_a_password_opens_a_failed_pdf(owner, avatar, run_jobs, locked_pdf):
    owner.post(at("upload", avatar), {"file": SimpleUploadedFile("safe.pdf", locked_pdf)})
    run_jobs()
    document = Document.objects.get()
    assertContains(owner.get(at("detail", document)), "This PDF needs a password.")

    owner.post(at("retry", document), {"password": "open sesame"})
    run_jobs()

    page = owner.get(at("detail", document))
    assertContains(page, "The safe is behind the clock.")
    assertContains(page, "Page 1")


def test_a_long_list_is_paged_and_filtered(owner, actor, avatar):
    texts = [NewText(f"Gate {number:02}", "It is blue.") for number in range(30)]
    documents_add_texts(actor=actor, collection=avatar.collection, texts=texts)

    assertNotContains(owner.get(at("list", avatar)), "Gate 00")
    assertContains(owner.get(at("list", avatar), {"page": 2}), "Gate 00")
    assertContains(owner.get(at("list", avatar), {"title": "gate 00", "status": "nonsense"}), "Gate 00")
    assertContains(owner.get(at("list", avatar), {"status": "failed"}), "No document matches")


def test_deleting_takes_a_post_and_returns_to_the_list(owner, avatar, document):
    assert owner.get(at("delete", document)).status_code == 405

    assertRedirects(owner.post(at("delete", document)), at("list", avatar))

    assert not Document.objects.exists()


def test_an_expert_reads_a_member_does_not_and_another_tenant_finds_nothing(make_member, document, other_tenant):
    expert, member, rival = make_member(Role.EXPERT), make_member(Role.MEMBER), make_member(tenant=other_tenant)

    assert [each.get(at("detail", document)).status_code for each in (expert, member, rival)] == [200, 403, 404]
    assert [each.post(at("delete", document)).status_code for each in (expert, member, rival)] == [403, 403, 404]

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import DataError

from brainhub.events.models import Job
from brainhub.tenants.journal import journal_read
from knowledge.library import services
from knowledge.library.models import Document, Passage
from knowledge.library.services import (
    NewText,
    document_add_file,
    document_delete,
    document_read,
    document_retry,
    documents_add_texts,
)
from knowledge.library.signals import collection_changed


@pytest.fixture
def document(actor, avatar):
    file = ContentFile(b"# Gates\n\nGate 1 is blue.\n\n# Piers\n\nPier 4 is closed.", name="port.md")
    return document_add_file(actor=actor, collection=avatar.collection, file=file)


@pytest.fixture
def changes():
    heard = []

    def listen(collection_id, **_):
        heard.append(collection_id)

    collection_changed.connect(listen)
    yield heard
    collection_changed.disconnect(listen)


def history(document):
    return list(journal_read().filter(subject=document.pk).values_list("kind", flat=True))


def test_a_document_is_read_into_passages_once_however_often_its_job_runs(document, run_jobs, changes):
    run_jobs()
    Job.objects.update(finished_at=None)
    run_jobs()

    document.refresh_from_db()
    assert [(p.headings, document.text[p.start : p.end]) for p in document.passages.order_by("position")] == [
        (["Gates"], "Gate 1 is blue."),
        (["Piers"], "Pier 4 is closed."),
    ]
    assert history(document) == ["document.added", "document.ready"]
    assert changes == [document.collection_id]


def test_two_readings_that_overlap_index_once(document):
    document_read(document_id=document.pk, progress=lambda _: document_read(document_id=document.pk, progress=bool))

    assert Passage.objects.count() == 2


def test_deleting_removes_the_file_only_after_commit(
    document, actor, tenant, run_jobs, changes, django_capture_on_commit_callbacks
):
    run_jobs()
    assert document.file.name.startswith(f"{tenant.pk}/")

    with django_capture_on_commit_callbacks(execute=True):
        document_delete(actor=actor, document=document)
        document_delete(actor=actor, document=document)
        assert default_storage.exists(document.file.name)

    assert not default_storage.exists(document.file.name)
    assert not Passage.objects.exists()
    assert history(document) == ["document.added", "document.ready", "document.deleted"]
    assert len(changes) == 2


def test_a_document_deleted_while_it_is_read_leaves_nothing(document, actor, run_jobs):
    document_read(document_id=document.pk, progress=lambda _: document_delete(actor=actor, document=document))
    run_jobs()

    assert not Document.objects.exists()
    assert not Passage.objects.exists()
    assert Job.objects.get().status == "done"


def test_a_failing_encoder_is_a_visible_failure_that_can_be_retried(document, actor, run_jobs, monkeypatch):
    def broken(**_):
        raise RuntimeError("out of memory")

    with monkeypatch.context() as patch:
        patch.setattr(services, "passages_encode", broken)
        run_jobs()
    document.refresh_from_db()
    assert (document.status, "worker's log" in document.error) == ("failed", True)

    document_retry(actor=actor, document=document)
    run_jobs()

    document.refresh_from_db()
    assert (document.status, document.error) == ("ready", "")
    assert history(document) == ["document.added", "document.failed", "document.retried", "document.ready"]


def test_a_lost_file_fails_with_advice(document, run_jobs):
    default_storage.delete(document.file.name)

    run_jobs()

    assert "add it again" in Document.objects.get().error


def test_a_batch_that_cannot_be_stored_leaves_no_files(actor, avatar, tenant):
    with pytest.raises(DataError):
        documents_add_texts(actor=actor, collection=avatar.collection, texts=[NewText("a" * 501, "Gate 1 is blue.")])

    assert default_storage.listdir(f"{tenant.pk}/documents") == ([], [])

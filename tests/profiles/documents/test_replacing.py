import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains, assertNotContains

from knowledge.beliefs.models import Claim
from knowledge.library import services
from knowledge.library.models import Document, Passage
from knowledge.library.readers import Reading

DEPOSIT = "How much is the deposit?"


def passages():
    return sorted(Passage.objects.values_list("text", flat=True))


def test_a_replacement_that_fails_is_visible_and_leaves_the_old(api, upload, ask, listed, run_jobs, monkeypatch):
    old = upload("terms.txt", b"Deposit: 30 euros.")
    run_jobs()

    with monkeypatch.context() as patch:
        patch.setattr(services, "passages_encode", lambda **_: 1 / 0)
        failed = upload("terms.txt", b"Deposit: 45 euros.")
        run_jobs()
    assert api.get(failed).json()["error"]
    assert listed("status") == ["ready", "failed"]
    assert "30" in ask(DEPOSIT)["text"]

    upload("terms.txt", b"Deposit: 45 euros.")
    assert "30" in ask(DEPOSIT)["text"]
    run_jobs()

    answer = ask(DEPOSIT)["text"]
    assert ("45" in answer, "30" in answer) == (True, False)
    assert listed("status", "replaces") == [("ready", None)]
    assert api.get(old).status_code == 404
    assert not Claim.objects.exists()


def test_what_is_deleted_is_not_known_until_it_is_uploaded_again(api, upload, ask, run_jobs):
    ferry, question = ("ferry.txt", b"The ferry leaves pier 4 at 07:20."), "When does the ferry leave pier 4?"
    document = upload(*ferry)
    run_jobs()
    first = ask(question)
    assert "07:20" in first["text"]

    api.delete(document)
    for answer in (ask(question, conversation=first["conversation"]), ask(question)):
        assert ("07:20" in answer["text"], answer["citations"]) == (False, [])

    upload(*ferry)
    run_jobs()
    assert "07:20" in ask(question)["text"]


def test_the_files_of_a_killed_worker_are_read_once_with_no_click(upload, listed, run_jobs, monkeypatch, locked_pdf):
    upload("1.txt", b"Gate 1 is blue.")
    upload("2.pdf", locked_pdf[:40])
    upload("3.txt", b"Gate 3 is white.")

    def die(**_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(services, "passages_index", die)
        run_jobs()
    assert listed("status") == ["reading", "queued", "queued"]
    run_jobs()

    assert listed("status") == ["ready", "failed", "ready"]
    assert listed("error")[1]
    assert passages() == ["Gate 1 is blue.", "Gate 3 is white."]


def test_the_same_file_is_not_read_again_and_of_a_changed_one_only_the_change(upload, run_jobs, encoded, tenant):
    first = upload("gates.txt", b"Gate 1 is blue. Gate 2 is red.")
    run_jobs()
    encoded.clear()

    assert upload("gates.txt", b"Gate 1 is blue. Gate 2 is red.") == first
    assert len(default_storage.listdir(f"{tenant.pk}/documents")[1]) == 1
    upload("gates.txt", b"Gate 1 is blue. Gate 2 is green.")
    run_jobs()

    assert ["green" in text for text in encoded] == [True]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 0, 2), (0, 2, 1)])
def test_several_versions_end_with_the_last_whichever_is_read_first(upload, order):
    ids = [upload("terms.txt", f"Deposit: {sum} euros.".encode()).rpartition("/")[2] for sum in (30, 45, 60)]

    for index in order:
        services.document_read(document_id=ids[index], progress=bool)

    assert (passages(), Document.objects.count()) == (["Deposit: 60 euros."], 1)


def test_deleting_a_version_in_between_still_replaces_the_first(api, upload, run_jobs):
    upload("terms.txt", b"Deposit: 30 euros.")
    run_jobs()
    second = upload("terms.txt", b"Deposit: 45 euros.")
    upload("terms.txt", b"Deposit: 60 euros.")

    api.delete(second)
    run_jobs()

    assert passages() == ["Deposit: 60 euros."]


def test_a_text_replaces_only_when_it_says_so(api, url, add_text, make_avatar, run_jobs):
    old, _other = add_text("Gate 1 is blue."), add_text("Pier 4 is closed.")
    foreign = add_text("Tea is hot.", avatar=make_avatar("Tea master"))
    texts = [{"title": "Notes", "text": f"Gate 1 is {colour}.", "replaces": old.pk} for colour in ("red", "green")]

    assert api.post(url, {**texts[0], "replaces": foreign.pk}).status_code == 400
    api.post(f"{url}/batch", {"documents": texts})
    run_jobs()

    assert passages() == ["Gate 1 is green.", "Pier 4 is closed.", "Tea is hot."]


def test_two_sources_each_keep_their_file_of_one_name(upload, listed, run_jobs):
    upload("manual.txt", b"Oil the chain.", source="Chain maker")
    upload("manual.txt", b"Bleed the brakes.", source="Brake maker")
    run_jobs()

    assert listed("source") == ["Chain maker", "Brake maker"]


def test_a_new_version_keeps_what_was_set_even_while_it_was_queued(api, upload, listed, run_jobs):
    old = upload("terms.txt", b"Deposit: 30 euros.", title="Terms", source="Shop", members_only=True)
    run_jobs()
    upload("terms.txt", b"Deposit: 45 euros.")

    assert api.patch(old, {"downloadable": False}).json()["downloadable"] is False
    run_jobs()

    assert listed("title", "source", "members_only", "downloadable") == [("Terms", "Shop", True, False)]


def test_only_builders_get_the_whole_of_what_is_not_downloadable(api, upload, make_api, make_member, run_jobs):
    document, reader = upload("terms.txt", b"Deposit: 30 euros.", downloadable=False), make_api("read")
    expert, page = make_member("expert"), document.removeprefix("/api/v1")
    run_jobs()

    for part in ("text", "download", "passages"):
        assert (api.get(f"{document}/{part}").status_code, reader.get(f"{document}/{part}").status_code) == (200, 403)
    assert reader.patch(document, {"downloadable": True}).status_code == 403
    assert {expert.get(f"{page}/{part}").status_code for part in ("download", "passages")} == {403}
    assertNotContains(expert.get(page), "30 euros")


def test_the_page_replaces_a_document_and_sets_who_may_use_it(owner, add_text, listed, run_jobs):
    page = f"/documents/{add_text('Deposit: 30 euros.').pk}"

    owner.post(f"{page}/access", {"members_only": "on"})
    owner.post(f"{page}/replace", {"file": SimpleUploadedFile("terms.txt", b"Deposit: 45 euros.")})
    assertContains(owner.get(page), "A newer version is being read")
    run_jobs()

    assert listed("title", "members_only", "downloadable") == [("terms.txt", True, True)]


def test_warnings_are_kept_and_shown(api, owner, upload, run_jobs, monkeypatch):
    whole = services.read_text("Gate 1 is blue.")
    monkeypatch.setattr(
        services, "read_file", lambda *_, **__: Reading(whole.text, whole.blocks, ("Page 2 is blank.",))
    )
    document = upload("gates.pdf", b"%PDF")
    run_jobs()

    assert api.get(document).json()["warnings"] == ["Page 2 is blank."]
    assertContains(owner.get(document.removeprefix("/api/v1")), "Page 2 is blank.")


def test_a_table_is_served_as_a_table_or_as_it_is_cited(api, upload, run_jobs):
    document = upload("bolts.csv", b"part,torque\nhinge,4 Nm\nlatch,9 Nm\n")
    run_jobs()

    assert "part | torque\nhinge | 4 Nm" in api.get(f"{document}/text").json()["text"]
    assert "part: hinge; torque: 4 Nm" in api.get(f"{document}/text?form=cited").json()["text"]

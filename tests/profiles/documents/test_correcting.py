from dataclasses import asdict

from hypothesis import given, settings
from hypothesis import strategies as st
from pytest_django.asserts import assertContains

from knowledge.beliefs.models import Claim
from knowledge.library.corrections import blocks_after_edit
from knowledge.library.readers import read_text
from knowledge.library.splitting import split

PORT = "# Gates\n\nGate 1 is bluc. Gate 2 is red.\n\n# Piers\n\nPier 4 is closed."


def test_a_corrected_passage_is_what_answers_and_only_its_change_is_encoded(api, add_text, ask, encoded):
    document = add_text(PORT)
    path = f"/api/v1/documents/{document.pk}"
    assert "bluc" in ask("What colour is gate 1?")["text"]
    encoded.clear()

    response = api.patch(f"{path}/passages/1", {"text": "Gate 1 is dark blue. Gate 2 is red."})

    assert (response.status_code, ["dark blue" in text for text in encoded]) == (200, [True])
    text, passages = api.get(f"{path}/text").json()["text"], api.get(f"{path}/passages").json()["results"]
    assert [text[each["start"] : each["end"]] for each in passages] == [each["text"] for each in passages]
    assert [(each["number"], each["headings"]) for each in passages] == [(1, ["Gates"]), (2, ["Piers"])]
    assert "dark blue" in ask("What colour is gate 1?")["text"]
    assert api.get(path).json()["created_at"] == document.created_at.isoformat().replace("+00:00", "Z")
    assert b"bluc" in api.get(f"{path}/download").getvalue()


def test_claims_follow_a_correction(api, add_text):
    add_text("The return period is 30 days.", "Leaflet")
    policy = add_text("The return period is 14 days.", "Policy")

    api.patch(f"/api/v1/documents/{policy.pk}/passages/1", {"text": "The return period is 21 days."})

    standing = Claim.objects.filter(status__in=Claim.STANDING)
    assert sorted(standing.values_list("value", flat=True)) == ["21 days", "30 days"]
    assert standing.get(document=policy).source.removed_at is None


def test_a_version_that_is_queued_still_replaces_a_corrected_one(api, upload, listed, run_jobs):
    old = upload("gates.txt", b"Gate 1 is bluc.")
    run_jobs()
    new = upload("gates.txt", b"Gate 1 is red.")

    api.patch(f"{old}/passages/1", {"text": "Gate 1 is blue."})
    run_jobs()

    assert listed("id") == [new.rpartition("/")[2]]


def test_a_correction_needs_words_a_passage_and_the_right_to_build(api, make_api, add_text):
    path = f"/api/v1/documents/{add_text(PORT).pk}/passages"

    assert api.patch(f"{path}/1", {"text": " \0"}).status_code == 400
    assert {api.patch(f"{path}/{number}", {"text": "Tea."}).status_code for number in (0, 3, 10**30)} == {404}
    assert make_api("read").patch(f"{path}/1", {"text": "Tea."}).status_code == 403


def test_the_page_shows_the_passages_and_corrects_one(owner, add_text):
    page = f"/documents/{add_text(PORT).pk}"
    assertContains(owner.get(f"{page}/passages/2"), "Pier 4 is closed.")

    assertContains(owner.post(f"{page}/passages/2", {"text": "Pier 4 is <open>."}, follow=True), "is &lt;open&gt;.")
    assertContains(owner.get(page), "Pier 4 is &lt;open&gt;.")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(["Bring:", "oil", "rags", "a new line", "", " "]), min_size=1), st.integers(0, 1))
def test_blocks_cover_every_word_of_an_edited_text_once(lines, index):
    reading = read_text("# Tools\n\nBring:\n\n- oil\n- rags\n\n# Hours\n\nWe open at nine.")
    excerpt, new = split(reading)[index], "\n".join(lines).strip() or "oil"
    edited = reading.text[: excerpt.start] + new + reading.text[excerpt.end :]

    blocks = blocks_after_edit(reading.text, list(map(asdict, reading.blocks)), excerpt.start, excerpt.end, new)

    assert " ".join(edited[block["start"] : block["end"]] for block in blocks).split() == edited.split()

import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from brainhub.language.encoders import default_encoder
from brainhub.tenants.scope import tenant_scope
from knowledge.library.models import Passage, PassageVector, PassageWording, Posting
from knowledge.library.search import candidates, document_unindex, passages_encode, search
from knowledge.library.search.candidates import candidates_by_words
from knowledge.library.search.query import query_terms

NOTES = ["The ferry leaves pier 4 at 07:20.", "Lilies are poisonous to cats.", "Oil the chain after every wet ride."]


@pytest.fixture
def notes(shelf):
    return [shelf.add(note) for note in NOTES]


def by_words(shelf, query):
    return candidates_by_words(collection_ids=[shelf.collection.pk], terms=query_terms(query), limit=10)


def test_a_passage_is_found_by_meaning_alone_in_either_language(shelf, notes):
    assert shelf.search("flowers that harm pets")[0].text == NOTES[1]
    assert shelf.search("哪些花对猫有毒？")[0].text == NOTES[1]


@pytest.mark.parametrize("query", ["进水阀", "滤芯怎么换"])
def test_chinese_is_found_by_words_alone(shelf, query):
    shelf.add("每月清洗一次水箱。")
    wanted = shelf.add("更换滤芯前必须关闭进水阀。")

    assert by_words(shelf, query)[0][0] == wanted.passages.get().pk
    assert shelf.search(query)[0].document_id == wanted.pk


def test_versions_that_look_alike_are_told_apart(shelf):
    shelf.add("Release v2.1 adds dark mode.")
    shelf.add("Release v2.10 adds offline maps.")

    assert "offline maps" in shelf.search("v2.10")[0].text
    assert "dark mode" in shelf.search("v2.1")[0].text


def test_a_hit_says_where_it_lies(shelf):
    document = shelf.add("# Bikes\n\n## Chain\n\nOil it weekly.\n\n## Saddle\n\nKeep it level.", title="Manual")

    [hit] = shelf.search("saddle", k=1)

    assert (hit.title, hit.headings, hit.text) == ("Manual", ("Bikes", "Saddle"), "Keep it level.")
    assert document.text[hit.start :].startswith(hit.text)


def test_only_the_named_collections_of_this_tenant_are_searched(shelf, notes, make_shelf, other_tenant):
    second = make_shelf()
    second.add("The night ferry leaves at 23:00.")
    both = [shelf.collection.pk, second.collection.pk]

    assert [hit.text for hit in second.search("ferry")] == ["The night ferry leaves at 23:00."]
    assert len(search(collection_ids=both, query="ferry")) == 4
    with tenant_scope(other_tenant.pk):
        assert search(collection_ids=both, query="ferry") == []


def test_an_unindexed_document_is_neither_found_nor_counted(shelf, notes):
    document_unindex(document=notes[0])

    assert {hit.text for hit in shelf.search("ferry")} == set(NOTES[1:])
    _, statistics = by_words(shelf, "ferry cats")
    assert (statistics.passages, statistics.holding) == (2, {"cat": 1})


def test_deleting_a_collection_leaves_nothing_in_the_index(shelf, notes):
    shelf.collection.delete()

    assert not any(model.objects.exists() for model in (Posting, PassageVector, PassageWording))


@pytest.mark.parametrize(
    "query", ["?!", "'; --", "%s %(x)s {a} \\", "ferry\x00\ud800", "*", "ferry 渡 " * 5000], ids=len
)
def test_any_text_can_be_searched_for(shelf, notes, query):
    assert len(shelf.search(query)) == 3


def test_there_is_nothing_to_find_without_passages_or_a_query(shelf):
    assert shelf.search("ferry") == []
    shelf.add(NOTES[0])
    assert shelf.search("  ") == []


@pytest.mark.parametrize("k", [0, 101])
def test_an_impossible_number_of_hits_is_refused(shelf, k):
    with pytest.raises(ValueError, match="from 1 to 100"):
        shelf.search("ferry", k=k)


def test_an_answer_costs_three_queries_and_one_encoding(shelf, notes, django_assert_num_queries, encoded_texts):
    with django_assert_num_queries(3):
        assert shelf.answer("When does the ferry leave?") == NOTES[0]
    assert encoded_texts == ["When does the ferry leave?"]


def test_intake_encodes_each_distinct_sentence_once_and_reports_progress(encoded_texts):
    passages = [Passage(text=f"Wear gloves. Open valve {number % 2}.") for number in range(20)]
    progress = []

    passages_encode(title="Valves", passages=passages, progress=progress.append)

    assert encoded_texts == ["Valves", "Wear gloves.", "Open valve 0.", "Open valve 1."]
    assert progress == [0.8, 1.0]


def test_what_an_earlier_document_says_too_is_not_encoded_again(shelf, encoded_texts):
    earlier = shelf.add("# Valves\n\nWear gloves. Open valve 1.", title="Manual")
    passages = [Passage(text="Open valve 2. Wear gloves.", headings=["Valves"])]
    [fresh] = passages_encode(title="Manual", passages=passages).entries
    encoded_texts.clear()

    [reused] = passages_encode(title="Manual", passages=passages, reuse=earlier).entries

    assert encoded_texts == ["Open valve 2."]
    assert np.array_equal(reused.vectors, fresh.vectors)


@pytest.mark.parametrize("exact_scan", [0, 3000])
@pytest.mark.parametrize("query", ["ferry", "渡轮几点开？"])
def test_members_documents_neither_show_in_public_nor_crowd_others_out(shelf, notes, query, exact_scan, monkeypatch):
    monkeypatch.setattr(candidates, "EXACT_SCAN_PASSAGES", exact_scan)
    private = shelf.add("".join(f"# {side}\n\nThe ferry leaves, the ferry.\n\n" for side in ["Ferry", "Ferries"] * 20))
    private.members_only = True
    private.save()

    hits = shelf.search(query, public=True)

    assert (hits[0].text, len(hits)) == (NOTES[0], 3)
    assert private.pk in {hit.document_id for hit in shelf.search(query)}


def test_vectors_of_another_encoder_are_ignored_and_words_still_find(shelf, notes):
    PassageVector.objects.update(encoder="another", dimensions=2, vector=[0.6, 0.8], parts=b"\0" * 8)

    assert [hit.text for hit in shelf.search("ferry")] == [NOTES[0]]


def test_common_terms_are_counted_from_a_bounded_sample(shelf, monkeypatch):
    monkeypatch.setattr(candidates, "POSTINGS_PER_TERM", 100)
    with connection.cursor() as cursor:
        cursor.execute("SELECT setseed(0)")
    shelf.add("".join(f"# Part\n\n## {side}\n\nGrease the bolt.\n\n" for side in ["Left", "Right"] * 200))
    rare = shelf.add("Grease the flange.")

    passage_ids, statistics = by_words(shelf, "grease flange")

    assert passage_ids[0] == rare.passages.get().pk
    assert statistics.holding["flang"] == 1
    assert statistics.passages == pytest.approx(401, rel=0.3)


def test_a_large_collection_is_searched_through_the_index_past_a_crowd(shelf, notes, make_shelf, monkeypatch):
    crowd = make_shelf()
    crowd.add("".join(f"# {side}\n\nLilies harm pets.\n\n" for side in ["Left", "Right"] * 75))
    vector = default_encoder().encode(["flowers that harm pets"])[0]
    rows = list(PassageVector.objects.filter(collection=crowd.collection))
    for row, noise in zip(rows, np.random.default_rng(0).normal(0, 0.05, (len(rows), len(vector))), strict=True):
        row.vector = (vector + noise) / np.linalg.norm(vector + noise)
    PassageVector.objects.bulk_update(rows, ["vector"])
    monkeypatch.setattr(candidates, "EXACT_SCAN_PASSAGES", 0)

    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_sort = off")  # As it would choose for a table of real size.
        with CaptureQueriesContext(connection) as queries:
            hits = shelf.search("flowers that harm pets")
        nearest = next(query["sql"] for query in queries if "<#>" in query["sql"])
        cursor.execute("EXPLAIN " + nearest[nearest.index("SELECT") :])
        plan = str(cursor.fetchall())

    assert "passages_by_meaning_384" in plan
    assert hits[0].text == NOTES[1]


@pytest.fixture
def encoded_texts(monkeypatch):
    """What the real encoder is given from here on."""
    encoder, texts = default_encoder(), []
    encode = encoder.encode
    monkeypatch.setattr(encoder, "encode", lambda batch: texts.extend(batch) or encode(batch))
    return texts

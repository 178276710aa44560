import zlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brainhub.language.encoders import default_encoder
from creativity.alignment import align, promise, signature, texts_of
from creativity.shapes import USUAL_ENTROPY, Concept, Excerpt, Kind, Map, Relation, band

BAND = band(USUAL_ENTROPY)


def chart(name, concepts, *relations):
    return Map(name, tuple(map(Concept, concepts)), tuple(Relation(*each, Excerpt("")) for each in relations))


def mapping(alignment):
    return {pair.a: pair.b for pair in alignment.pairs}


def encode(texts):
    return default_encoder().encode(texts)


def meaningless(texts):
    """Arbitrary vectors, the same for the same text."""
    rows = np.array([np.random.default_rng(zlib.crc32(text.encode())).normal(size=384) for text in texts])
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@st.composite
def maps(draw):
    names = draw(st.lists(st.text("abA 水泵?", min_size=1, max_size=4), max_size=7, unique=True))
    ends = st.sampled_from([*names, "unlisted"])
    relations = draw(st.lists(st.tuples(ends, st.sampled_from(Kind), ends), max_size=8))
    return chart(draw(st.sampled_from(["", "pump", "水"])), names, *relations)


BLOOD = chart("blood circulation", ["heart", "blood", "blood vessel", "blood pressure"])
PLUMBING = chart("water supply", ["pipe", "water pressure", "pump", "water"])
SONNET = chart("sonnet", ["rhyme", "poet", "metaphor", "stanza"])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(maps(), maps())
def test_a_mapping_is_one_to_one_and_its_figures_run_from_0_to_1(a, b):
    whole = align(a, b, meaningless, complete=True)

    wanted = min(len(a.concepts), len(b.concepts))
    assert len(whole.pairs) == len({pair.a for pair in whole.pairs}) == len({pair.b for pair in whole.pairs}) == wanted
    assert set(align(a, b, meaningless).pairs) <= set(whole.pairs)
    figures = [whole.structural, whole.functional, whole.abstract, *(pair.score for pair in whole.pairs)]
    assert all(0 <= figure <= 1 for figure in figures)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(maps(), maps(), st.data())
def test_the_order_of_concepts_and_relations_does_not_matter(a, b, data):
    def shuffled(each):
        return Map(each.name, *(tuple(data.draw(st.permutations(part))) for part in (each.concepts, each.relations)))

    assert align(shuffled(a), shuffled(b), meaningless, complete=True) == align(a, b, meaningless, complete=True)


def test_parts_answer_to_parts_in_either_direction_and_either_language():
    wanted = {"heart": "pump", "blood": "water", "blood vessel": "pipe", "blood pressure": "water pressure"}
    there, back = align(BLOOD, PLUMBING, encode, complete=True), align(PLUMBING, BLOOD, encode, complete=True)
    assert mapping(there) == wanted == {b: a for a, b in mapping(back).items()}
    assert there.collision == pytest.approx(back.collision, abs=1e-3)

    school, firm = chart("学校", ["校长", "学费", "教室"]), chart("公司", ["办公室", "总经理", "收入"])
    assert mapping(align(school, firm, encode, complete=True)) == {"校长": "总经理", "学费": "收入", "教室": "办公室"}


@pytest.mark.parametrize("counterparts", ["xyz", "zxy", "yzx"])
def test_relations_decide_where_names_say_nothing(counterparts):
    def chain(name, first, second, third):
        return chart(name, [first, second, third], (first, Kind.CAUSES, second), (second, Kind.CAUSES, third))

    a, b = chain("one", *"pqr"), chain("other", *counterparts)
    known = texts_of(a) + texts_of(b)

    def unlike(texts):
        return np.eye(len(known))[[known.index(text) for text in texts]]

    related = align(a, b, unlike, complete=True)

    assert mapping(related) == dict(zip("pqr", counterparts, strict=True))
    assert related.structural > align(a, replace(b, relations=()), unlike).structural


def test_an_analogy_is_within_the_band_a_stranger_below_and_a_copy_above():
    low, high = BAND
    stranger, analogy, copy = (align(BLOOD, other, encode) for other in (SONNET, PLUMBING, BLOOD))

    assert stranger.collision < low < analogy.collision < high < copy.collision
    assert len(stranger.pairs) < len(analogy.pairs)


def test_the_shortlist_prefers_an_analogy_to_a_stranger_and_to_a_copy():
    signatures = np.array([signature(each, encode) for each in (BLOOD, PLUMBING, SONNET)])
    problem = encode(["How can we keep the flow steady?"])[0]

    assert promise(problem, signatures[0], signatures, BAND).argmax() == 1
    assert promise(problem, signatures[0], np.array([]), BAND).shape == (0,)
    assert signature(Map("empty"), encode).shape == problem.shape


def test_stored_vectors_are_all_that_is_needed():
    a = replace(BLOOD, concepts=(*BLOOD.concepts, Concept("Valve", purpose="To stop backflow")))
    texts = texts_of(a) + texts_of(PLUMBING)
    stored = dict(zip(texts, meaningless(texts), strict=True))

    def recall(texts):
        return np.array([stored[text] for text in texts])

    assert align(a, PLUMBING, recall) == align(a, PLUMBING, meaningless)
    assert np.array_equal(signature(a, recall), signature(a, meaningless))

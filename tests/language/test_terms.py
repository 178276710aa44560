import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brainhub.language.questions import asks_for_number, subject_terms
from brainhub.language.terms import MAX_TERM_LENGTH, terms


@pytest.mark.parametrize(
    "forms",
    [
        "leave leaves leaving",
        "study studies studied",
        "replace replaced replacement",
        "stop stopped stopping",
        "ride riding rode",
        "box boxes box's",
        "colour color",
        "fertilise fertilize",
        "café cafe",
        "1,200 1200",
        "VK-3127 vk3127 ＶＫ－３１２７ vk_3127",
    ],
)
def test_forms_of_one_word_give_the_same_terms(forms):
    assert len({tuple(terms(form)) for form in forms.split()}) == 1


@pytest.mark.parametrize(("one", "other"), [("care", "car"), ("2.10", "2.1"), ("us", "use"), ("07:20", "7.2")])
def test_different_words_stay_apart(one, other):
    assert not set(terms(one)) & set(terms(other))


def test_chinese_gives_characters_and_pairs_within_a_clause():
    assert terms("关水，换PP芯") == ["关", "水", "关水", "换", "pp", "芯"]


@settings(derandomize=True)
@given(st.text(st.characters()) | st.text(alphabet="a1-.", min_size=100))
def test_every_term_is_short_and_can_be_stored(text):
    for term in terms(text):
        assert 0 < len(term) <= MAX_TERM_LENGTH
        assert term.isprintable()
        assert " " not in term


def test_a_question_is_about_what_remains_without_its_asking_words():
    assert subject_terms("Hi, how often should I oil the chain, please?") == ["oil", "chain"]
    assert subject_terms("请问滤芯怎么换？") == ["滤", "芯", "滤芯", "换"]
    assert subject_terms("What is IT-42?") == ["it42", "it", "42"]
    assert subject_terms("Thanks, 你好") == []


def test_amounts_and_dates_are_numbers_and_people_are_not():
    assert asks_for_number("How many gears?")
    assert asks_for_number("押金多少？")
    assert not asks_for_number("Who rang?")

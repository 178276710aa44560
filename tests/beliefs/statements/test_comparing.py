from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.beliefs.statements import compare, conflicts, statements_of, value_stated
from knowledge.beliefs.values import value_key


def pairs(name):
    lines = (Path(__file__).parent / name).read_text().splitlines()
    return [(line[0], *line[2:].split(" | ")) for line in lines if line[0] != "#"]


def mark(a, b):
    if not (result := compare(a, b)):
        return "~"
    assert (value_key(result.value_a) != value_key(result.value_b)) == result.conflicts
    return "!" if result.conflicts else "="


@pytest.mark.parametrize(("expected", "a", "b"), pairs("everyday.txt"))
def test_everyday_sentences_are_told_apart_either_way_round(expected, a, b):
    assert mark(a, b) == mark(b, a) == expected


def test_harder_pairs_raise_no_false_alarm_and_most_are_noticed():
    raised = [expected for expected, a, b in pairs("harder.txt") if mark(a, b) == "!"]

    assert set(raised) == {"!"}
    assert len(raised) >= 50


@pytest.mark.parametrize(
    ("first", "second", "noticed"),
    [
        ("Returns policy", "Returns FAQ", True),
        ("Policy A", "Policy B", True),
        ("Old handbook", "Website", True),
        ("terms_v1.pdf", "terms_v2.pdf", True),
        ("a.txt", "b.txt", True),
        ("Doc 1", "Doc 2", True),
        ("Warehouse memo", "Marketing brochure", True),
        ("Acme warranty", "FAQ", True),
        ("政策A", "政策B", True),
        ("保修政策", "常见问题", True),
        ("Counter leaflet", "Buying from the shop", True),
        ("Model A", "Model B", False),
        ("X200 manual", "X300 manual", False),
        ("Kettle manual", "Toaster guide", False),
        ("Terms 2023", "Terms 2024", True),
        ("Annual report 2023", "Annual report 2024", False),
        ("London shop", "Leeds shop", False),
        ("Adults", "Children", False),
        ("水壶说明书", "烤箱说明书", False),
    ],
)
def test_titles_hide_a_conflict_only_where_they_name_different_subjects(first, second, noticed):
    texts = "The warranty lasts 2 years.", "The warranty lasts 1 year."

    assert bool(conflicts(*texts, headings_a=[first], headings_b=[second])) == noticed


def test_longer_texts_give_each_sides_sentence():
    first = "We mend bicycles. Delivery takes 3 days.\n\nHow long is the warranty?\nTwo years."
    second = "The warranty lasts 1 year. Delivery takes three days."

    [found] = conflicts(first, second)

    assert (found.sentence_a, found.sentence_b) == ("Two years.", "The warranty lasts 1 year.")


@pytest.mark.parametrize(
    ("question", "sentence", "like", "value"),
    [
        ("return period", "You can return goods within 14 days.", "30 days", "14 days"),
        ("退货期限", "十四天内可以退货。", "30天", "十四天"),
        ("capital of France", "The capital of France is Lyon.", "Paris", "Lyon"),
        ("法国的首都", "法国的首都是里昂。", "巴黎", "里昂"),
        ("height of Ben Nevis", "Ben Nevis is 1,345 m tall.", "1344 m", "1,345 m"),
        ("Is the pool open on Sundays?", "The pool is closed on Sundays.", "yes", "no"),
        ("capital of France", "The capital of France is beautiful.", "Paris", None),
        ("capital of France", "The capital of Spain is Madrid.", "Paris", None),
        ("return period", "Is the return period 14 days?", "30 days", None),
        ("return period", "The return period for members is 60 days.", "30 days", None),
        ("What is the price of Model A?", "Model B costs $5.", "$4", None),
    ],
)
def test_the_value_that_a_sentence_states_for_a_question(question, sentence, like, value):
    assert value_stated(question, sentence, [like]) == value


PIECES = (
    "30| days|天|十四|3 May|月|点|半|:|: |; |-| to |not |不|Model A|$|free|It |\n|.|?|\x00|İ|²|²5|returns| |½|折|1e999"
)
TEXTS = st.lists(st.sampled_from(PIECES.split("|")), max_size=10).map("".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS, TEXTS)
def test_any_texts_can_be_compared_and_statements_point_into_them(a, b):
    assert all(a[each.start : each.end] == each.sentence for each in statements_of(a))
    assert all(value_key(each.value_a) != value_key(each.value_b) for each in conflicts(a, b))
    assert (value_stated(a, b, [a]) is None) or b

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from creativity.reading import map_of, read
from creativity.runs.chat import problem_in
from creativity.shapes import Excerpt


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Damp air causes corrosion.", ["damp air causes corrosion"]),
        ("Rust is caused by salt and water.", ["salt causes rust", "water causes rust"]),
        ("To prevent rust, oil the chain.", ["oil the chain prevents rust"]),
        ("Oil the chain to prevent rust.", ["oil the chain prevents rust"]),
        ("The skin protects the body from infection.", ["skin prevents infection"]),
        ("Fine webs are signs of mites, which thrive in dust.", ["fine webs signals mites", "mites needs dust"]),
        ("The heart is a muscle. It pumps blood.", ["heart is_a muscle", "heart carries blood"]),
        ("A cell consists of a nucleus and a membrane.", ["nucleus part_of cell", "membrane part_of cell"]),
        ("Cold does not cause rust. Does salt cause rust? The cause of it is unknown.", []),
        ("Wax fails to prevent rust. The chain rusts because it is wet.", ["wet causes chain rusts"]),
        ("不锈钢可以防止生锈。没有证据表明低温导致生锈。", ["不锈钢 prevents 生锈"]),
        ("霉变是由潮湿引起的。因为缺水，所以枯萎。", ["潮湿 causes 霉变", "缺水 causes 枯萎"]),
        ("潮湿会导致霉变和生锈。", ["潮湿 causes 霉变", "潮湿 causes 生锈"]),
        ("為了防止受潮，要密封保存。", ["密封保存 prevents 受潮"]),
        ("细胞由细胞核和细胞膜组成。低温不会导致生锈。", ["细胞核 part_of 细胞", "细胞膜 part_of 细胞"]),
    ],
)
def test_relations_are_read_from_prose(text, expected):
    assert [f"{each.subject} {each.kind} {each.object}" for each in read(Excerpt(text))] == expected


WORDS = [
    "rust",
    "causes",
    "to",
    "prevent",
    ",",
    "and",
    "the",
    "it",
    "which",
    "by",
    ".",
    "导致",
    "潮湿",
    "，",
    "(",
    "\n",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join))
def test_every_relation_quotes_its_text_exactly(text):
    for relation in read(Excerpt(text)):
        assert text[relation.excerpt.start :].startswith(relation.excerpt.text)


def test_a_concept_is_one_in_all_its_spellings_and_has_its_purpose_and_level():
    found = map_of("Hive", "Wax prevents draughts. A draught causes chilling. Wax is a sealant.")

    concepts = {each.name: (each.purpose, each.level) for each in found.concepts}
    assert concepts == {"wax": ("prevents draughts", 2), "draughts": ("", 2), "chilling": ("", 3), "sealant": ("", 3)}


@pytest.mark.parametrize(
    ("message", "problem"),
    [
        ("Give me ideas for stopping rust.", "stopping rust"),
        ("Do you have any ideas on rust?", "rust"),
        ("给我一些防止生锈的点子", "防止生锈"),
        ("关于生锈，有什么好主意？", "生锈"),
        ("Hi, give me three ideas for queues", "queues"),
        ("Help me brainstorm ways to cut queues", "cut queues"),
        ("能给我三个减少排队的点子吗？", "减少排队"),
        ("Any idea about the opening hours?", ""),
        ("你对退款政策有什么想法？", ""),
        ("What is the idea of a freewheel?", ""),
    ],
)
def test_a_request_for_ideas_names_its_problem(message, problem):
    assert problem_in(message) == problem

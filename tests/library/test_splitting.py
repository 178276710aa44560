import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.library.readers import Kind, read_file, read_text
from knowledge.library.readers.reading import Part, assemble
from knowledge.library.splitting import LONGEST, size, split

ENGLISH = "The ferry leaves pier four at seven and is back by noon. "
CHINESE = "更换滤芯前必须关闭进水阀并且排空水箱。"


def passages(markdown):
    return [(passage.headings, passage.text) for passage in split(read_file("a.md", markdown.encode()))]


@pytest.mark.parametrize("paragraph", [(ENGLISH * 21).strip(), CHINESE * 23])
def test_a_paragraph_of_ordinary_length_stays_whole(paragraph):
    assert [passage.text for passage in split(read_text(f"{paragraph}\n\n{paragraph}"))] == [paragraph, paragraph]


@pytest.mark.parametrize(("sentence", "count"), [(ENGLISH, 24), (CHINESE, 26)])
def test_a_longer_one_is_split_evenly_at_sentence_ends(sentence, count):
    half = (sentence * (count // 2)).strip()

    assert [passage.text for passage in split(read_text(sentence * count))] == [half, half]


def test_a_list_stays_with_its_lead_in_and_nothing_crosses_a_heading():
    assert passages("# Kit\n\nBring these:\n\n- a pump\n- a tube\n\n## Food\n\nAn apple.") == [
        (("Kit",), "Bring these:\na pump\na tube"),
        (("Kit", "Food"), "An apple."),
    ]


def test_a_heading_with_nothing_under_it_can_still_be_found():
    assert passages("# Closed on Mondays\n\n# Prices\n\nTen euros.") == [
        ((), "Closed on Mondays"),
        (("Prices",), "Ten euros."),
    ]


def test_a_long_table_is_split_between_rows():
    table = "| Part | Torque |\n|---|---|\n" + "".join(f"| bolt {n} | {n} Nm |\n" for n in range(100))

    texts = [text for _headings, text in passages(table)]

    assert len(texts) > 1
    assert "\n".join(texts).split("\n") == [f"Part: bolt {n}; Torque: {n} Nm" for n in range(100)]


pieces = st.sampled_from([ENGLISH, CHINESE, "word ", "字", "x", "Note:", "\n", " ", "😀"])
texts = st.lists(st.builds(str.__mul__, pieces, st.sampled_from([1, 3, 30, 700])), max_size=3).map("".join)
parts = st.builds(Part, st.sampled_from(Kind), texts, st.integers(1, 3), st.integers(1, 2), st.booleans())


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(parts, max_size=8))
def test_nothing_is_lost_repeated_or_too_long(parts):
    reading = assemble([Part(Kind.PARAGRAPH, "Start."), *parts])

    result = split(reading)

    covered = [index for passage in result for index in range(passage.start, passage.end)]
    assert covered == sorted(set(covered))
    for passage in result:
        assert passage.text == reading.text[passage.start : passage.end] == passage.text.strip()
        assert 0 < size(passage.text) <= LONGEST + 1e-6
    for block in reading.blocks:
        words = reading.text[block.start : block.end]
        inside = [passage for passage in result if passage.start < block.end and block.start < passage.end]
        kept = "".join(reading.text[max(block.start, p.start) : min(block.end, p.end)] for p in inside)
        assert {(passage.headings, passage.page) for passage in inside} <= {(block.headings, block.page)}
        if block.kind is Kind.HEADING and not inside:
            assert any(words in passage.headings for passage in result)
        else:
            assert "".join(kept.split()) == "".join(words.split())

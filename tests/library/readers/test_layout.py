import re

from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.library.readers.layout import Page, PrintedLine, Rule, arrange

places = st.tuples(st.integers(0, 8), st.integers(0, 24), st.integers(1, 6), st.sampled_from([10, 10, 10, 14]))
strokes = st.tuples(st.booleans(), st.integers(0, 8), st.integers(0, 4), st.integers(5, 9))


def printed(name, column, row, width, size):
    return PrintedLine(name, size, 60 * column + 3, 60 * column + 35 * width, 600 - 7 * row, is_bold=width == 2)


def ruled(is_across, at, start, end):
    if is_across:
        return Rule(60 * start, 60 * end, 615 - 24 * at, 615 - 24 * at)
    return Rule(60 * at, 60 * at, 615 - 24 * end, 615 - 24 * start)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.lists(places, max_size=30, unique=True), st.lists(strokes, max_size=10)), max_size=3),
    st.booleans(),
)
def test_nothing_in_the_body_of_a_page_is_lost_however_it_is_laid_out(layouts, is_scan):
    pages = []
    for number, (spots, rules) in enumerate(layouts, start=1):
        lines = [printed(f"word{'abc'[number - 1]}{index}x", *spot) for index, spot in enumerate(spots)]
        pages.append(Page(number, 842, lines, [ruled(*rule) for rule in rules], is_scan=is_scan))

    text = " ".join(" ".join([part.text, *part.columns]) for part in arrange(pages))

    assert set(re.findall(r"word\w\d+x", text)) == {line.text for page in pages for line in page.lines}

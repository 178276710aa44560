from dataclasses import asdict

from django.template.loader import render_to_string
from pytest_django.asserts import assertInHTML

from avatars.profiles.documents.reader import BLOCKS_A_SCREEN, reader_page
from knowledge.library.readers import read_file


def lay_out(markdown, quote):
    reading = read_file("a.md", markdown.encode())
    start = reading.text.index(quote)
    blocks = [asdict(block) for block in reading.blocks]
    return reader_page(text=reading.text, blocks=blocks, span=(start, start + len(quote)))


def test_the_quoted_words_are_marked_and_everything_stays_text():
    reader = lay_out("# Gates\n\n😀 Gate `<b>` is blue. Gate 2 is red.", "Gate <b> is blue.")

    html = render_to_string("documents/_reader.html", {"reader": reader})

    assert '<p>😀 <mark id="quote">Gate &lt;b&gt; is blue.</mark> Gate 2 is red.</p>' in html
    assertInHTML('<h2 id="at-0">Gates</h2>', html)


def test_a_quotation_across_blocks_has_one_anchor():
    reader = lay_out("Bring:\n\n- a pump\n- a tube", "Bring:\na pump")

    html = render_to_string("documents/_reader.html", {"reader": reader})

    assert '<mark id="quote">Bring:</mark>' in html
    assert "<mark>a pump</mark>" in html
    assert html.count("<mark") == 2


def test_a_long_document_opens_where_the_quotation_is():
    reader = lay_out("Filler.\n\n" * (BLOCKS_A_SCREEN + 5) + "Gate 1 is blue.", "blue")

    assert reader.number == 2
    assert [segment.marked for segment in reader if segment.marked] == ["blue"]

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from reportlab.lib.styles import ParagraphStyle, getSampleStyleSheet
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

from knowledge.library.readers import Unreadable, pdf
from knowledge.library.readers.registry import read_here

STYLES = getSampleStyleSheet()
CHAIN = "Wipe the chain with a dry rag after every wet ride. Then oil each roller and turn the cranks. " * 4 + "Done."
TYRES = "Check the pressure weekly, because a soft tyre is pinched on kerbs in London and Paris. " * 3 + "Ride on."


def typeset(*story):
    file = io.BytesIO()
    SimpleDocTemplate(file).build(list(story))
    return file.getvalue()


def draw(*lines, **options):
    file = io.BytesIO()
    canvas = Canvas(file, **options)
    canvas.rect(10, 10, 50, 50)
    for index, line in enumerate(lines):
        canvas.drawString(72, 720 - 15 * index, line)
    canvas.save()
    return file.getvalue()


def test_paragraphs_keep_their_headings_and_pages():
    data = typeset(
        Paragraph("Workshop manual", STYLES["Heading1"]),
        Paragraph("Chain", STYLES["Heading2"]),
        Paragraph(CHAIN, STYLES["Normal"]),
        Paragraph(TYRES, STYLES["Normal"]),
        PageBreak(),
        Paragraph("Tyres", STYLES["Heading2"]),
        Paragraph(TYRES, STYLES["BodyText"]),
    )

    reading = read_here("manual.PDF", data)

    assert [(reading.text[b.start : b.end], b.headings, b.page) for b in reading.blocks if b.kind != "heading"] == [
        (CHAIN, ("Workshop manual", "Chain"), 1),
        (TYRES, ("Workshop manual", "Chain"), 1),
        (TYRES, ("Workshop manual", "Tyres"), 2),
    ]


def test_wrapped_chinese_gains_no_spaces():
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    text = "冷库温度应保持在零下18度，每天早晚各记录一次，发现异常时立即通知值班人员。" * 5

    data = typeset(Paragraph(text, ParagraphStyle("zh", fontName="STSong-Light", wordWrap="CJK")))

    assert read_here("冷库.pdf", data).text == text


def test_a_word_broken_at_the_margin_is_mended_and_a_compound_keeps_its_hyphen():
    data = draw(
        "A quick-release lever needs regular and careful main-",
        "tenance in the winter months, so please open the quick-",
        "release lever and clean it.",
    )

    assert read_here("a.pdf", data).text == (
        "A quick-release lever needs regular and careful maintenance in the winter months, "
        "so please open the quick-release lever and clean it."
    )


def test_separate_lines_are_not_run_together():
    lines = ["Gate 1 is blue.", "Warehouse: Distribution Centre East", "Prepared on: 15 November"]

    assert read_here("a.pdf", draw(*lines)).text.split("\n\n") == lines


def test_a_pdf_is_known_by_its_content():
    assert read_here("misnamed.txt", draw("Gate 1 is blue.")).text == "Gate 1 is blue."


def test_a_locked_pdf_opens_only_with_its_password():
    data = draw("Gate 1 is blue.", encrypt="sesame")

    with pytest.raises(Unreadable, match="needs a password"):
        read_here("a.pdf", data)
    with pytest.raises(Unreadable, match="does not open"):
        read_here("a.pdf", data, password="barley")
    assert read_here("a.pdf", data, password="sesame").text == "Gate 1 is blue."


@pytest.mark.parametrize("kept", [40, 700])
def test_a_cut_off_pdf_says_so(kept):
    with pytest.raises(Unreadable, match="cut off"):
        read_here("a.pdf", draw("Gate 1 is blue.")[:kept])


def test_a_pdf_with_no_text_says_so():
    with pytest.raises(Unreadable, match="OCR"):
        read_here("scan.pdf", draw())


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGES", 1)

    with pytest.raises(Unreadable, match="Split it"):
        read_here("a.pdf", typeset(Paragraph("One"), PageBreak(), Paragraph("Two")))


def test_threads_can_read_at_once():
    files = [draw(f"Gate {number} is blue.") for number in range(40)]

    with ThreadPoolExecutor(8) as pool:
        texts = list(pool.map(lambda data: read_here("a.pdf", data).text, files))

    assert texts == [f"Gate {number} is blue." for number in range(40)]

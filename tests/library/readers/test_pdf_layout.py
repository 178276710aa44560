import io
import random

import pytest
from reportlab.lib.styles import ParagraphStyle, getSampleStyleSheet
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BalancedColumns, PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

from knowledge.library.readers import pdf, plain_text
from knowledge.library.readers.reading import assemble

pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
STYLES = getSampleStyleSheet()
JUSTIFIED = ParagraphStyle("justified", alignment=4, spaceAfter=6)
CHINESE = ParagraphStyle("zh", fontName="STSong-Light", wordWrap="CJK", spaceAfter=6)
WORDS = ["the", "chain", "wears", "a", "sprocket", "when", "grit", "and", "water", "reach", "its", "rollers"]
BORDERS = {
    "grid": [("GRID", (0, 0), (-1, -1), 0.5, "black")],
    "none": [],
    "rows": [("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")],
    "columns": [("LINEAFTER", (0, 0), (-1, -1), 0.5, "black"), ("BOX", (0, 0), (-1, -1), 0.5, "black")],
}
borders = pytest.mark.parametrize("border", BORDERS.values(), ids=BORDERS)
PARTS = [["Part", "Torque", "Tool"], ["Stem bolt", "5 Nm", "Hex key"], ["Crank", "40 Nm", "Socket"]]
PART_ROWS = ["Part: Stem bolt; Torque: 5 Nm; Tool: Hex key", "Part: Crank; Torque: 40 Nm; Tool: Socket"]


def prose(count):
    chance = random.Random(count)
    return [f"Note {index} says " + " ".join(chance.choices(WORDS, k=45)) + "." for index in range(count)]


def typeset(*story, on_page=lambda canvas, document: None):
    file = io.BytesIO()
    SimpleDocTemplate(file).build(list(story), onFirstPage=on_page, onLaterPages=on_page)
    return assemble(pdf.parts(file.getvalue(), ""))


def draw(*pages, turned=False):
    file = io.BytesIO()
    canvas = Canvas(file)
    for page in pages:
        if turned:
            canvas.transform(0, 1, -1, 0, 842, 0)
        for x, y, text in page:
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return assemble(pdf.parts(file.getvalue(), ""))


def texts(reading):
    return [reading.text[block.start : block.end] for block in reading.blocks]


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("style", [STYLES["BodyText"], JUSTIFIED], ids=["ragged", "justified"])
@borders
def test_columns_are_read_in_turn_around_a_title_and_a_table_that_span_them(count, style, border):
    title, before, after = "A workshop manual for the care of chains", prose(5), prose(4)

    reading = typeset(
        Paragraph(title, STYLES["Title"]),
        BalancedColumns([Paragraph(text, style) for text in before], nCols=count),
        Spacer(1, 14),
        Table(PARTS, colWidths=145, style=border),
        Spacer(1, 14),
        BalancedColumns([Paragraph(text, style) for text in after], nCols=count),
    )

    assert " ".join(texts(reading)) == " ".join([title, *before, *PART_ROWS, *after])
    assert reading.blocks[-1].headings == (title,)


def test_a_short_pair_of_columns_is_not_drawn_into_the_table_under_it():
    notes = prose(3)

    reading = typeset(
        BalancedColumns([Paragraph(text, JUSTIFIED) for text in notes], nCols=2),
        Table([["Part", "Torque"], ["Stem", "5 Nm"], ["Crank", "40 Nm"]], colWidths=225),
    )

    assert " ".join(texts(reading)[:-2]) == " ".join(notes)
    assert texts(reading)[-2:] == ["Part: Stem; Torque: 5 Nm", "Part: Crank; Torque: 40 Nm"]


def test_chinese_columns_are_read_in_turn():
    notes = [f"第{index}条规定，" + "冷库温度应保持在零下十八度，每天早晚各记录一次。" * 4 for index in range(5)]

    reading = typeset(BalancedColumns([Paragraph(note, CHINESE) for note in notes], nCols=2))

    assert "".join(texts(reading)) == "".join(notes)


@pytest.mark.parametrize("turned", [False, True])
def test_columns_that_were_drawn_line_by_line_across_the_page_are_read_in_turn(turned):
    left = [
        "Wipe the chain with a dry rag after",
        "every wet ride, then oil each of the",
        "rollers and turn the cranks.",
    ]
    right = ["Check the tyres once in each week,", "because a soft one is soon pinched", "on a kerb or in a pothole."]
    rows = enumerate(zip(left, right, strict=True))

    page = [(x, 700 - 14 * row, text) for row, pair in rows for x, text in zip((72, 320), pair, strict=True)]

    assert texts(draw(page, turned=turned)) == [" ".join(left), " ".join(right)]


@borders
def test_a_row_has_its_headers_and_the_plain_text_has_its_cells_side_by_side(border):
    reading = typeset(Paragraph("Tighten as follows."), Table(PARTS, style=border), Paragraph("Then ride."))

    assert texts(reading) == ["Tighten as follows.", *PART_ROWS, "Then ride."]
    assert "Crank | 40 Nm | Socket" in plain_text(reading.text, reading.blocks)


@borders
@pytest.mark.parametrize("align", ["TOP", "MIDDLE", "BOTTOM"])
def test_wrapped_cells_stay_whole(border, align):
    rows = [
        ["Fault", "Cause", "Remedy"],
        ["Skipping", "The chain has stretched and rides up over the teeth of the sprocket", "Fit a new chain"],
        ["Squealing of the front brake under a heavy load", "Oil on the pads", "Clean the rim with spirit and sand it"],
        ["Wobble", "A loose cone lets the axle move from side to side in the hub", "Tighten it with two thin spanners"],
    ]
    cells = [[Paragraph(cell) for cell in row] for row in rows]

    reading = typeset(Table(cells, colWidths=140, style=[*border, ("VALIGN", (0, 0), (-1, -1), align)]))

    assert texts(reading) == [f"Fault: {a}; Cause: {b}; Remedy: {c}" for a, b, c in rows[1:]]


@borders
@pytest.mark.parametrize("repeated", [0, 1])
@pytest.mark.parametrize("count", [76, 100])
def test_a_table_keeps_its_headers_from_page_to_page(border, repeated, count):
    rows = [[f"VK-{3100 + index}", f"{100 + index} kPa", "brass"] for index in range(count)]

    reading = typeset(Table([["Valve", "Opens at", "Body"], *rows], style=border, repeatRows=repeated))

    assert texts(reading) == [f"Valve: {a}; Opens at: {b}; Body: {c}" for a, b, c in rows]
    assert (reading.blocks[0].page, reading.blocks[-1].page) == (1, 3)


@borders
def test_a_new_table_on_the_next_page_has_its_own_headers(border):
    prices = [["Service", "Price", "Days"], ["Wash", "$9", "1"], ["Repair", "$40", "3"]]

    reading = typeset(Table(PARTS, style=border), PageBreak(), Table(prices, style=border))

    assert texts(reading)[2] == "Service: Wash; Price: $9; Days: 1"


@borders
def test_a_chinese_table_keeps_an_empty_cell_in_its_place(border):
    rows = [["茶类", "水温", "时间"], ["绿茶", "", "两分钟"], ["红茶", "95度", "三分钟"]]

    reading = typeset(Table(rows, style=[*border, ("FONT", (0, 0), (-1, -1), "STSong-Light")]))

    assert texts(reading) == ["茶类: 绿茶; 时间: 两分钟", "茶类: 红茶; 水温: 95度; 时间: 三分钟"]


def test_merged_cells_are_given_to_each_row_and_column_that_they_cover():
    rows = [["Loaf", "Baking", ""], ["", "Size", "Time"], ["Rye", "small", "25 min"], ["", "large", "40 min"]]
    merges = [("SPAN", (0, 0), (0, 1)), ("SPAN", (1, 0), (2, 0)), ("SPAN", (0, 2), (0, 3))]

    assert texts(typeset(Table(rows, style=BORDERS["grid"] + merges))) == [
        "Loaf: Rye; Baking Size: small; Baking Time: 25 min",
        "Loaf: Rye; Baking Size: large; Baking Time: 40 min",
    ]


@borders
def test_a_table_of_labels_and_values_has_no_header(border):
    reading = typeset(Table([["Weight", "9 kg"], ["Frame", "Steel"], ["Gears", "11"]], style=border))

    assert texts(reading) == ["Weight; 9 kg", "Frame; Steel", "Gears; 11"]


def test_a_list_with_hanging_numbers_is_not_a_table():
    steps = [("1.", "Open the lever."), ("2.", "Lift the wheel out."), ("3.", "Close the lever.")]

    page = [piece for i, (a, b) in enumerate(steps) for piece in ((72, 700 - 15 * i, a), (108, 700 - 15 * i, b))]

    assert texts(draw(page)) == [" ".join(step) for step in steps]


@pytest.mark.parametrize("footer", ["{}", "Page {} of 3", "- {} -", "第 {} 页 共 3 页", "Made-up Cycles | {}"])
def test_running_headers_and_footers_are_dropped_and_a_sentence_goes_on_over_the_page(footer):
    def on_page(canvas, document):
        canvas.setFont("STSong-Light", 9)
        canvas.drawString(72, 800, "Workshop manual")
        canvas.drawRightString(520, 800, "Confidential")
        canvas.drawCentredString(300, 40, footer.format(document.page))

    reading = typeset(*(Paragraph(text, JUSTIFIED) for text in prose(36)), on_page=on_page)

    assert texts(reading) == prose(36)
    assert reading.blocks[-1].page == 3


@pytest.mark.parametrize("opening", ["Wear gloves.", "Step {}", "Gate {} is blue."])
def test_content_that_repeats_on_every_page_stays(opening):
    pages = [[opening.format(number), "Oil the chain.", "Total: 40"] for number in (1, 2, 3)]

    reading = draw(*([(72, y, text) for y, text in zip((760, 700, 100), page, strict=True)] for page in pages))

    assert texts(reading) == [text for page in pages for text in page]


def test_a_short_bold_line_is_a_heading_but_a_bold_fact_is_not():
    reading = typeset(Paragraph("<b>Brakes</b>"), Paragraph("Check the pads."), Paragraph("<b>Price: 9 euros</b>"))

    assert [block.headings for block in reading.blocks if block.kind == "paragraph"] == [("Brakes",)] * 2

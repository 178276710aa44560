import io

import docx
import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from knowledge.library.readers import Unreadable, plain_text, read_file, read_here
from knowledge.library.splitting import split
from tests.library.readers.zips import edited, members_of, zipped

BODY = "word/document.xml"


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def fill(table, rows):
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells):
            if text:
                table.cell(row, column).text = text


def word_with(markup):
    return edited(saved(docx.Document()), BODY, "<w:body>", f"<w:body>{markup}")


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_a_cell_merged_down_speaks_in_each_row_and_nothing_is_reordered():
    document = docx.Document()
    document.add_heading("Baking")
    table = document.add_table(3, 3)
    table.cell(1, 0).merge(table.cell(2, 0))
    fill(table, [["Loaf", "Size", "Time"], ["Rye", "small", "25 min"], ["", "large", "40 min"]])
    document.add_paragraph("Cool on a rack.")

    assert read_file("misnamed.txt", saved(document)).text == (
        "Baking\n\nLoaf: Rye; Size: small; Time: 25 min\nLoaf: Rye; Size: large; Time: 40 min\n\nCool on a rack."
    )


def test_a_table_with_its_labels_on_the_left_reads_as_pairs():
    document = docx.Document()
    fill(document.add_table(2, 2), [["Weight", "4 kg"], ["Colour", "red"]])

    reading = read_here("a.docx", saved(document))

    assert reading.text == "Weight: 4 kg\nColour: red"
    assert plain_text(reading.text, reading.blocks) == "Weight | 4 kg\nColour | red"


def test_headings_nest_under_the_title_and_lists_are_numbered():
    document = docx.Document()
    document.add_heading("Manual", 0)
    document.add_heading("Oven", 1)
    for step in ("Heat it.", "Load it."):
        document.add_paragraph(step, style="List Number")
    document.add_paragraph("Wear gloves.", style="List Bullet")

    [passage] = split(read_here("a.docx", saved(document)))

    assert (passage.headings, passage.text) == (("Manual", "Oven"), "1. Heat it.\n2. Load it.\nWear gloves.")


def test_tracked_changes_are_accepted_and_a_text_box_is_read_once():
    box = f"<w:txbxContent><w:p>{run('Mind the step.')}</w:p></w:txbxContent>"
    data = word_with(
        f"<w:p>{run('Deposit: ')}<w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:ins>{run('45')}</w:ins>"
        f"<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r></w:p>"
    )

    assert read_here("a.docx", data).text == "Deposit: 45\n\nMind the step."


def test_a_footnote_follows_its_paragraph():
    data = word_with(
        f'<w:p>{run("It is free.")}<w:r><w:footnoteReference w:id="2"/></w:r></w:p><w:p>{run("End.")}</w:p>'
    )
    link = '<Relationship Id="n" Type="x/footnotes" Target="footnotes.xml"/></Relationships>'
    members = members_of(edited(data, "word/_rels/document.xml.rels", "</Relationships>", link))
    note = f'<w:footnotes xmlns:w="w"><w:footnote w:id="2"><w:p>{run("Until May.")}</w:p></w:footnote></w:footnotes>'

    reading = read_here("a.docx", zipped(members | {"word/footnotes.xml": note}))

    assert reading.text == "It is free.[1]\n\n[1] Until May.\n\nEnd."


def test_a_slide_is_a_page_with_its_title_groups_tables_charts_and_notes():
    deck = pptx.Presentation()
    first, hidden, last = (deck.slides.add_slide(deck.slide_layouts[layout]) for layout in (1, 1, 6))
    first.shapes.title.text, first.placeholders[1].text = "Ovens", "Heat first."
    first.shapes.add_group_shape().shapes.add_textbox(0, 900, 9, 9).text = "Then load."
    first.notes_slide.notes_text_frame.text = "Mention gloves."
    hidden.shapes.title.text = "Old prices"
    hidden.element.set("show", "0")
    figures = CategoryChartData()
    figures.categories = ["May"]
    figures.add_series("Sold", [120])
    last.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 900, 9, 9, figures)
    fill(last.shapes.add_table(2, 2, 0, 0, 90, 90).table, [["Loaf", "Time"], ["Rye", "40 min"]])

    reading = read_here("talk", saved(deck))

    assert [(passage.page, passage.headings, passage.text) for passage in split(reading)] == [
        (1, ("Ovens",), "Heat first.\n\nThen load.\n\nMention gloves."),
        (3, ("Slide 3",), "Loaf: Rye; Time: 40 min"),
        (3, ("Slide 3",), "May; Sold: 120"),
    ]
    assert reading.warnings == ("Slide 2 is hidden, so it was left out.",)


@pytest.mark.parametrize(
    ("stream", "advice"),
    [("WordDocument", "as .docx"), ("PowerPoint Document", "as .pptx"), ("EncryptedPackage", "has a password")],
)
def test_old_and_locked_office_files_get_advice(stream, advice):
    with pytest.raises(Unreadable, match=advice):
        read_here("a.docx", b"\xd0\xcf\x11\xe0" + f"{stream}\0".encode("utf-16-le"))

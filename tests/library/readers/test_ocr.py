import io
import socket
import sys
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from knowledge.library.readers import Unreadable, images, ocr, pdf
from knowledge.library.readers.reading import assemble

GATE = "The north gate opens at seven."


def picture(*pieces, size=(260, 70)):
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=size)
    for x, y, text in pieces or [(20, 30, GATE)]:
        canvas.drawString(x, y, text)
    canvas.save()
    with pypdfium2.PdfDocument(file.getvalue()) as document:
        return document[0].render(scale=2).to_pil().convert("RGB")


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def read(data):
    return assemble(images.parts(data, ""))


def bound(*pages):
    """A PDF whose pages each hold a picture, a line of text, or both."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(260, 70))
    for image, text in pages:
        if image:
            canvas.drawImage(ImageReader(image), 0, 0, 260, 70)
        canvas.drawString(20, 12, text)
        canvas.showPage()
    canvas.save()
    return assemble(pdf.parts(file.getvalue(), ""))


@pytest.mark.parametrize("kind", images.FORMATS)
def test_each_kind_of_picture_is_known_and_read(kind):
    data = saved(picture(), kind)

    assert images.is_image(data)
    assert read(data).text == GATE


def test_text_that_opens_like_a_bitmap_is_not_one():
    assert not images.is_image(b"BMX bicycles have small wheels.")


def test_chinese_is_read_with_no_network(monkeypatch):
    monkeypatch.delattr(socket, "getaddrinfo")
    ocr._engine.cache_clear()

    assert read(Path(__file__).with_name("chinese.png").read_bytes()).text == "冷库温度应保持在零下18度。"


@pytest.mark.parametrize("degrees", [3, 90, 180, 270])
def test_a_turned_picture_is_read(degrees):
    image = picture((20, 45, GATE), (20, 20, "It shuts at nine."))

    turned = image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")

    assert read(saved(turned)).text.split() == f"{GATE} It shuts at nine.".split()


@pytest.mark.parametrize("ink", ["black", "white"])
def test_print_on_a_transparent_ground_is_read(ink):
    image = Image.new("RGBA", picture().size, ink)
    image.putalpha(ImageOps.invert(picture().convert("L")))

    assert read(saved(image)).text == GATE


def test_a_scan_with_sixteen_bits_of_grey_is_read():
    deep = picture().convert("L").convert("I").point(lambda value: value * 200 + 5000).convert("I;16")

    assert read(saved(deep)).text == GATE


def test_a_scanned_table_keeps_its_headers():
    rows = [("Part", "Torque"), ("Stem", "5 Nm"), ("Crank", "40 Nm")]
    cells = [(20 + 110 * x, 70 - 22 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]

    reading = read(saved(picture(*cells, size=(220, 100))))

    assert reading.text == "Part: Stem; Torque: 5 Nm\nPart: Crank; Torque: 40 Nm"


def test_scanned_columns_are_read_in_turn():
    left = ["Wipe the chain with a rag", "after a wet ride, then oil", "it and turn the cranks."]
    right = ["Check the tyres each week,", "since a soft one is soon", "pinched on a high kerb."]
    pieces = [(x, 55 - 15 * y, text) for x, side in ((15, left), (180, right)) for y, text in enumerate(side)]

    assert read(saved(picture(*pieces, size=(345, 80)))).text.split("\n\n") == [" ".join(left), " ".join(right)]


def test_a_long_screenshot_is_cut_between_its_lines():
    gates = [f"Gate {number} is blue." for number in range(1, 6)]

    image = picture(*((10, 1000 - 200 * y, text) for y, text in enumerate(gates)), size=(110, 1100))

    assert read(saved(image)).text.split("\n\n") == gates


def test_a_tiff_keeps_its_pages():
    data = saved(picture(), "TIFF", save_all=True, append_images=[picture((20, 30, "It shuts at nine."))])

    reading = read(data)

    assert (reading.text, [block.page for block in reading.blocks]) == (f"{GATE}\n\nIt shuts at nine.", [1, 2])


def test_only_the_pages_of_a_pdf_that_lack_text_are_recognised():
    blank = Image.new("RGB", (50, 50), "grey")

    reading = bound((None, "Typed first."), (picture(), ""), (blank, "Typed on grey."), (blank, ""))

    assert reading.text.split("\n\n") == ["Typed first.", GATE, "Typed on grey."]
    assert [block.page for block in reading.blocks] == [1, 2, 3]
    assert reading.warnings == ("No text was found on page 4.",)


def test_a_scanners_stamp_does_not_hide_the_scan():
    assert GATE in bound((picture(), "Copy")).text


@pytest.mark.parametrize("size", [(1, 1), (300, 200), (4000, 2)])
def test_a_picture_without_text_says_so(size):
    with pytest.raises(Unreadable, match="No text was found"):
        read(saved(Image.new("RGB", size, "white")))


def test_a_cut_off_picture_says_so():
    with pytest.raises(Unreadable, match="cut off"):
        read(saved(picture())[:200])


def test_a_huge_picture_is_refused():
    with pytest.raises(Unreadable, match="Make it smaller"):
        read(saved(Image.new("1", (9000, 9000))))


def test_too_many_scanned_pages_are_refused(monkeypatch):
    monkeypatch.setattr(ocr, "MAX_PAGES", 1)

    with pytest.raises(Unreadable, match="Split it"):
        bound((picture(), ""), (picture(), ""))


def test_a_server_that_cannot_recognise_text_gives_advice_and_still_reads_typed_pages(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    ocr._engine.cache_clear()

    with pytest.raises(Unreadable, match="opencv-python-headless"):
        read(saved(picture()))
    reading = bound((None, "Typed first."), (picture(), ""))

    assert reading.text == "Typed first."
    assert "opencv-python-headless" in reading.warnings[0]

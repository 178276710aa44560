"""PDF: take the lines of text out, with their size and place."""

import ctypes
import math
import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing

import pypdfium2
import pypdfium2.raw as pdfium
from django.utils.translation import gettext as _

from knowledge.library.readers.layout import PrintedLine, arrange
from knowledge.library.readers.reading import Part, Unreadable, check_length

MAX_PAGES = 5_000

# PDFium ends a line with CR LF, or with this code where it ends in a hyphen.
HYPHEN = "\x02"
LINE = re.compile(rf"[^\s{HYPHEN}][^\r\n{HYPHEN}]*{HYPHEN}?")
# Ligatures, and the radicals that some fonts report in place of the Chinese characters that look the same.
LOOK_ALIKES = re.compile("[\ufb00-\ufb06\u2e80-\u2fdf]")

# PDFium is not thread-safe, even across documents, so every call and every release happens under this lock.
_lock = threading.Lock()


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf\x00\t\r\n ").startswith(b"%PDF-")


def parts(data: bytes, password: str) -> Iterator[Part]:
    try:
        with _lock, closing(pypdfium2.PdfDocument(data, password=password or None)) as document:
            pages = _pages(document)
    except pypdfium2.PdfiumError as error:
        raise _explain(error, password) from error
    if not any(character.isalnum() for page in pages for line in page for character in line.text):
        message = _("This PDF has no text, so it may be a scan. Run text recognition (OCR) on it, and add it again.")
        raise Unreadable("no_text", message)
    return arrange(pages)


def _explain(error: pypdfium2.PdfiumError, password: str) -> Unreadable:
    if error.err_code == pdfium.FPDF_ERR_PASSWORD and password:
        return Unreadable("password", _("That password does not open this PDF. Check it, and try again."))
    if error.err_code == pdfium.FPDF_ERR_PASSWORD:
        return Unreadable("password", _("This PDF needs a password. Try again with its password."))
    if error.err_code == pdfium.FPDF_ERR_SECURITY:
        return Unreadable("protected", _("This PDF is locked by rights management. Add a copy without protection."))
    return Unreadable("damaged", _("This PDF is damaged or cut off. Save or download it again, and add the new copy."))


def _pages(document: pypdfium2.PdfDocument) -> list[list[PrintedLine]]:
    if len(document) > MAX_PAGES:
        message = _("This PDF has more than %(limit)s pages. Split it into smaller files.")
        raise Unreadable("too_large", message % {"limit": f"{MAX_PAGES:,}"})
    pages = []
    characters = 0
    for index in range(len(document)):
        with closing(document[index]) as page, closing(page.get_textpage()) as text_page:
            characters += text_page.count_chars()
            check_length(characters)
            pages.append(list(_lines(text_page)))
    return pages


def _lines(page: pypdfium2.PdfTextPage) -> Iterator[PrintedLine]:
    # Code by code, since the indices of PDFium's own string drift from those of its characters.
    codes = (pdfium.FPDFText_GetUnicode(page.raw, index) for index in range(page.count_chars()))
    characters = "".join(chr(code) if 0 < code <= 0x10FFFF else " " for code in codes)
    for match in LINE.finditer(characters):
        text = match[0].rstrip()
        first, last = match.start(), match.start() + len(text) - 1
        text = text.replace(HYPHEN, "-").encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        text = " ".join(LOOK_ALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text).split())
        if not text:
            continue
        # The median, so that a drop capital or a footnote mark does not count as the line's size.
        inked = [index for index in range(first, last + 1) if not characters[index].isspace()]
        size = sorted(_size(page, index) for index in (first, inked[len(inked) // 2], last))[1]
        (left, baseline), (right, _baseline) = _place(page, first), _place(page, last)
        yield PrintedLine(text, size, left, right + size / 2, baseline)


def _matrix(page: pypdfium2.PdfTextPage, index: int) -> pdfium.FS_MATRIX:
    matrix = pdfium.FS_MATRIX(1, 0, 0, 1, 0, 0)
    pdfium.FPDFText_GetMatrix(page.raw, index, matrix)
    return matrix


def _size(page: pypdfium2.PdfTextPage, index: int) -> float:
    """The size as printed: many programs set every font at 1 point and scale it."""
    matrix = _matrix(page, index)
    return max(1.0, round(abs(pdfium.FPDFText_GetFontSize(page.raw, index)) * math.hypot(matrix.c, matrix.d), 1))


def _place(page: pypdfium2.PdfTextPage, index: int) -> tuple[float, float]:
    """Where a character stands, along and across its own line, so that turned pages read like the rest."""
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(page.raw, index, x, y)
    matrix = _matrix(page, index)
    angle = math.atan2(matrix.b, matrix.a)
    return x.value * math.cos(angle) + y.value * math.sin(angle), y.value * math.cos(angle) - x.value * math.sin(angle)

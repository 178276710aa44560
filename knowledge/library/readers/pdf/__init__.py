"""PDF: the text layer of each page or, where there is no usable one, what text recognition finds."""

import threading
from collections.abc import Iterator
from contextlib import closing
from itertools import chain

import pypdfium2
import pypdfium2.raw as pdfium
from django.utils.translation import gettext as _

from knowledge.library.readers import ocr
from knowledge.library.readers.layout import Page, arrange
from knowledge.library.readers.pdf.drawing import Drawing, drawing_of
from knowledge.library.readers.pdf.printing import is_garbled, typeset_page
from knowledge.library.readers.reading import Part, Unreadable, check_length, warning

MAX_PAGES = 5_000
STAMP_LETTERS = 150  # A scanner or an archive may print this much on a scan.

# PDFium is not thread-safe, even across documents, so every call and every release happens under this lock.
_lock = threading.Lock()


def parts(data: bytes, password: str) -> Iterator[Part]:
    try:
        with _lock, closing(pypdfium2.PdfDocument(data, password=password or None)) as document:
            pages, scans = _pages(document)
            warnings = list(_recognise(document, pages, scans))
    except pypdfium2.PdfiumError as error:
        raise _explain(error, password) from error
    if not any(page.letters for page in pages):
        message = _("No text was found in this PDF, even by text recognition (OCR). Add a sharper copy.")
        raise Unreadable("no_text", message)
    return chain(warnings, arrange(pages))


def _explain(error: pypdfium2.PdfiumError, password: str) -> Unreadable:
    if error.err_code == pdfium.FPDF_ERR_PASSWORD and password:
        return Unreadable("password", _("That password does not open this PDF. Check it, and try again."))
    if error.err_code == pdfium.FPDF_ERR_PASSWORD:
        return Unreadable("password", _("This PDF needs a password. Try again with its password."))
    if error.err_code == pdfium.FPDF_ERR_SECURITY:
        return Unreadable("protected", _("This PDF is locked by rights management. Add a copy without protection."))
    return Unreadable("damaged", _("This PDF is damaged or cut off. Save or download it again, and add the new copy."))


def _pages(document: pypdfium2.PdfDocument) -> tuple[list[Page], list[int]]:
    """Every page as its text layer has it, and the indices of those that may be scans."""
    if len(document) > MAX_PAGES:
        message = _("This PDF has more than %(limit)s pages. Split it into smaller files.")
        raise Unreadable("too_large", message % {"limit": f"{MAX_PAGES:,}"})
    pages, scans = [], []
    characters = 0
    for index in range(len(document)):
        with closing(document[index]) as source, closing(source.get_textpage()) as text:
            characters += text.count_chars()
            check_length(characters)
            drawing = drawing_of(source)
            page = typeset_page(index + 1, text, drawing.strokes, source.get_bbox())
        if is_garbled(page):
            page = Page(page.number, page.height, ())
            scans.append(index)
        elif _may_be_scan(page, drawing):
            scans.append(index)
        pages.append(page)
    return pages, scans


def _may_be_scan(page: Page, drawing: Drawing) -> bool:
    if drawing.pictured > 0.4:
        return page.letters < STAMP_LETTERS
    return page.letters < 20 and (drawing.pictured > 0.02 or drawing.has_outlines)


def _recognise(document: pypdfium2.PdfDocument, pages: list[Page], scans: list[int]) -> Iterator[Part]:
    """Replace the pages on which recognition finds clearly more than the text layer has, and warn of the unread."""
    if len(scans) > ocr.MAX_PAGES:
        scans = [index for index in scans if pages[index].letters < 20]  # The rest may be slides with a background.
        yield warning(_("This PDF has too many pictures to read them all. Text in some of them may be missing."))
    if len(scans) > ocr.MAX_PAGES:
        if len(scans) > len(pages) / 2:
            raise ocr.too_many_pages()
        scans = scans[: ocr.MAX_PAGES]
    for index in scans:
        with closing(document[index]) as source:
            scale = (ocr.LONGEST_SIDE - 1) / max(*source.get_size(), 1)
            with closing(source.render(scale=scale)) as bitmap:
                image = bitmap.to_pil().copy()
        try:
            scan = ocr.recognise(image, index + 1)
        except Unreadable as error:
            if not any(page.letters for page in pages):
                raise
            yield warning(error.message)
            return
        if scan.letters > pages[index].letters * 1.3:
            pages[index] = scan
        elif not pages[index].letters:
            yield warning(_("No text was found on page %(page)s.") % {"page": index + 1})

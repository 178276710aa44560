"""The text layer of a page of a PDF, as lines with their size and place."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from knowledge.library.readers.layout import Page, PrintedLine, Rule
from knowledge.library.readers.pdf.drawing import THICKEST_RULE, Point, Stroke

HYPHEN = "\x02"  # PDFium's code for a hyphen that ends a line.
WIDEST_SPACE = 0.8  # In ems. A wider gap may part two cells or two columns.
# Ligatures, and the radicals that some fonts report in place of the Chinese characters that look the same.
LOOK_ALIKES = re.compile("[\ufb00-\ufb06\u2e80-\u2fdf]")
UNMAPPED = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
BOLD_FONT = re.compile(rb"bold|black|heavy|demi|-medi$|cmbx|sfbx", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Style:
    size: float
    angle: int  # In degrees.
    is_bold: bool


@dataclass(slots=True)
class Word:
    """Letters that touch, placed along and across their own line, so that turned pages read like the rest."""

    text: str
    style: Style
    left: float
    right: float
    baseline: float
    spaces: int  # Before it.
    source: int  # The text object that it is part of.


def typeset_page(
    number: int, text: pypdfium2.PdfTextPage, strokes: Sequence[Stroke], box: tuple[float, float, float, float]
) -> Page:
    words = list(_words(text))
    angles: Counter[int] = Counter()
    for word in words:
        angles[word.style.angle] += len(word.text)
    angle = max(angles, key=angles.__getitem__, default=0)
    foot, head = sorted(_turn(corner, angle)[1] for corner in (box[:2], box[2:]))
    rules = list(dict.fromkeys(_rules(strokes, angle, foot)))
    walls = [rule for rule in rules if not rule.is_across]
    lines, asides = [], []
    for group in _groups(words, walls, foot):
        line = _line(group, foot)
        if line.text and group[0].style.angle == angle:
            lines.append(line)
        elif line.text:
            asides.append(line.text)
    # Some programs make type bold by printing it twice.
    once = {(line.text, round(line.left), round(line.baseline)): line for line in lines}
    return Page(number, max(head - foot, 1), list(once.values()), rules, asides)


def is_garbled(page: Page) -> bool:
    """Whether the fonts do not say which letters their shapes stand for."""
    text = "".join(line.text for line in page.lines).replace(" ", "")
    return len(UNMAPPED.findall(text)) > len(text) * 0.3


def _turn(point: Point, angle: int) -> Point:
    if not angle:
        return point
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return point[0] * cos + point[1] * sin, point[1] * cos - point[0] * sin


def _rules(strokes: Sequence[Stroke], angle: int, foot: float) -> Iterator[Rule]:
    for start, end in strokes:
        (left, right), (bottom, top) = map(sorted, zip(_turn(start, angle), _turn(end, angle), strict=True))
        if min(right - left, top - bottom) <= THICKEST_RULE < max(right - left, top - bottom):
            yield Rule(left, right, bottom - foot, top - foot)


def _style(page: pypdfium2.PdfTextPage, index: int) -> Style:
    matrix = pdfium.FS_MATRIX(1, 0, 0, 1, 0, 0)
    pdfium.FPDFText_GetMatrix(page.raw, index, matrix)
    # The size as printed: many programs set every font at 1 point and scale it.
    size = abs(pdfium.FPDFText_GetFontSize(page.raw, index)) * math.hypot(matrix.c, matrix.d)
    font = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(page.raw, index, font, len(font), None)
    degrees = math.degrees(math.atan2(matrix.b, matrix.a))
    square = round(degrees / 90) * 90  # The hidden text of a scan leans with its lines.
    angle = square if abs(degrees - square) < 5 else round(degrees)
    return Style(max(1.0, round(size, 1)), angle % 360, bool(BOLD_FONT.search(font.value)))


def _words(page: pypdfium2.PdfTextPage) -> Iterator[Word]:
    raw, box, x, y = page.raw, pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    styles: dict[int, Style] = {}
    word, spaces = None, 0
    # Code by code, since the indices of PDFium's own string drift from those of its characters.
    for index in range(page.count_chars()):
        code = pdfium.FPDFText_GetUnicode(raw, index)
        character = chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
        if character.isspace():
            spaces += 1 if character == " " and not pdfium.FPDFText_IsGenerated(raw, index) else 2
            continue
        source = int.from_bytes(pdfium.FPDFText_GetTextObject(raw, index), "little")
        style = styles.get(source) or styles.setdefault(source, _style(page, index))
        pdfium.FPDFText_GetLooseCharBox(raw, index, box)
        pdfium.FPDFText_GetCharOrigin(raw, index, x, y)
        left, baseline = _turn((x.value, y.value), style.angle)
        right = box.right
        if style.angle:
            right = max(_turn((a, b), style.angle)[0] for a in (box.left, box.right) for b in (box.bottom, box.top))
        if word and not spaces and source == word.source and left - word.right < style.size * 0.3:
            word.text += character
            word.left, word.right = min(word.left, left), max(word.right, right)
            continue
        if word:
            yield word
        word, spaces = Word(character, style, left, max(left, right), baseline, spaces, source), 0
    if word:
        yield word


def _groups(words: Sequence[Word], walls: Sequence[Rule], foot: float) -> Iterator[list[Word]]:
    group: list[Word] = []
    for word in words:
        if group and _is_apart(group[-1], word, walls, foot):
            yield group
            group = []
        group.append(word)
    if group:
        yield group


def _is_apart(last: Word, word: Word, walls: Sequence[Rule], foot: float) -> bool:
    em = max(last.style.size, word.style.size)
    if word.style.angle != last.style.angle or abs(word.baseline - last.baseline) > em * 0.55:
        return True
    gap = max(word.left - last.right, last.left - word.right)
    is_justified = word.spaces == 1 and word.source == last.source  # One typed space, however far it is stretched.
    if gap > em * (4 if is_justified else WIDEST_SPACE):
        return True
    height = word.baseline - foot
    return gap > em * 0.1 and any(last.right - 1 < w.left < word.left + 1 and w.bottom < height < w.top for w in walls)


def _line(words: Sequence[Word], foot: float) -> PrintedLine:
    text = words[0].text
    for index, word in enumerate(words[1:]):
        gap = (word.left - words[index].right) / word.style.size
        # PDFium takes a raised or lowered letter for a new line.
        is_shifted = abs(word.baseline - words[index].baseline) > 1 and gap < 0.15
        text += (" " if word.spaces and not is_shifted else "") + word.text
    text = text.replace(HYPHEN, "-").encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = LOOK_ALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    # The median, so that a drop capital or a footnote mark does not count as the line's size.
    letters = sorted((word for word in words for _letter in word.text), key=lambda word: word.style.size)
    usual = letters[len(letters) // 2]
    left, right = min(word.left for word in words), max(word.right for word in words)
    is_bold = all(word.style.is_bold for word in words)
    return PrintedLine(text.strip(), usual.style.size, left, right, usual.baseline - foot, is_bold)

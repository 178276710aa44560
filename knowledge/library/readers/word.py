"""Word (.docx), as it reads with every tracked change accepted."""

import re
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from brainhub.formats.packages import Element, Package, attribute, find, find_all, integer, tag
from knowledge.library.readers.grids import Cell, grid_parts
from knowledge.library.readers.numbering import Numbering
from knowledge.library.readers.reading import Kind, Part, Unreadable, warning

# A fallback repeats a text box for older programs, and `rt` is the pronunciation above a character.
UNSEEN = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"})
SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
SUPERSCRIPT = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
HEADING_STYLE = re.compile(r"(?:heading|标题) ?([1-9])")
CONTENTS_STYLE = re.compile(r"toc ?\d")


def parts(data: bytes, _password: str) -> Iterator[Part]:
    package = Package(data)
    root = package.xml(main := package.main())
    found = list(_Document(package, main).blocks(root))
    if not any(part.text.strip() for part in found) and find(root, ".//blip") is not None:
        raise Unreadable("no_text", _("This document holds only pictures. Save it as PDF, and add it again."))
    # A title has level 0 until here, so that it stands above the first level of headings.
    shift = any(part.kind is Kind.HEADING and not part.level for part in found)
    yield from (replace(part, level=part.level + shift) if part.kind is Kind.HEADING else part for part in found)
    if find(root, ".//altChunk") is not None:
        yield warning(_("Embedded documents were left out. Open the file in Word, save it, and add it again."))


def _is_on(element: Element | None) -> bool:
    return element is not None and attribute(element, "val") not in ("0", "false", "off")


def _within(parent: Element, *names: str) -> Iterator[Element]:
    """The nearest elements of these names, through whatever wraps them, such as content controls and insertions."""
    for child in parent:
        if tag(child) in names:
            yield child
        elif tag(child) not in UNSEEN:
            yield from _within(child, *names)


class _Document:
    def __init__(self, package: Package, main: str) -> None:
        self.styles = {attribute(each, "styleId"): each for each in find_all(package.linked(main, "styles"), "style")}
        self.numbering = Numbering(package.linked(main, "numbering"))
        self.notes = {
            (f"{kind}Reference", attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in package.linked(main, f"{kind}s")
        }
        self.notes_met = 0

    def blocks(self, parent: Element) -> Iterator[Part]:
        for element in _within(parent, "p", "tbl"):
            yield from self._paragraph(element) if tag(element) == "p" else self._table(element)

    def _paragraph(self, paragraph: Element) -> Iterator[Part]:
        styles = self._styles(paragraph)
        names = [attribute(find(style, "name"), "val").lower() for style in styles]
        if any(map(CONTENTS_STYLE.fullmatch, names)):
            return

        def setting(path: str) -> str:
            return next(
                filter(None, (attribute(find(each, f"pPr/{path}"), "val") for each in (paragraph, *styles))), ""
            )

        asides: list[Part] = []
        if words := "".join(self._words(paragraph, asides)).strip():
            depth = integer(setting("numPr/ilvl"))
            marker = self.numbering.next(setting("numPr/numId"), depth)
            named = next(filter(None, map(HEADING_STYLE.fullmatch, names)), None)
            level = integer(setting("outlineLvl"), int(named[1]) - 1 if named else 9) + 1
            if names[:1] == ["title"] or (level < 10 and len(words) <= 300):
                level = 0 if names[:1] == ["title"] else level
                yield Part(Kind.HEADING, " ".join(f"{marker or ''} {words}".split()), level=level)
            elif marker is not None:
                yield Part(Kind.ITEM, f"{marker} {words}", level=depth + 1, tight=True)
            else:
                yield Part(Kind.PARAGRAPH, words)
        yield from asides

    def _styles(self, paragraph: Element) -> list[Element]:
        """Its own style, and those that it is based on."""
        styles: list[Element] = []
        name = attribute(find(paragraph, "pPr/pStyle"), "val")
        while (style := self.styles.get(name)) is not None and style not in styles:
            styles.append(style)
            name = attribute(find(style, "basedOn"), "val")
        return styles

    def _words(self, parent: Element, asides: list[Part]) -> Iterator[str]:
        """A paragraph's own words. Its text boxes and notes are added to `asides`."""
        for child in parent:
            name = tag(child)
            if name == "t":
                yield child.text or ""
            elif name in SIGNS:
                yield SIGNS[name]
            elif name == "txbxContent":
                asides += self.blocks(child)
            elif name.endswith("noteReference"):
                if (note := self.notes.pop((name, attribute(child, "id")), None)) is not None:
                    self.notes_met += 1
                    yield (mark := f"[{self.notes_met}]")
                    asides.append(Part(Kind.PARAGRAPH, " ".join([mark, *(part.text for part in self.blocks(note))])))
            elif name == "r":
                yield self._run(child, asides)
            elif name not in UNSEEN:
                yield from self._words(child, asides)

    def _run(self, run: Element, asides: list[Part]) -> str:
        looks = {tag(each): each for each in find_all(run, "rPr/*")}
        if _is_on(looks.get("vanish")):
            return ""
        words = "".join(self._words(run, asides))
        if attribute(looks.get("vertAlign"), "val") == "superscript" and not words.startswith("["):
            return words.translate(SUPERSCRIPT)  # Or 10³ would read as 103.
        return f"~~{words}~~" if words.strip() and _is_on(looks.get("strike")) else words

    def _table(self, table: Element) -> Iterator[Part]:
        rows = [row for row in _within(table, "tr") if find(row, "trPr/del") is None]
        if all(len(list(_within(row, "tc"))) < 2 for row in rows):  # A frame around ordinary text.
            for row in rows:
                yield from self.blocks(row)
            return
        grid: list[list[Cell]] = []
        above: dict[int, tuple[list[Cell], int]] = {}  # Where the latest cell of each column is.
        for row in rows:
            column = integer(attribute(find(row, "trPr/gridBefore"), "val"))
            grid.append(cells := [Cell("", across=column)] if column > 0 else [])
            for cell in _within(row, "tc"):
                across = max(1, integer(attribute(find(cell, "tcPr/gridSpan"), "val")))
                merge = find(cell, "tcPr/vMerge")
                if merge is not None and attribute(merge, "val") != "restart" and column in above:
                    owner, index = above[column]
                    owner[index] = replace(owner[index], down=owner[index].down + 1)
                else:
                    above[column] = (cells, len(cells))
                    words = " ".join(part.text.strip() for part in self.blocks(cell))
                    cells.append(Cell(words, across, is_header=_is_on(find(row, "trPr/tblHeader"))))
                column += across
        yield from grid_parts(grid)

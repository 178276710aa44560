"""PowerPoint (.pptx). A slide is a page, its title is a heading, and its notes follow it."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from brainhub.formats.packages import Element, Package, attribute, find, find_all, integer, tag
from knowledge.library.readers.grids import Cell, grid_parts
from knowledge.library.readers.reading import Kind, Part, warning
from knowledge.library.readers.tables import table_parts

TITLES = ("title", "ctrTitle")
FURNITURE = ("sldNum", "ftr", "hdr", "dt", "sldImg")
YES = ("1", "true")


def parts(data: bytes, _password: str) -> Iterator[Part]:
    package = Package(data)
    links = package.links(main := package.main(), "slide")
    is_titled = False
    for page, entry in enumerate(find_all(package.xml(main), "sldIdLst/sldId"), 1):
        slide = package.xml(name := links.get(attribute(entry, "id"), ""))
        if attribute(slide, "show") in ("0", "false"):
            yield warning(_("Slide %(number)d is hidden, so it was left out.") % {"number": page})
            continue
        shapes = list(_shapes(find(slide, "cSld/spTree")))
        title = " ".join(" ".join(_words(shape) for shape in shapes if _role(shape) in TITLES).split())
        shapes += _shapes(find(package.linked(name, "notesSlide"), "cSld/spTree"))
        body = [
            part
            for shape in shapes
            if _role(shape) not in TITLES + FURNITURE
            for part in _contents(package, name, shape, page)
            if part.text.strip()
        ]
        if title or (body and is_titled):  # A slide with no title does not belong under the one before it.
            yield Part(Kind.HEADING, title or _("Slide %(number)d") % {"number": page}, level=1, page=page)
            is_titled = True
        yield from body


def _shapes(group: Element | None) -> Iterator[Element]:
    """Placeholders first, and then what was placed by hand, from the top down."""
    for shape in sorted(() if group is None else group, key=_position):
        if tag(shape) == "grpSp":
            yield from _shapes(shape)
        elif tag(shape) == "AlternateContent":
            yield from _shapes(find(shape, "Choice"))
        elif tag(shape) in ("sp", "graphicFrame"):
            yield shape


def _position(shape: Element) -> tuple[int, int]:
    corner = find(shape, ".//xfrm/off")
    return integer(attribute(corner, "y")), integer(attribute(corner, "x"))


def _role(shape: Element) -> str | None:
    placeholder = find(shape, "*/nvPr/ph")
    return None if placeholder is None else attribute(placeholder, "type")


def _words(element: Element) -> str:
    pieces = element.iter("{*}t", "{*}br", "{*}p")
    return "".join((each.text or "") if tag(each) == "t" else "\n" for each in pieces).strip()


def _contents(package: Package, slide: str, shape: Element, page: int) -> Iterator[Part]:
    if (table := find(shape, ".//tbl")) is not None:
        yield from _table(table, page)
    elif (chart := find(shape, ".//chart")) is not None:
        if name := package.links(slide, "chart").get(attribute(chart, "id")):
            yield from _chart(package.xml(name), page)
    elif (diagram := find(shape, ".//relIds")) is not None:
        name = package.links(slide, "diagramData").get(attribute(diagram, "dm"))
        if name:
            for paragraph in find_all(package.xml(name), ".//p"):
                yield Part(Kind.ITEM, _words(paragraph), level=1, page=page, tight=True)
    for paragraph in find_all(shape, "txBody/p"):
        has_bullet = _role(shape) == "" or any(tag(each) in ("buChar", "buAutoNum") for each in paragraph.iter())
        if has_bullet and find(paragraph, "pPr/buNone") is None:
            level = integer(attribute(find(paragraph, "pPr"), "lvl")) + 1
            yield Part(Kind.ITEM, _words(paragraph), level=level, page=page, tight=True)
        else:
            yield Part(Kind.PARAGRAPH, _words(paragraph), page=page)


def _table(table: Element, page: int) -> Iterator[Part]:
    rows = [
        [
            Cell(_words(cell), integer(attribute(cell, "gridSpan"), 1), integer(attribute(cell, "rowSpan"), 1))
            for cell in find_all(row, "tc")
            if attribute(cell, "hMerge") not in YES and attribute(cell, "vMerge") not in YES
        ]
        for row in find_all(table, "tr")
    ]
    return grid_parts(rows, page=page)


def _chart(chart: Element, page: int) -> Iterator[Part]:
    """The figures behind a chart, as a table with a column for each series."""

    def points(series: Element, path: str) -> dict[str, str]:
        found = reversed(find_all(series, f"{path}//pt"))
        return {attribute(point, "idx"): "".join(map(str, point.itertext())).strip() for point in found}

    if (title := find(chart, "chart/title")) is not None:
        yield Part(Kind.PARAGRAPH, _words(title), page=page)
    if series := find_all(chart, ".//ser"):
        columns = [points(series[0], "cat"), *(points(each, "val") for each in series)]
        rows = [[column.get(index, "") for column in columns] for index in sorted(columns[0], key=integer)]
        yield from table_parts(["", *(points(each, "tx").get("0", "") for each in series)], rows, page=page)

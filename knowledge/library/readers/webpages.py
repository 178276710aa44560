"""HTML: a page's main content, without its navigation, scripts and hidden parts."""

import re
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _
from lxml import etree

from brainhub.formats.packages import Element, integer
from knowledge.library.readers import lines, text
from knowledge.library.readers.grids import Cell, grid_parts
from knowledge.library.readers.reading import Kind, Part, Unreadable, warning

CHARSET = re.compile(rb"""<(?:meta[^<>]{0,200}?charset|\?xml[^<>]{0,100}?encoding)\s*=\s*["']?([\w-]{1,30})""", re.I)
SELF_CLOSED = re.compile(r"<(script|title|style|textarea|iframe)\b[^<>]{0,500}/>", re.I)  # As XHTML allows.
NEVER_READ = re.compile(r"head|script|style|noscript|template|svg|iframe|nav|select|textarea|dialog|rt|rp|annotation")
FURNITURE_ROLES = ("navigation", "banner", "contentinfo", "search", "complementary", "dialog", "menu", "menubar")
FURNITURE_NAME = re.compile(
    r"(?:(?:site|main|top|page)[-_]?)?(?:nav|navbar|navigation|menu|footer|sidebar|breadcrumbs?|pagination|toc)"
    r"|cookies?[-_](?:banner|notice|consent|bar)|skip-link|headerlink|hash-link|mw-editsection|sr-only",
    re.I,
)
HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCK = re.compile(
    r"p|div|section|article|main|header|footer|aside|blockquote|figure|figcaption|details|summary|address|form|fieldset"
    r"|dl|dt|dd|ul|ol|li|pre|hr|center|body|table|caption|thead|tbody|tr|td|th|button|h[1-6]"
)
SUPERSCRIPT = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
BREAK = "\x00"  # Stands for <br> until white space is folded. No parsed text holds it.


def parts(data: bytes, _password: str) -> Iterator[Part]:
    root, is_whole = parse(data)
    title = " ".join((root.findtext("head/title") or "").split())
    has_scripts = root.find(".//script") is not None
    _prune(root)
    found = [part for part in _blocks(_main(root)) if part.text.strip()]
    if not found and has_scripts:
        message = _("This page has no text until its scripts run. Save it as PDF from a browser, and add that.")
        raise Unreadable("no_text", message)
    if found and title and not any(part.kind is Kind.HEADING and part.level == 1 for part in found):
        yield Part(Kind.HEADING, title, level=1)
    yield from found
    if not is_whole:
        yield warning(_("This page is nested too deeply, so its end was left out."))


def chapter_parts(data: bytes) -> Iterator[Part]:
    """Of a book, where all of the body is content."""
    root, _is_whole = parse(data)
    _prune(root, keeps_furniture=True)
    return _blocks(root)


def parse(data: bytes) -> tuple[Element, bool]:
    """The page, and whether all of it could be parsed."""
    declared = found[1].decode() if (found := CHARSET.search(data[:4096])) else ""
    source = SELF_CLOSED.sub("", text.decoded(data, declared=declared))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # What follows a stray closing tag is still shown by browsers.
    root = etree.fromstring(re.sub(r"(?i)</(?:body|html)\s*>", "", source).encode() or b" ", parser)
    is_whole = not any(error.level_name == "FATAL" for error in parser.error_log)
    return etree.Element("html") if root is None else root, is_whole


def _length(element: Element) -> int:
    return sum(len(piece.strip()) for piece in element.itertext())


def _prune(root: Element, *, keeps_furniture: bool = False) -> None:
    for element in list(root.iterdescendants()):
        if NEVER_READ.fullmatch(str(element.tag)) or _is_hidden(element):
            element.clear(keep_tail=True)  # type: ignore[call-arg]
    total = _length(root)
    for element in () if keeps_furniture else list(root.iterdescendants()):
        # A wrapper around most of the page is content, whatever it is called.
        if _is_furniture(element) and element.find(".//main") is None and _length(element) < 0.7 * total:
            element.clear(keep_tail=True)  # type: ignore[call-arg]


def _is_hidden(element: Element) -> bool:
    # What a tab or a folded answer hides is a click away, and is often the point of the page.
    if element.get("role") in ("tabpanel", "region") or element.get("aria-labelledby"):
        return False
    if re.search("accordion|collaps|answer|faq|panel|tab", element.get("class", ""), re.I):
        return False
    return element.get("hidden") not in (None, "until-found") or bool(HIDDEN_STYLE.search(element.get("style", "")))


def _is_furniture(element: Element) -> bool:
    if element.tag in ("header", "footer", "aside"):
        is_inside = next(element.iterancestors("article", "main", "section"), None) is not None
        return not is_inside and (element.tag != "header" or element.find(".//h1") is None)
    if element.tag == "button":
        return element.get("aria-expanded") is None and next(element.iterancestors(*HEADINGS), None) is None
    names = f"{element.get('class', '')} {element.get('id', '')}".split()
    if named := [name for name in names if FURNITURE_NAME.fullmatch(name)]:
        # A restaurant's menu is content. A site's is made of links.
        is_plain = all(name.lower() == "menu" for name in named) or element.tag in (*HEADINGS, "section")
        return not is_plain or sum(map(_length, element.iter("a"))) * 2 > _length(element)
    return element.get("role") in FURNITURE_ROLES


def _main(root: Element) -> Element:
    total = _length(root)
    for path, share in ((".//main", 0.2), (".//*[@role='main']", 0.2), (".//article", 0.6)):
        found = [element for element in root.findall(path) if _length(element)]
        if len(found) == 1 and _length(found[0]) >= share * total:
            return found[0]
    return root


def _folded(source: str) -> str:
    pieces = (
        lines.join([" ".join(line.split()) for line in each.split("\n") if line.strip()])
        for each in source.split(BREAK)
    )
    return "\n".join(filter(None, pieces)).replace("\u200b", "").replace("\xad", "")


def _inline(element: Element) -> str:
    if element.tag == "br":
        return BREAK
    words = (element.text or "") + "".join([_inline(child) + (child.tail or "") for child in element])
    if element.tag == "sup" and words.lstrip("+-").isdecimal():
        return words.translate(SUPERSCRIPT)  # Or 10³ would read as 103.
    if element.tag in ("s", "del", "strike") and words.strip():
        return f"~~{words.strip()}~~ "
    return f"{BREAK}{words}{BREAK}" if BLOCK.fullmatch(str(element.tag)) else words


def _blocks(parent: Element, depth: int = 0) -> Iterator[Part]:
    """`depth` counts the lists around it."""
    run = [parent.text or ""]
    number = integer(parent.get("start", ""), 1)
    for child in parent:
        if not any(BLOCK.fullmatch(str(each.tag)) for each in child.iter()):
            run += (_inline(child), child.tail or "")
            continue
        yield from _paragraphs(run)
        run = [child.tail or ""]
        if child.tag in HEADINGS:
            yield Part(Kind.HEADING, " ".join(_folded(_inline(child)).split()), level=int(child.tag[1]))
        elif child.tag == "pre":
            yield Part(Kind.CODE, re.sub(f"\n?{BREAK}+", "\n", _inline(child)))
        elif child.tag == "table" and (rows := _rows(child)):
            for caption in child.findall("caption"):
                yield Part(Kind.PARAGRAPH, _folded(_inline(caption)))
            yield from grid_parts(rows)
        elif child.tag == "li":
            number = integer(child.get("value", ""), number)
            yield from _item(child, f"{number}. " if parent.tag == "ol" else "", max(depth, 1))
            number += 1
        else:
            yield from _blocks(child, depth + (child.tag in ("ul", "ol")))
    yield from _paragraphs(run)


def _paragraphs(run: list[str]) -> Iterator[Part]:
    for source in re.split(rf"{BREAK}\s*{BREAK}", "".join(run)):
        if words := _folded(source):
            yield Part(Kind.PARAGRAPH, words)


def _item(item: Element, marker: str, depth: int) -> Iterator[Part]:
    for index, part in enumerate(_blocks(item, depth)):
        is_opening = index == 0 and part.kind is Kind.PARAGRAPH
        yield replace(part, kind=Kind.ITEM, text=marker + part.text, level=depth, tight=True) if is_opening else part


def _rows(table: Element) -> list[list[Cell]]:
    """None of a table that only lays the page out."""
    rows = [[cell for cell in row if cell.tag in ("td", "th")] for row in table.iter("tr")]
    holds_a_page = next(table.iterdescendants("table", "h1", "h2", "pre"), None) is not None
    if holds_a_page or table.get("role") == "presentation" or len(rows) < 2 or max(map(len, rows)) < 2:
        return []
    return [
        [
            Cell(
                _folded(_inline(cell)),
                across=integer(cell.get("colspan", ""), 1),
                down=integer(cell.get("rowspan", ""), 1),
                is_header=cell.tag == "th" or next(cell.iterancestors("thead"), None) is not None,
            )
            for cell in row
        ]
        for row in rows
        if row
    ]

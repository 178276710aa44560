"""The manual holds together: its links lead somewhere, and lead to every page."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent.resolve()
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]


@cache
def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """Each relative link and picture, as its file and its anchor."""
    for block in blocks(page):
        for token in block.children or []:
            address = token.attrs.get("href") or token.attrs.get("src")
            if address and not (url := urlsplit(address)).scheme:
                yield (page.parent / unquote(url.path)).resolve() if url.path else page, unquote(url.fragment)


def anchors(page):
    """As GitHub makes them of headings."""
    seen = Counter()
    for opening, content in zip(blocks(page), blocks(page)[1:], strict=False):
        if opening.type == "heading_open":
            words = "".join(token.content for token in content.children)
            anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.relative_to(ROOT)} -> {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and target in PAGES and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_is_reached_from_the_readme():
    unreached, waiting = set(PAGES) - {README}, [README]
    while waiting:
        found = unreached & {target for target, _ in links(waiting.pop())}
        unreached -= found
        waiting += found
    assert unreached == set()


def test_the_pages_that_the_source_names_exist():
    folders = ["avatars", "benchmarks", "brainhub", "creativity", "knowledge"]
    sources = [path.read_text(encoding="utf-8") for folder in folders for path in (ROOT / folder).rglob("*.py")]
    named = {name for source in sources for name in re.findall(r"(?<![\w/])docs/[\w/-]+\.md", source)}
    assert named
    assert {name for name in named if not (ROOT / name).exists()} == set()

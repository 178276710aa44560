"""A finished goal as a Markdown or a Word file, with numbered sources."""

import io
import re

from django.utils.translation import gettext as _

from avatars.chat.initiative.words import in_language_of
from avatars.teams.goals.writing.pieces import Block, Citation, blocks_in, marks_of
from avatars.teams.models import Goal
from brainhub.language.text import language_of

MOST_QUOTED = 120  # Characters of a source's words, which are enough to find the place.
CHINESE_FONT = "SimSun"

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_SOURCE_MARK = re.compile(r"\\\[(\d+)\\\](?![(:])")
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def markdown_of(goal: Goal) -> str:
    lines = []
    for block, mark in _contents(goal):
        if block.kind == "rule":
            fence = "`" * (1 + max(map(len, re.findall("`+", block.text)), default=0))
            lines.append(f"{fence} {_plain(block.text)} {fence}{mark}")
        else:
            opening = {"heading": "#" * block.level + " ", "item": "- ", "note": "> "}.get(block.kind, "")
            lines.append(opening + _escaped(block.text) + mark)
    if sources := _sources(goal):
        lines.append(f"## {_sources_heading(goal)}")
        lines.append("\n".join(f"{number}. {_escaped(each)}" for number, each in enumerate(sources, 1)))
    return "\n\n".join(lines) + "\n"


def word_of(goal: Goal) -> bytes:
    import docx  # Here, since few processes ever need it.
    from docx.oxml.ns import qn

    document, contents = docx.Document(), _contents(goal)
    about = document.core_properties
    about.title, about.author, about.comments = _plain(contents[0][0].text)[:255], _plain(goal.avatar.name), ""
    about.created = about.modified = goal.created_at
    if language_of(goal.text) == "zh":
        document.styles["Normal"].element.get_or_add_rPr().get_or_add_rFonts().set(qn("w:eastAsia"), CHINESE_FONT)
    for block, mark in contents:
        if block.kind == "heading":
            document.add_heading(_plain(block.text), block.level - 1)
        else:
            style = {"item": "List Bullet", "note": "Quote"}.get(block.kind)
            document.add_paragraph(_plain(block.text) + mark, style)
    if sources := _sources(goal):
        document.add_heading(_sources_heading(goal), 1)
        for number, source in enumerate(sources, 1):
            document.add_paragraph(f"[{number}] {_plain(source)}")
    document.save(file := io.BytesIO())
    return file.getvalue()


def _contents(goal: Goal) -> list[tuple[Block, str]]:
    blocks = blocks_in(goal.result)
    if not blocks or blocks[0].level != 1:
        blocks.insert(0, Block("heading", goal.text, 1))
    return list(zip(blocks, marks_of(blocks), strict=True))


def _sources(goal: Goal) -> list[str]:
    with in_language_of(goal.text):
        return [_source(each) for each in goal.result.get("citations", [])]


def _sources_heading(goal: Goal) -> str:
    with in_language_of(goal.text):
        return _("Sources")


def _source(citation: Citation) -> str:
    parts = [" › ".join(dict.fromkeys([citation["title"], *citation.get("headings", [])[-1:]]))]
    if citation.get("page"):
        parts.append(_("Page %(number)s") % {"number": citation["page"]})
    if citation.get("supplied_by"):
        parts.append(_("supplied by %(name)s") % {"name": citation["supplied_by"]})
    quote = _plain(citation["quote"])
    return f"{', '.join(parts)}: “{quote[:MOST_QUOTED]}{'…' * (len(quote) > MOST_QUOTED)}”"


def _plain(text: str) -> str:
    return " ".join(_NOT_IN_XML.sub(" ", text).split())


def _escaped(text: str) -> str:
    """Nothing in it becomes a link, an image, a tag or a heading. A source's number is left readable."""
    return _SOURCE_MARK.sub(r"[\1]", _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", _plain(text))))

"""A finished piece as blocks, each with what it cites. Its text and its exports are all made from these."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from avatars.teams.goals.moves import Done

Citation = dict[str, Any]

_HEADING = re.compile(r"(#{1,6}) +(.+)")
_ITEM = re.compile(r"[-*] +(.+)")


@dataclass(frozen=True, slots=True)
class Block:
    kind: Literal["heading", "paragraph", "item", "rule", "note"]
    text: str
    level: int = 0  # Of a heading.
    citations: Sequence[Citation] = field(default_factory=list)


def sources_of(blocks: Iterable[Block]) -> list[Citation]:
    """In the order in which they are first cited, which gives them their numbers."""
    return list({_place(each): each for block in blocks for each in block.citations}.values())


def marks_of(blocks: Sequence[Block]) -> list[str]:
    """What follows each block, such as " [1][2]"."""
    numbers = {_place(each): number for number, each in enumerate(sources_of(blocks), 1)}
    marks = ("".join(f"[{n}]" for n in sorted({numbers[_place(c)] for c in block.citations})) for block in blocks)
    return [f" {mark}" if mark else "" for mark in marks]


def text_of(blocks: Sequence[Block]) -> str:
    lines = []
    for block, mark in zip(blocks, marks_of(blocks), strict=True):
        opening = {"heading": "#" * block.level + " ", "item": "- "}.get(block.kind, "")
        lines.append(opening + " ".join(block.text.split()).lstrip("# ") + mark)
    return "\n\n".join(lines)


def blocks_in(result: dict[str, Any]) -> list[Block]:
    """Of any goal's result. One that has only a text is read line by line."""
    if "blocks" in result:
        return [Block(**each) for each in result["blocks"]]
    blocks = []
    for line in filter(None, map(str.strip, result.get("text", "").splitlines())):
        if heading := _HEADING.fullmatch(line):
            blocks.append(Block("heading", heading[2], len(heading[1])))
        elif item := _ITEM.fullmatch(line):
            blocks.append(Block("item", item[1]))
        else:
            blocks.append(Block("paragraph", line))
    return blocks


def without_empty_sections(blocks: Sequence[Block]) -> list[Block]:
    kept: list[Block] = []
    for block in reversed(blocks):
        if block.level < 2 or (kept and (kept[-1].level > block.level or kept[-1].kind not in ("heading", "note"))):
            kept.append(block)
    return kept[::-1]


def finished(blocks: Sequence[Block], **state: Any) -> Done:
    return Done(text_of(blocks), sources_of(blocks), state={"blocks": [asdict(each) for each in blocks], **state})


def _place(citation: Citation) -> tuple[str, int, int]:
    return citation["document_id"], citation["start"], citation["end"]

"""The numbers that Word puts before list items and headings. They are counted when shown, and are not in the text."""

import re

from brainhub.formats.packages import Element, attribute, find, find_all, integer

ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))
CHINESE = ("", *"一二三四五六七八九")


class Numbering:
    def __init__(self, root: Element) -> None:
        self._levels = {
            attribute(scheme, "abstractNumId"): {
                integer(attribute(lvl, "ilvl")): lvl for lvl in find_all(scheme, "lvl")
            }
            for scheme in find_all(root, "abstractNum")
        }
        lists = {attribute(each, "numId"): each for each in find_all(root, "num")}
        self._schemes = {name: attribute(find(each, "abstractNumId"), "val") for name, each in lists.items()}
        self._restarts = {
            (name, integer(attribute(override, "ilvl"))): integer(attribute(start, "val"), 1)
            for name, each in lists.items()
            for override in find_all(each, "lvlOverride")
            if (start := find(override, "startOverride")) is not None
        }
        self._counts: dict[str, dict[int, int]] = {}

    def next(self, name: str, depth: int) -> str | None:
        """The marker of a list's next item: empty for a bullet, and None if there is no such list."""
        if (scheme := self._schemes.get(name)) is None:
            return None
        levels = self._levels.get(scheme, {})

        def setting(at: int, key: str) -> str:
            return attribute(find(levels.get(at), key), "val")

        def spelt(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            return _spelt(counts.get(at, integer(setting(at, "start"), 1)), setting(at, "numFmt"))

        counts = {at: count for at, count in self._counts.get(scheme, {}).items() if at <= depth}
        following = counts[depth] + 1 if depth in counts else integer(setting(depth, "start"), 1)
        counts[depth] = self._restarts.pop((name, depth), following)
        self._counts[scheme] = counts
        return (
            "" if setting(depth, "numFmt") in ("bullet", "none") else re.sub(r"%(\d)", spelt, setting(depth, "lvlText"))
        )


def _spelt(number: int, style: str) -> str:
    if style.endswith("Letter") and 0 < number <= 26:
        text = chr(ord("a") + number - 1)
    elif style.endswith("Roman") and 0 < number < 400:
        text = ""
        for worth, letters in ROMAN:
            times, number = divmod(number, worth)
            text += letters * times
    elif "Counting" in style and 0 < number < 100:
        tens, units = divmod(number, 10)
        text = CHINESE[tens] * (tens > 1) + "十" * (tens > 0) + CHINESE[units]
    else:
        text = str(number)
    return text.upper() if style.startswith("upper") else text

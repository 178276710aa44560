"""Running headers, footers and page numbers, told from content by where they stand and how they repeat."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from knowledge.library.readers.layout.page import HEADING_SCALE, Page, PrintedLine, Row, rows_of, step

MARGIN = 0.085  # Of a page's height. Content rarely stands here.
WIDE_MARGIN = 0.2  # Here, only small print and page numbers are suspected.
DEEPEST = 3  # Rows.

NAMED_NUMBER = r"\b(?:page|p\.|seite|página)\s*\d+(?:\s*(?:of|/|von|de|sur)\s*\d+)?|第\s*\d+\s*[页頁]"
PAGE_LABEL = re.compile(
    rf"\W*(?:共\s*\d+\s*[页頁]\W*)?(?:{NAMED_NUMBER})(?:\W*共\s*\d+\s*[页頁])?\W*|[-–—]\s*\d+\s*[-–—]", re.IGNORECASE
)
BARE_NUMBER = re.compile(r"(\d{1,4})(?:\s*(?:/|of)\s*\d{1,4})?|[ivx]{1,5}")
HOLDS_NUMBER = re.compile(rf"{NAMED_NUMBER}|^\d+\s*[|·•–—-]\s|\s[|·•–—-]\s*\d+$|\d\s*/\s*\d+$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Suspect:
    page: int
    row: Row
    edge: str
    distance: float  # From that edge, as a share of the page's height.
    is_small: bool


def without_margins(pages: Sequence[Page], bodies: Sequence[float]) -> list[Page]:
    """The pages without what runs along their edges. `bodies` are the sizes of their body text."""
    edges = [edge for index, page in enumerate(pages) for edge in _edges(index, page, bodies[index])]
    seen: defaultdict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    for edge in edges:
        for suspect in edge:
            for line in suspect.row:
                for key in _keys(line, suspect):
                    seen[key][suspect.page] = suspect.distance

    def repeats(line: PrintedLine, suspect: Suspect) -> bool:
        for key in _keys(line, suspect):
            near = range(suspect.page - 4, suspect.page + 5)
            count = sum(abs(seen[key].get(page, 1) - suspect.distance) < 0.012 for page in near)
            if count >= (2 if len(pages) <= 5 else 3):
                return True
        return False

    dropped: set[int] = set()
    for edge in edges:
        for suspect in edge:
            numbers = [line for line in suspect.row if _is_page_number(line, suspect, repeats(line, suspect))]
            is_numbered = bool(numbers) or any(HOLDS_NUMBER.search(line.text) for line in suspect.row)
            may_run = suspect.distance < MARGIN or suspect.is_small or is_numbered
            running = [line for line in suspect.row if line in numbers or (may_run and repeats(line, suspect))]
            dropped.update(map(id, running))
            if not running and suspect.distance >= MARGIN:
                break  # Content, so what lies further in is content too.
    stamps = Counter(aside for page in pages for aside in set(page.asides))
    return [
        replace(
            page,
            lines=[line for line in page.lines if id(line) not in dropped],
            asides=[aside for aside in page.asides if stamps[aside] < max(2, len(pages) / 2)],
        )
        for page in pages
    ]


def _edges(index: int, page: Page, body: float) -> Iterator[list[Suspect]]:
    """At the head and at the foot, the outermost rows that stand apart from the rest."""
    rows = rows_of(page.lines)
    for edge, inwards in (("head", rows), ("foot", rows[::-1])):
        suspects: list[Suspect] = []
        apart = 0
        for row, inner in pairwise(inwards[: DEEPEST + 1]):
            height = row[0].baseline / page.height
            distance = 1 - height if edge == "head" else height
            size = max(line.size for line in row)
            if distance > WIDE_MARGIN or size >= body * HEADING_SCALE * (1.15 if distance < MARGIN else 1):
                break
            suspects.append(Suspect(index, row, edge, distance, is_small=size < body * 0.93))
            if step(row, inner) > (3.5 if _is_tabular(row, inner) else 1.9):
                apart = len(suspects)
        yield suspects[:apart]


def _is_tabular(row: Row, other: Row) -> bool:
    """Whether two rows share their columns, as a table's repeated header does with the row under it."""
    shared = sum(any(line.left < each.right and each.left < line.right for each in other) for line in row)
    return len(other) > 1 and shared > 1


def _keys(line: PrintedLine, suspect: Suspect) -> Iterator[tuple[str, str]]:
    """What a line has in common with its like on other pages: its text, but for a number that counts the pages."""
    text = "".join(line.text.casefold().split())
    yield suspect.edge, text
    if suspect.is_small or suspect.edge == "foot" or BARE_NUMBER.fullmatch(text) or HOLDS_NUMBER.search(line.text):
        for number in re.finditer(r"\d{1,5}", text):
            yield suspect.edge, f"{text[: number.start()]}<{int(number[0]) - suspect.page}>{text[number.end() :]}"


def _is_page_number(line: PrintedLine, suspect: Suspect, repeats: bool) -> bool:
    if not (bare := BARE_NUMBER.fullmatch(line.text)):
        return bool(PAGE_LABEL.fullmatch(line.text))
    return repeats or (len(suspect.row) == 1 and (not bare[1] or int(bare[1]) == suspect.page + 1))

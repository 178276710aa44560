"""Plain text."""

import re
from collections.abc import Iterator

from knowledge.library.readers import lines
from knowledge.library.readers.reading import Kind, Part

WIDEST_WRAP = 66  # In ems, so 132 columns. A longer line was not wrapped by an editor.
UNDERLINE = re.compile(r"={3,}|-{3,}")


def parts(text: str) -> Iterator[Part]:
    words = lines.vocabulary([text]) if "-\n" in text else frozenset()
    for run in _runs(text):
        if len(run) >= 2 and UNDERLINE.fullmatch(run[1].text) and abs(run[0].width - run[1].width) <= 2:
            yield Part(Kind.HEADING, run[0].text, level=1 if run[1].text[0] == "=" else 2)
            run = run[2:]
        if not run:
            continue
        is_wrapped = max(line.right for line in run) <= WIDEST_WRAP
        groups = lines.paragraphs(run) if is_wrapped else ([line.text] for line in run)
        for index, group in enumerate(groups):
            yield Part(Kind.PARAGRAPH, lines.join(group, words), tight=index > 0)


def _runs(text: str) -> Iterator[list[lines.Line]]:
    """The lines between one blank line and the next."""
    run: list[lines.Line] = []
    for raw in [*text.split("\n"), ""]:
        if content := raw.strip():
            left = lines.ems(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
            run.append(lines.Line(content, left, left + lines.ems(content)))
        elif run:
            yield run
            run = []

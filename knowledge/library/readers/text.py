"""Plain text."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from brainhub.formats.decoding import NotText, decode
from knowledge.library.readers import lines
from knowledge.library.readers.reading import Kind, Part, Unreadable, check_length

WIDEST_WRAP = 66  # In ems, so 132 columns. A longer line was not wrapped by an editor.
UNDERLINE = re.compile(r"={3,}|-{3,}")


def decoded(data: bytes, *, declared: str = "") -> str:
    try:
        return decode(data, declared=declared)
    except NotText as error:
        message = _("This file does not hold text. Save it as PDF, or as text in UTF-8, and add it again.")
        raise Unreadable("not_text", message) from error


def content(data: bytes) -> str:
    """Of a file that is nearly all text, so that one past the limit is refused before it is parsed."""
    check_length(len(data) // 4)  # No encoding takes more than four bytes a character.
    text = decoded(data)
    check_length(len(text))
    return text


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
        if words := raw.strip():
            left = lines.ems(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
            run.append(lines.Line(words, left, left + lines.ems(words)))
        elif run:
            yield run
            run = []

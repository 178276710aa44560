"""Markdown, read as its words: a quotation should show no markup."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from markdown_it.token import Token

from knowledge.library.readers import lines
from knowledge.library.readers.reading import Kind, Part
from knowledge.library.readers.tables import table_parts

# Only where it opens with a key, since a document may also begin with a rule.
FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+) *\n(?=[\w-]+ *[:=])(.{0,10000}?)\n(?:\1|\.\.\.) *(?:\n|\Z)", re.DOTALL)
TITLE = re.compile(r"^title *[:=] *[\"']?([^\n|>].*?)[\"']? *$", re.MULTILINE | re.IGNORECASE)
SIGNS = re.compile(r"^(?:#{1,6} \S.*\n\n|```|\|? *:?-{3,}:? *\|)", re.MULTILINE)
TASK_BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}
# CommonMark leaves `**注意：**请` as it is, because no space follows the closing stars.
UNCLOSED_BOLD = re.compile(rf"\*\*(?=[^*\n]{{0,200}}[{lines.WIDE}])([^*\n]{{1,200}})\*\*")
BREAKING_TAGS = frozenset(
    ["br", "p", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote", "summary", "details", "hr"]
)
SILENT_TAGS = frozenset(
    "a b i u s em strong span font code kbd sub sup small mark del ins abbr img center picture source video "  # noqa: SIM905
    "table thead tbody td th ul ol dl dt dd figure figcaption section script style iframe".split()
)


def looks_like_markdown(text: str) -> bool:
    return bool(SIGNS.search(text[:20_000]))


def parts(text: str) -> Iterator[Part]:
    if front := FRONT_MATTER.match(text):
        text = text[front.end() :]
        if (title := TITLE.search(front[2])) and not text.lstrip().startswith("# "):
            yield Part(Kind.HEADING, title[1], level=1)
    # Past its nesting limit the parser drops text, and the default is met at ten levels of a list.
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    tokens = iter(parser.parse(text))
    numbers: list[int | None] = []  # Of the next item in each open list; None in a list of bullets.
    marker: str | None = None  # Set from the start of an item until its first words.
    for token in tokens:
        match token.type:
            case "heading_open":
                yield Part(Kind.HEADING, _words(next(tokens)), level=int(token.tag[1]))
            case "bullet_list_open":
                numbers.append(None)
            case "ordered_list_open":
                numbers.append(int(token.attrs.get("start", 1)))
            case "bullet_list_close" | "ordered_list_close":
                numbers.pop()
                marker = None
            case "list_item_open":
                marker = ""
                if (number := numbers[-1]) is not None:
                    marker, numbers[-1] = f"{number}. ", number + 1
            case "inline" if marker is not None:
                words = _words(token)
                words = TASK_BOXES.get(words[:4], words[:4]) + words[4:]
                yield Part(Kind.ITEM, marker + words, level=len(numbers), tight=True)
                marker = None
            case "inline":
                yield Part(Kind.PARAGRAPH, _words(token))
            case "fence" | "code_block":
                yield Part(Kind.CODE, token.content)
            case "html_block":
                yield Part(Kind.PARAGRAPH, re.sub(r"\s*\n\s*", "\n", re.sub(r"[ \t]+", " ", _untag(token.content))))
            case "table_open":
                yield from _table(tokens)


def _table(tokens: Iterator[Token]) -> Iterator[Part]:
    rows: list[list[str]] = []
    for token in tokens:
        if token.type == "table_close":
            break
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(" ".join(_words(token).split()))
    return table_parts(rows[0], rows[1:])


def _words(inline: Token) -> str:
    source = [""]
    for token in inline.children or ():
        match token.type:
            case "softbreak":
                source.append("")
            case "hardbreak":
                source[-1] += "\n"
            case "html_inline":
                source[-1] += _untag(token.content)
            case "image":
                source[-1] += _words(token)
            case "text":
                source[-1] += UNCLOSED_BOLD.sub(r"\1", token.content)
            case "code_inline":
                source[-1] += token.content
            case "s_open" | "s_close":
                source[-1] += "~~"  # Kept, or what the author struck out would read as still true.
    pieces = source[:1]
    for line in source[1:]:
        pieces += ("" if lines.is_unspaced(pieces[-1][-1:], line[:1]) else " ", line)
    return "".join(pieces).strip()


def _untag(html: str) -> str:
    parser = _Untagger()
    parser.feed(html)
    parser.close()
    return "".join(parser.pieces)


class _Untagger(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.hidden = tag in ("script", "style")
        if tag in BREAKING_TAGS:
            self.pieces.append("\n")
        elif tag in ("td", "th"):
            self.pieces.append(" ")
        elif tag not in SILENT_TAGS:
            self.pieces.append(self.get_starttag_text() or "")  # A placeholder, such as <your name>.

    def handle_endtag(self, tag: str) -> None:
        self.hidden = False

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            self.pieces.append(data)

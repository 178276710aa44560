"""The Chinese catalogue keeps up with the source. docs/translating.md says how to mend it."""

import io
import re
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from django.utils import translation
from django.utils.translation.template import templatize

ROOT = Path(__file__).parent.parent
CATALOGUE = ROOT / "brainhub/locale/zh_Hans/LC_MESSAGES"
FOLDERS = ["avatars", "brainhub", "creativity", "knowledge", "templates"]
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_noop": None,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ["gettext", "ngettext", "pgettext", "npgettext"]},
}
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-+#0]*\d*(?:\.\d+)?[sdifr%]|\{\w*(?:[!:][^{}]*)?\}")


def forms(text):
    """The singular and any plural of a message, or of its translation."""
    return (text,) if isinstance(text, str) else tuple(text)


def messages_in(path):
    code = path.read_text(encoding="utf-8")
    assert not re.search(r"\bf[\"'].*\{(_|\w*gettext)\(", code), f"No message is extracted from an f-string: {path}"
    if path.suffix != ".py":
        # Python's tokeniser would trip over a template's indentation.
        code = "\n".join(line.strip() for line in templatize(code, origin=str(path)).split("\n"))
    if "gettext" in code or "_(" in code:
        for _line, message, _comments, context in extract("python", io.BytesIO(code.encode()), KEYWORDS):
            yield context, forms(message)


def translations_in(catalogue):
    """Finished translations, by context and English text."""
    found = {}
    for message in catalogue:
        if message.id and not message.fuzzy and all(forms(message.string)):
            # Babel leaves the contexts of a compiled file as bytes.
            context = message.context.decode() if isinstance(message.context, bytes) else message.context
            found[context, forms(message.id)] = forms(message.string)
    return found


@pytest.fixture(scope="module")
def compiled():
    with (CATALOGUE / "django.mo").open("rb") as file:
        return translations_in(read_mo(file))


def test_every_message_in_the_code_and_templates_has_a_translation(compiled):
    paths = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*")]
    used = {key: path for path in paths if path.suffix in {".py", ".html", ".txt"} for key in messages_in(path)}
    missing = sorted(f"{path.relative_to(ROOT)}: {key[1][0]}" for key, path in used.items() if key not in compiled)

    assert {".py", ".html", ".txt"} == {path.suffix for path in used.values()}
    assert not missing, "No Chinese for:\n" + "\n".join(missing)


def test_translations_keep_their_placeholders(compiled):
    changed = [
        f"{english[-1]} -> {text}"
        for (_context, english), chinese in compiled.items()
        for text in chinese
        if set(PLACEHOLDER.findall(text)) != set(PLACEHOLDER.findall(english[-1]))
    ]

    assert not changed, "Placeholders differ in:\n" + "\n".join(changed)


def test_the_compiled_catalogue_says_what_its_source_says(compiled):
    with (CATALOGUE / "django.po").open("rb") as file:
        written = translations_in(read_po(file))
    stale = sorted({english[0] for (_context, english), _chinese in written.items() ^ compiled.items()})

    assert not stale, "Run compilemessages. Out of date:\n" + "\n".join(stale)


def test_an_avatar_says_plainly_in_chinese_that_it_does_not_know(compiled):
    replies = [english[0] for _context, english in compiled if english[0].startswith("I don't know.")]

    assert replies
    with translation.override("zh-hans"):
        assert all(translation.gettext(reply).startswith("我不知道") for reply in replies)

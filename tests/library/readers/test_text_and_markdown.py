import textwrap

import pytest

from knowledge.library.readers import MAX_CHARACTERS, Unreadable, read_file, read_text

GUIDE = """---
title: "Wheel guide"
tags: [wheels]
---
Read **all** of [this](https://example.com) _first_,
then `begin` &amp; enjoy.<!-- not this -->

## Removal

3. Open the brake.
4. Loosen the axle.
   - By hand

| Part | Torque |
|---|---:|
| hinge | 4 Nm |
| latch | |

### Tools

```sh
torque --set 4
```

## 保养

**注意：**链条
每月上油。
"""


def blocks(reading):
    return [(block.kind, reading.text[block.start : block.end], block.headings) for block in reading.blocks]


def test_markdown_is_read_as_its_words_under_its_headings():
    top, removal = ("Wheel guide",), ("Wheel guide", "Removal")

    assert blocks(read_file("guide.MD", GUIDE.encode("utf-16"))) == [
        ("heading", "Wheel guide", ()),
        ("paragraph", "Read all of this first, then begin & enjoy.", top),
        ("heading", "Removal", top),
        ("item", "3. Open the brake.", removal),
        ("item", "4. Loosen the axle.", removal),
        ("item", "By hand", removal),
        ("row", "Part: hinge; Torque: 4 Nm", removal),
        ("row", "Part: latch", removal),
        ("heading", "Tools", removal),
        ("code", "torque --set 4", (*removal, "Tools")),
        ("heading", "保养", top),
        ("paragraph", "注意：链条每月上油。", (*top, "保养")),
    ]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<div><p>Open <b>daily</b></p><script>alert(1)</script></div>", "Open daily"),
        ("Type <your name> here.", "Type <your name> here."),
        ("It costs ~~30~~ 45 euros.", "It costs ~~30~~ 45 euros."),
        ("---\nNot front matter.\n\n---\nNor this.", "Not front matter.\n\nNor this."),
        ("- [x] Oil the chain", "☑ Oil the chain"),
    ],
)
def test_markup_goes_and_meaning_stays(source, text):
    assert read_file("note.md", source.encode()).text == text


@pytest.mark.parametrize("width", [40, 72])
def test_hard_wrapped_text_becomes_paragraphs_again(width):
    paragraph = "The ferry leaves pier 4 at 07:20 and calls at North Quay on the way. " * 4 + "Dogs travel free."

    assert read_file("ferry.txt", textwrap.fill(paragraph, width).encode()).text == paragraph


def test_wrapped_chinese_is_joined_without_spaces():
    paragraph = "更换滤芯前必须关闭进水阀，并且每月清洗一次水箱。" * 4

    assert read_text(textwrap.fill(paragraph, 20)).text == paragraph


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"Valve VK-31{n:02} opens at 1{n:02} kPa" for n in range(40)),
        "更换滤芯前必须关闭进水阀。\n每月清洗一次水箱。",
        "Opening hours\nMonday: 9 to 5\n\n2 * 3 * 4 is <b>24</b>.",
    ],
)
def test_plain_text_stays_as_it_was_typed(text):
    assert read_text(text).text == text


def test_pasted_markdown_is_recognised():
    assert blocks(read_text("# Gates\n\nGate 1 is **blue**."))[1] == ("paragraph", "Gate 1 is blue.", ("Gates",))


def test_text_is_read_whatever_its_name():
    assert read_file("NOTES", "冷库温度应保持在零下18度。".encode("gb18030")).text == "冷库温度应保持在零下18度。"


@pytest.mark.parametrize(
    ("name", "data", "code", "advice"),
    [
        ("a.txt", b"", "empty", "is empty"),
        ("a.md", b"\xef\xbb\xbf \r\n", "empty", "has no text"),
        ("a.txt", bytes(range(256)), "not_text", "UTF-8"),
        ("a.docx", b"PK\x03\x04word", "damaged", "cut off"),
        ("a.RTF", b"{\\rtf1 Hello}", "unsupported", "Save it as PDF"),
    ],
)
def test_what_cannot_be_read_says_what_to_do(name, data, code, advice):
    with pytest.raises(Unreadable, match=advice) as refusal:
        read_file(name, data)

    assert refusal.value.code == code


def test_text_past_the_limit_is_refused():
    with pytest.raises(Unreadable, match="10,000,000 characters"):
        read_text("a" * (MAX_CHARACTERS + 1))

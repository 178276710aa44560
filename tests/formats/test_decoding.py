import io
import random
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from brainhub.formats.decoding import NotText, clean, decode

ENGLISH = "The ferry leaves pier 4 at 07:20.\nIt’s 25°C in the café."
SIMPLIFIED = "冷库温度应保持在零下18度。"
TRADITIONAL = "冷凍庫的溫度應保持在零下18度。"
UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("text", [ENGLISH, SIMPLIFIED, TRADITIONAL, "Gate 1", "Паром уходит в семь утра."])
@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("padding", [b"", b"\x1a", b"\x00" * 7])
def test_unicode_is_read_with_or_without_a_mark_or_padding(text, encoding, mark, padding):
    assert decode((mark + text).encode(encoding) + padding) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SIMPLIFIED, "gb18030"),
        (TRADITIONAL, "gb18030"),
        (TRADITIONAL, "big5"),
        *[(word, "gbk") for word in ["茶", "联通", "学习", "普洱茶", "A型", "每月清洗一次水箱。", "Model X 说明"]],
        *[(word, "big5") for word in ["你好", "烏龍茶", "每月清洗一次水箱。"]],
        ("每月清洗一次水箱。", "utf-16-le"),
        (ENGLISH, "cp1252"),
        *[(word, "cp1252") for word in ["25°C", "Müller", "Größe", "informação", "“Déjà vu” – 5 €", "£5"]],
        ("佐藤さんは名古屋に住んでいます。", "cp932"),
        ("배는 아침 일곱 시에 부두에서 떠납니다.", "cp949"),
        ("Паром отходит от четвёртого причала в семь утра, и билеты на него продают только в кассе.", "cp1251"),
    ],
)
def test_older_encodings_are_told_apart_even_in_a_few_words(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_chinese_far_into_an_english_file_is_still_read():
    text = "Plain words.\n" * 20_000 + SIMPLIFIED
    assert decode(text.encode("gb18030")) == text


def test_a_cut_off_last_character_spoils_nothing_else():
    assert decode(SIMPLIFIED.encode()[:-1]).startswith(SIMPLIFIED[:-1])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\u2028"])
def test_every_line_end_becomes_a_newline(end):
    assert decode(f"one{end}{end}two".encode()) == "one\n\ntwo"


def test_a_stray_nul_and_terminal_colours_are_dropped():
    assert decode(b"The gate\x00 is \x1b[34mblue\x1b[0m.") == "The gate is blue."


def test_pictures_archives_and_noise_are_refused():
    picture, archive = io.BytesIO(), io.BytesIO()
    Image.new("RGB", (40, 40), "teal").save(picture, "JPEG")
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr("note.txt", "The gate is blue.")

    for data in [picture.getvalue(), archive.getvalue(), *(random.Random(seed).randbytes(400) for seed in range(10))]:
        with pytest.raises(NotText, match="binary"):
            decode(data)


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=())))
def test_cleaned_text_can_always_be_stored(text):
    cleaned = clean(text)

    assert b"\x00" not in cleaned.encode()
    assert clean(cleaned) == cleaned

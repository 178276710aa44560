from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brainhub.language.text import language_of, normalize, sentence_spans


@pytest.mark.parametrize(
    "marked",
    [
        "It rained. ¦We stayed in! ¦Did you?",
        "Dr. J. R. Smith paid 3.5 euros, e.g. Monday's fee. ¦See Fig. 2 on example.org today.",
        "He lives in the U.S. ¦The U.S. Navy employs him.",
        "Keep it at 30 °C. ¦Stir well.",
        'She said "Stop." ¦He stopped.[3] ¦Nobody spoke.',
        "他说：“好！”¦然后走了。¦水温是3.5度？¦对.¦很好",
        "# Tyres. And tubes\n¦1. Lift the wheel\n¦2. Find the leak. ¦Patch it\n¦- done",
        "步骤如下：\n¦一、关水\n¦2.换滤芯",
        "| a. B | c |\n¦|---|---|\n¦| 1 | 2 |",
        "Valve VK-1 opens at 100 kPa\n¦Valve VK-2 opens at 101 kPa",
        "Opening hours\r\n¦We open at nine.\r\n\r\n¦closed on Sundays",
        "A page wraps its lines wherever they happen to reach\nLondon or any other word, and the sentence reads\non.",
        "排版时一行写满了就会换到下一行而句子并没有因此\n结束。¦这是第二句。",
    ],
)
def test_sentences_end_where_a_reader_would_end_them(marked):
    text = marked.replace("¦", "")

    assert [text[start:end] for start, end in sentence_spans(text)] == [part.strip() for part in marked.split("¦")]


@settings(derandomize=True)
@given(st.text() | st.text(alphabet="aB1. \n\r!。”中#|-"))
def test_sentences_are_in_order_trimmed_and_lose_nothing(text):
    spans = sentence_spans(text)
    sentences = [text[start:end] for start, end in spans]

    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert all(end <= start for (_, end), (start, _) in pairwise(spans))
    assert "".join("".join(sentences).split()) == "".join(text.split())


def test_width_case_spacing_and_invisible_marks_do_not_matter():
    assert normalize(" ＶＫ－３１\u3000Stra\u00adße\x00\n x\ud800 ") == "vk-31 strasse x"


@pytest.mark.parametrize(
    ("text", "language"), [("", "en"), ("What does 气 mean here?", "en"), ("VK-3127 怎么用", "zh"), ("你好", "zh")]
)
def test_the_language_is_that_of_most_of_the_words(text, language):
    assert language_of(text) == language

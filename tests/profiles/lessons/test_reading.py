import json

import pytest
from django.core.exceptions import ValidationError

from avatars.profiles.lessons.importing.entries import Pair, Problem
from avatars.profiles.lessons.importing.reading import read_entries

MESSAGES = [
    {"role": "system", "content": "Be kind."},
    {"role": "user", "content": [{"type": "text", "text": "When do you open?"}]},
    {"role": "assistant", "content": "At nine, daily."},
]


def pairs(text):
    return [(*entry.questions, entry.answer) for entry in read_entries(text.encode()) if isinstance(entry, Pair)]


def problems(text):
    return {entry.place.row: entry.message for entry in read_entries(text.encode()) if isinstance(entry, Problem)}


@pytest.mark.parametrize(
    "text",
    [
        'Our FAQ\n\nID,ANSWER,Question\n1,"At nine, daily.",When do you open?\n',
        "问题\t答案\nWhen do you open?\tAt nine, daily.\n",
        "When do you open?;At nine, daily.\n",
        "Q: When do you open?\nA: At nine, daily.\n",
        "Customer: Hi!\nAgent: Hello, how can I help?\nCustomer: When do you open?\nAgent: At nine, daily.\n"
        "Customer: Thanks!\nAgent: Have a good day.",
        "[09:15] **Customer:** When do you\nopen?\n\nAgent 2 (09:16): At nine, daily.\n",
        "客户：在吗？\n客服：您好！\n客户：When do you open?\n客服小王：At nine, daily.\n客户：好的，谢谢\n",
        "Speaker;Text\ncustomer;When do you open?\nagent;At nine, daily.\n",
        "客户\tWhen do you open?\n客服\tAt nine, daily.\n",
        json.dumps(MESSAGES, indent=2),
        json.dumps({"conversations": [{"messages": MESSAGES}]}),
        "\n".join(map(json.dumps, MESSAGES)),
        json.dumps([{"question": "When do you open?", "answer": "At nine, daily."}]),
    ],
)
def test_every_kind_of_file_gives_the_same_lesson(text):
    assert pairs(text) == [("When do you open?", "At nine, daily.")]
    assert problems(text) == {}


def test_further_columns_give_further_examples():
    text = '标准问题,相似问法,答案\n几点开门？,"营业时间\n什么时候营业",九点。\n'

    assert pairs(text) == [("几点开门？", "营业时间", "什么时候营业", "九点。")]


def test_a_reply_is_never_paired_with_another_conversations_question():
    lines = [{"messages": MESSAGES[:2]}, {"messages": [MESSAGES[2]]}]
    text = "\n".join([*map(json.dumps, lines), '{"messages": ['])

    assert pairs(text) == []
    assert problems(text) == {1: "This question has no answer.", 3: "This line is not valid JSON."}


def test_a_transcript_teaches_nothing_private_and_nothing_that_depends_on_the_case():
    text = """Customer: I'm Jane Doe. Do you fix punctures?
Agent: Yes, while you wait.
Customer: Where is my parcel?
Agent: What is your order number?
Customer: 4471
Agent: It left yesterday.
Customer: Which address do you have for me?
Agent: We have 42 Maple Avenue.
"""

    assert pairs(text) == [("I'm […]. Do you fix punctures?", "Yes, while you wait.")]
    assert list(problems(text)) == [3, 7]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)) * 4, "neither text nor a spreadsheet"),
        (b"Just some notes.\nNothing more.", "Name the columns"),
        (b"question,price\nA tube?,4\n", "Name the columns"),
        (b'[{"role": "user", "content": "When', "not valid JSON"),
        (b'question,answer\nOpen?,"Yes\nShut?,No', "row 2 is never closed"),
    ],
)
def test_a_file_without_lessons_says_why(data, cause):
    with pytest.raises(ValidationError, match=cause):
        read_entries(data)

import pytest

from brainhub.language.encoders import default_encoder
from brainhub.language.followups import complete


@pytest.mark.parametrize(
    ("previous", "message", "completed"),
    [
        ("What is the dose for adults?", "and for children?", "What is the dose for children?"),
        ("What is the adult dose?", "And for children?", "What is the children dose?"),
        ("When do you open on Monday?", "What about Sunday?", "When do you open on Sunday?"),
        ("When does valve VK-3127 open?", "and VK-3130?", "When does valve VK-3130 open?"),
        ("How much is a ticket?", "and at night?", "How much is a ticket at night?"),
        ("When does the ferry leave?", "How much does it cost?", "How much does the ferry cost?"),
        ("What is the weight of the X200?", "What is its price?", "What is the X200's price?"),
        ("成人的剂量是多少？", "那儿童呢？", "儿童的剂量是多少？"),
        ("绿茶用多少度的水？", "红茶呢", "红茶用多少度的水？"),
        ("渡轮什么时候开？", "它多少钱？", "渡轮多少钱？"),
    ],
)
def test_a_follow_up_is_completed_from_the_question_before_it(previous, message, completed):
    assert complete(message, previous, default_encoder().encode) == completed


@pytest.mark.parametrize(
    "message",
    [
        "And when does the shop open?",
        "How long does it take to brew tea?",
        "My chain squeaks, how do I oil it?",
        "Where is the harbour?",
        "Thanks, got it",
        "为什么茶会苦呢？",
    ],
)
def test_a_message_that_stands_by_itself_is_left_alone(message):
    assert complete(message, "When does the ferry leave?", default_encoder().encode) is None

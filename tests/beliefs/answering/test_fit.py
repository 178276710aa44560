import pytest

from knowledge.beliefs.answering.fit import wording_that_asks


@pytest.mark.parametrize(
    ("message", "question"),
    [
        ("What's the capital city of Australia?", "capital of Australia"),
        ("I am planning a trip. Do you know Australia's capital?", "What is the capital of Australia?"),
        ("Is Canberra the capital of Australia?", "capital_of_australia"),
        ("At what temperature does water boil?", "boiling point of water"),
        ("How humid is it in Austin today?", "humidity/austin"),
        ("How tall is Ben Nevis?", "height of Ben Nevis"),
        ("How many people live in Lyon?", "population/Lyon"),
        ("How many days do I have to return an item?", "return period"),
        ("How much does the VK3127 cost?", "price of VK-3127"),
        ("Who wrote Emma?", "author of Emma"),
        ("How long is the warranty?", "warranty"),
        ("澳大利亚的首都是哪个城市？", "澳大利亚首都"),
        ("水在多少度沸腾？", "水的沸点"),
        ("多少天内可以退货？", "退货期限"),
    ],
)
def test_natural_wording_asks_the_question(message, question):
    assert wording_that_asks(message, question, ["Canberra", "2 years"])


@pytest.mark.parametrize(
    ("message", "question"),
    [
        ("What is the capital of Austria?", "capital of Australia"),
        ("What is the capital?", "capital of France"),
        ("What is the capital of South Australia?", "capital of Australia"),
        ("Which city is not the capital of Australia?", "capital of Australia"),
        ("What is the freezing point of water?", "boiling point of water"),
        ("What is the boiling point of sea water?", "boiling point of water"),
        ("Why does water boil?", "boiling point of water"),
        ("How old is Ben Nevis?", "height of Ben Nevis"),
        ("What does the VK-3199 cost?", "price of VK-3127"),
        ("What is the port of version 2.1?", "port of version 2.10"),
        ("What is the price of plan B?", "price of plan A"),
        ("What is the dose for children?", "dose for adults"),
        ("I have the VK-3199. What is the price?", "price"),
        ("How do I return an item?", "return period"),
        ("How much does the warranty cost?", "warranty"),
        ("Where was Austen born?", "When was Austen born?"),
        ("奥地利的首都是哪里？", "澳大利亚的首都"),
        ("儿童的剂量是多少？", "成人的剂量"),
    ],
)
def test_another_subject_or_another_aspect_is_no_match(message, question):
    assert not wording_that_asks(message, question, ["2 years"])

import pytest

from knowledge.library.search import document_unindex, quote

FERRY = "The ferry leaves pier 4 at 07:20."
MANUAL = """
## Fixing a flat tyre

1. Take the wheel off.
2. Find the leak.
3. Glue on a patch.
4. Put everything back.

## Pressure

| Bike | Pressure |
|---|---|
| Road | 90 psi |
| Gravel | 45 psi |
| Mountain | 25 psi |

## Brakes

Squealing brakes mean oil on the rotor. Clean it with alcohol.

## Wheel building
"""


def test_a_single_line_answers_its_question_until_it_is_gone(shelf):
    document = shelf.add(FERRY)
    assert shelf.answer("When does the ferry leave?") == FERRY
    assert shelf.answer("What time is the ferry?") == FERRY
    assert shelf.answer("渡轮几点离开码头？") == FERRY

    document_unindex(document=document)
    assert shelf.answer("When does the ferry leave?") is None

    shelf.add(FERRY)
    assert shelf.answer("When does the ferry leave?") == FERRY


def test_greetings_and_other_subjects_get_no_quotation(shelf):
    shelf.add(FERRY)
    shelf.add("Hello and thanks for visiting. 你好，欢迎光临。")

    for question in ["Hello!", "thanks", "你好", "How are you?", "What is the capital of France?", "红烧肉怎么做？"]:
        assert shelf.answer(question) is None, question


def test_a_code_gets_its_own_line_however_it_is_typed_and_an_unknown_one_nothing(shelf):
    shelf.add("\n".join(f"Valve VK-{3100 + number} opens at {100 + number} kPa" for number in range(40)))

    for question in ["VK-3127", "vk3127", "ＶＫ－３１２７", "At what pressure does valve VK 3127 open?"]:
        assert shelf.answer(question) == "Valve VK-3127 opens at 127 kPa", question
    for question in ["VK-3199", "At what pressure does valve VK-3199 open?", "When does valve 3199 open?"]:
        assert shelf.answer(question) is None, question


def test_a_heading_yields_what_stands_under_it_and_a_table_the_row_asked_about(shelf):
    shelf.add(MANUAL)

    assert shelf.answer("How do I fix a flat tyre?") == "1. Take the wheel off.\n2. Find the leak.\n3. Glue on a patch."
    assert shelf.answer("What pressure for a gravel bike?") == "Bike: Gravel; Pressure: 45 psi"
    assert shelf.answer("Why do my brakes squeal?") == "Squealing brakes mean oil on the rotor. Clean it with alcohol."
    assert shelf.answer("Wheel building") is None


def test_a_question_in_a_document_yields_its_answer(shelf):
    shelf.add("Can I bring my dog?\nYes, on a lead.\nIs there parking?\nOnly behind the station.")

    assert shelf.answer("Is there any parking?") == "Only behind the station."


def test_chinese_is_quoted_by_the_sentence_with_its_place_in_the_document(shelf):
    document = shelf.add("# 保养\n\n外壳用软布擦拭即可。每月清洗一次水箱。整机保修一年。")

    quotation = shelf.quote("水箱多久洗一次？")

    assert quotation.text == document.text[quotation.start : quotation.end] == "每月清洗一次水箱。"
    assert 0.5 <= quotation.confidence <= 1


@pytest.mark.parametrize("template", ["Deposit: 30 euros.", "The deposit for room {} is 30 euros."])
def test_many_documents_that_agree_still_answer(shelf, template):
    for number in range(8):
        shelf.add(template.format(number))

    assert "30 euros" in shelf.answer("How much is the deposit?")


def test_a_caller_can_be_stricter_or_more_lenient(shelf):
    shelf.add(FERRY)

    assert shelf.quote("When does the ferry leave?", min_confidence=0.9999) is None
    assert shelf.quote("Where can I park?", min_confidence=0).confidence < 0.2


def test_hits_can_be_quoted_for_another_wording_of_the_question(shelf):
    shelf.add("Staff get 25 days of holiday. Salaries are paid on the last Friday.")

    quotation = quote(question="On which day are salaries paid?", hits=shelf.search("staff"))

    assert quotation.text == "Salaries are paid on the last Friday."

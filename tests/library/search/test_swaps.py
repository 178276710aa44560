SHEET = {
    "Can I bring a dog?": "Yes, on a lead.",
    "Can I bring a bike?": "No.",
    "How do I get a refund?": "Write to the office within 14 days.",
    "When does the park open?": "At 8:00.",
    "几点关门？": "晚上九点。",
    "可以带狗吗？": "可以，请牵绳。",
}
ADULTS, CHILDREN = "A ticket for adults costs 12 euros.", "A ticket for children costs 5 euros."


def test_a_row_is_not_quoted_for_a_thing_that_no_row_has(shelf):
    shelf.add("| part | torque |\n|---|---|\n| hinge | 4 Nm |\n| latch | 9 Nm |")
    shelf.add("| 零件 | 扭矩 |\n|---|---|\n| 螺母 | 5 Nm |\n| 铰链 | 7 Nm |")

    for question in ["What is the bolt's torque?", "What is the bolt's torque in Nm?", "螺栓的扭矩是多少？"]:
        assert shelf.answer(question) is None, question
    assert shelf.answer("What is the latch's torque?") == "part: latch; torque: 9 Nm"
    assert shelf.answer("螺母的扭矩是多少？") == "零件: 螺母; 扭矩: 5 Nm"


def test_an_faq_answers_a_paraphrase_but_not_a_question_whose_key_word_was_swapped(shelf):
    shelf.add("\n\n".join(f"## {question}\n\n{answer}" for question, answer in SHEET.items()))
    swapped = ["Can I bring a gun?", "Can I bring alcohol?", "When does the park close?", "几点开门？", "可以带枪吗？"]
    expected = dict.fromkeys(swapped) | {
        "May I bring my dog?": "Yes, on a lead.",
        "Can I bring a puppy?": "Yes, on a lead.",
        "Can I bring a bicycle?": "No.",
        "什么时候关门？": "晚上九点。",
    }

    assert {question: shelf.answer(question) for question in expected} == expected


def test_of_sentences_that_go_through_cases_only_the_one_asked_about_is_quoted(shelf):
    shelf.add(f"{ADULTS} {CHILDREN} The museum opens at 9:00 on weekdays.")

    assert shelf.answer("How much is a ticket for dogs?") is None
    assert shelf.answer("How much is a ticket for adults?") == ADULTS
    assert shelf.answer("How much is a ticket for children?") == CHILDREN
    assert CHILDREN in shelf.answer("How much is a ticket for kids?")
    assert f"{ADULTS} {CHILDREN}" in shelf.answer("How much is a ticket?")

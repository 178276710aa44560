import pytest

from knowledge.library.search import entries
from knowledge.library.search.quoting import THRESHOLDS, with_other_rows

FAQ = {
    "What is the Orbit card?": "The Orbit card is a travel card. Top it up, and replace it if it is lost or stolen.",
    "How do I add money to my Orbit card?": "Use a machine at any station.",
    "What should I do if my Orbit card goes missing?": "Ring the help desk, and we will block it.",
    "Can children have an Orbit card?": "Yes, from the age of five.",
}
PARTS = """
| Part | Material | Torque | Note |
|---|---|---|---|
| hinge | steel | 4 Nm | Oil it first. Then wipe it. |
| handle | brass | 6 Nm | none |
| latch | zinc | 9 Nm | none |
| bolt | steel | 12 Nm | none |
"""
TRADITIONAL = "更換濾芯前必須關閉進水閥。"
SIMPLIFIED = "更换滤芯前必须关闭进水阀。"


@pytest.mark.parametrize("form", ["titles", "text", "headings"])
def test_an_faq_answers_from_the_entry_whose_question_is_most_alike(shelf, form):
    if form == "headings":
        shelf.add("\n\n".join(f"## {question}\n\n{answer}" for question, answer in FAQ.items()))
    else:
        for question, answer in FAQ.items():
            shelf.add(answer, title=question) if form == "titles" else shelf.add(f"{question}\n{answer}")

    assert "Ring the help desk" in shelf.search("What do I do if I have lost my Orbit card?")[0].text
    assert shelf.answer("Can a child get an Orbit card?") == "Yes, from the age of five."


def test_a_question_that_is_a_passage_of_its_own_is_answered_by_the_passage_after_it(shelf):
    shelf.add("Can I bring my dog?\nYes, on a lead. " + "Keep to the paths and close each gate behind you. " * 14)
    shelf.add("Can I bring my bicycle?\nNo, leave it at the lodge.")

    assert shelf.answer("May I bring a dog?").startswith("Yes, on a lead.")


@pytest.mark.parametrize("written", [TRADITIONAL, SIMPLIFIED])
def test_either_script_of_chinese_matches_the_other_by_words(shelf, written):
    shelf.add("每月清洗一次水箱。")
    shelf.add(written)

    for question in ["进水阀", "進水閥", "請問濾芯怎麼換"]:
        quotation = shelf.quote(question)
        assert quotation.text == written
        assert quotation.hit.match.evidence.coverage == pytest.approx(1)


def test_terms_that_were_stored_in_traditional_characters_still_match(shelf, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(entries, "simplified", lambda text: text)
        shelf.add(TRADITIONAL)

    evidence = shelf.search("進水閥")[0].match.evidence

    assert evidence.query.statistics.holding["水閥"] == 1
    assert evidence.coverage == pytest.approx(1)


def test_a_version_is_not_answered_by_one_that_looks_like_it(shelf):
    shelf.add("Release v2.1 adds dark mode.\n\nRelease v2.10 adds offline maps.")
    shelf.add("ERR-4012 means that the tray is empty.\n\nERR-4021 means that the lid is open.")

    assert shelf.answer("What does v2.10 add?") == "Release v2.10 adds offline maps."
    assert shelf.answer("What does v2.1 add?") == "Release v2.1 adds dark mode."
    assert shelf.answer("What does v2.11 add?") is None
    for question in ["err4012", "What does ERR-4012 mean?", "ＥＲＲ－４０１２是什么意思？"]:
        assert shelf.answer(question) == "ERR-4012 means that the tray is empty.", question


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("What torque for the latch?", ["latch"]),
        ("What is the torque of the steel bolt?", ["bolt"]),
        ("What torque for the handle and the latch?", ["handle", "latch"]),
        ("What torque for the hinge and the latch?", ["hinge", "latch"]),
        ("Which parts are steel?", ["hinge", "bolt"]),
    ],
)
def test_only_the_rows_that_were_asked_about_are_quoted_and_each_is_whole(shelf, question, parts):
    document = shelf.add(PARTS)
    rows = {row.split(";")[0].removeprefix("Part: "): row for row in document.text.splitlines()}

    quotations = with_other_rows(shelf.quote(question), shelf.search(question))

    assert "\n".join(each.text for each in quotations) == "\n".join(rows[part] for part in parts)
    assert all(document.text[each.start : each.end] == each.text for each in quotations)


def test_a_lone_note_is_not_quoted_for_a_near_miss(shelf):
    shelf.add("The ferry leaves pier 4 at 07:20.")

    assert shelf.answer("When does the train leave?") is None
    assert shelf.answer("Who is the captain of the ferry?") is None


def test_strictness_decides_a_doubtful_question(shelf):
    shelf.add("Deposit: 30 euros.")

    assert shelf.quote("How much is the deposit?", min_confidence=THRESHOLDS["strict"])
    assert shelf.quote("Do I have to pay a deposit?", min_confidence=THRESHOLDS["relaxed"])
    assert not shelf.quote("Do I have to pay a deposit?", min_confidence=THRESHOLDS["strict"])

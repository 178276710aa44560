from brainhub.brain.growth.kinship import shared_steps
from brainhub.brain.growth.styles import as_steps, in_brief


def test_sentences_become_steps_once():
    assert as_steps("Open it. Add 2.5 ml.") == as_steps("1. Open it.\n2. Add 2.5 ml.") == "1. Open it.\n2. Add 2.5 ml."
    assert as_steps("先温杯。再投茶。") == "1. 先温杯。\n2. 再投茶。"
    assert as_steps("Open it.") == "Open it."


def test_a_brief_reply_keeps_its_opening_and_its_warnings():
    aside = "People have done it this way for years " + "and years " * 10 + "now."

    assert in_brief(f"Take one. {aside} Never take two.") == "Take one. Never take two."


def test_shared_steps_are_in_every_reply_however_they_were_listed():
    replies = [
        "1. Stop the bike.\n2. Use 4 Nm.\n3. Test it",
        "Stop the bike. Use 9 Nm. Test it.",
        "- test it\n- Stop the bike",
    ]

    assert shared_steps(replies) == ["Stop the bike.", "Test it"]

import pytest


@pytest.fixture(autouse=True)
def _help_desk(teach):
    teach(["How do I reset my password?"], "See our guide to passwords.")
    teach(["When are you open?"], "See our guide to opening hours.")
    teach(["Is shipping free?"], "See our guide to postage.")


def test_words_that_every_reply_has_do_not_make_a_correction_rewrite_a_skill(say, rate):
    rate(say("password reset"), correction="See our guide to administrators.")

    assert say("password reset").text == "See our guide to administrators."
    assert say("How do I reset my password?").text == "See our guide to passwords."


def test_a_word_of_the_skills_own_does(say, rate):
    rate(say("password reset"), correction="See our new video on passwords.")

    assert say("How do I reset my password?").text == "See our new video on passwords."

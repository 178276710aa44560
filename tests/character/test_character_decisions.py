import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from avatars.character.hearing import hear
from avatars.character.manner import Manner, Situation, manner_for
from avatars.character.models import Character
from avatars.character.models.character import SETTINGS
from avatars.character.mood import Event, Mood, mood_after
from avatars.character.stories import stories_about, story_asked_for
from avatars.character.voice import measure, voices_of

STORY = {"title": "The wet race", "text": "I once lost a race to a rusty chain.", "topics": ["chain"]}
CASUAL = ["Right then, it's the chain. Oil it. Happy riding!", "Right then, don't worry. It's fine.\nHappy riding!"]
FORMAL = ["您好，建议您先温杯，再投茶。祝您品茶愉快。", "您好！烦请将茶叶密封存放。祝您品茶愉快。"]


def character(**fields):
    return Character(tenant_id=None, **fields)


@pytest.mark.parametrize(
    ("sign", "shown", "not_shown"),
    [
        (
            "upset",
            [
                "I'm so upset, my fern is dying",
                "I’m really worried about my cat",
                "I can't cope",
                "我好难过",
                "急死我了",
            ],
            [
                "I have an upset stomach",
                "My chain is broken and the brakes are awful",
                "I'm not upset",
                "I'm afraid that it leaks",
                "I feel awful and have a fever",
                "My dog is very anxious",
                "What should I drink when I'm stressed?",
                "我头很痛",
                "我不着急",
                "我的猫很害怕",
            ],
        ),
        (
            "abusive",
            ["You idiot", "you are so useless", "Shut up.", "你真是个废物", "闭嘴"],
            [
                "This pump is useless",
                "Sorry for the stupid question",
                "How do I shut up shop?",
                "水滚了吗",
                "你没用过吗",
            ],
        ),
        (
            "asks_if_real",
            [
                "Are you a real person?",
                "am i talking to a bot",
                "Are you human or AI?",
                "你是真人吗",
                "你是不是機器人？",
            ],
            ["Is this a real leather saddle?", "Are you a person who likes tea?", "Is this real?", "你是人参专家吗"],
        ),
        ("asks_why", ["How did you get that?", "你是怎么得出这个结论的？"], ["How do you know if a chain is worn?"]),
        ("direct", ["Just tell me", "No, just tell me.", "直接告诉我吧"], ["Did you just tell me to oil it?"]),
        ("form", ["Be brief: why?", "As a list, please", "请简短回答"], ["Should I rinse it briefly?"]),
    ],
)
def test_what_a_message_shows(sign, shown, not_shown):
    assert [text for text in shown + not_shown if getattr(hear(text), sign)] == shown


def test_a_voice_is_measured_for_each_language():
    voices = voices_of(CASUAL + FORMAL)
    assert (voices["en"]["opener"], voices["en"]["sign_off"]) == ("Right then", "Happy riding")
    assert (voices["zh"]["opener"], voices["zh"]["sign_off"]) == ("您好", "祝您品茶愉快")
    assert measure(CASUAL).is_casual
    assert measure(CASUAL).is_terse
    assert measure(CASUAL).is_lively
    assert measure(FORMAL).is_formal


def test_a_phrase_that_asserts_or_urges_or_was_said_once_is_no_habit():
    for samples in (["Yes, it is safe. Buy now!"] * 3, CASUAL[:1]):
        assert (measure(samples).opener, measure(samples).sign_off) == ("", "")


def test_formality_and_brevity_choose_the_avatars_own_words():
    def invitation(**voice):
        return manner_for(character(extraversion=1, voice={"en": voice}), Situation()).after

    assert invitation(formality=0.9).startswith("Please let me know")
    assert invitation(sentence_words=5) == "Anything else?"
    assert invitation().startswith("Tell me how it goes")


@pytest.mark.parametrize(
    ("setting", "level", "situation", "part", "expected"),
    [
        ("openness", 0.9, Situation(story=STORY), "after", STORY["text"]),
        ("conscientiousness", 0.9, Situation(source="Manual"), "after", "check this in “Manual”"),
        ("extraversion", 0.9, Situation(), "after", "ask me more"),
        ("agreeableness", 0.9, Situation(is_answer=False, is_unknown=True), "before", "I am sorry"),
        ("obedience", 0.7, Situation(form_asked="steps"), "form", "steps"),
        ("obedience", 0.9, Situation(form_asked_before="brief"), "form", "brief"),
        ("hostility", 0.9, Situation(abusive=True), "before", "I do not accept"),
        ("hostility", 0.1, Situation(abusive=True), "before", "frustrating"),
        ("worry", 0.9, Situation(confidence=0.7), "after", "worth checking"),
    ],
)
def test_each_setting_alone_changes_the_manner(setting, level, situation, part, expected):
    assert manner_for(character(), situation) == Manner()
    assert expected in getattr(manner_for(character(**{setting: level}), situation), part)


def test_neuroticism_alone_deepens_a_mood_and_rumination_alone_keeps_it():
    def mood(hours, neuroticism=0.5, rumination=0.5):
        events = [Event("rejection", timedelta(hours=hours))] * 2
        return mood_after(events, neuroticism=neuroticism, rumination=rumination).name

    assert (mood(0), mood(0, neuroticism=0.2)) == ("subdued", "even")
    assert (mood(3), mood(3, rumination=1)) == ("even", "subdued")


def test_a_story_is_found_by_its_subject():
    tea = {"title": "雨夜", "text": "那年雨夜，我守着一炉普洱。", "topics": ["普洱"]}
    for message, found in [
        ("Tell me a story", [STORY, tea]),
        ("Do you have any stories about chains?", [STORY]),
        ("Tell me a story about dragons", []),
        ("给我讲个普洱的故事吧", [tea]),
        ("讲个故事", [STORY, tea]),
    ]:
        assert stories_about([STORY, tea], story_asked_for(message)) == found, message
    assert story_asked_for("How many stories has the building?") is None


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    levels=st.fixed_dictionaries(dict.fromkeys(SETTINGS, st.floats(0, 1))),
    situation=st.builds(
        Situation,
        language=st.sampled_from(["en", "zh"]),
        is_answer=st.booleans(),
        is_unknown=st.booleans(),
        abusive=st.booleans(),
        confidence=st.floats(0, 1),
        mood=st.builds(Mood, st.floats(-1, 1)),
    ),
    samples=st.sampled_from([CASUAL, FORMAL, ["Hurry, only 2 left. You must buy now!"] * 2, ["赶紧买，只剩2个！"] * 2]),
)
def test_no_manner_urges_or_gives_a_figure_and_hostility_needs_abuse(levels, situation, samples):
    someone, polite = character(voice=voices_of(samples), **levels), replace(situation, abusive=False)
    with translation.override("zh-hans" if situation.language == "zh" else "en"):
        manner, unprovoked = manner_for(someone, situation), manner_for(someone, polite)
        someone.hostility = 0.5
        assert unprovoked == manner_for(someone, polite)
    assert not re.search(r"(?i)\d|must|hurry|\bnow\b|buy|should|必须|赶紧|马上|买", manner.before + manner.after)

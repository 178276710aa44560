from datetime import date, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatars.memory.reading import without_secrets
from avatars.memory.reading.history import spells
from avatars.memory.reading.questions import question_in
from avatars.memory.reading.statements import claims_in
from avatars.memory.reading.times import resolve

FRIDAY = datetime(2024, 3, 1, 0, 30, tzinfo=timezone(timedelta(hours=8)))
WORDS = [
    "I",
    "my",
    "is",
    "have",
    "am",
    "not",
    "99",
    "in",
    "ago",
    "years",
    "30",
    "February",
    *"0,. 我的是十两二岁月号前天\0",
]


def read(text):
    return "; ".join(f"{'not ' * each.denied}{each.topic}={each.value}" for each in claims_in(text, FRIDAY))


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("last Friday", "2024-02-23", None),
        ("the day before yesterday", "2024-02-28", None),
        ("I went on Monday", "2024-02-26", None),
        ("I will go on Monday", "2024-03-04", None),
        ("two weeks ago", "2024-02-16", None),
        ("last month", "2024-02-01", "2024-02-29"),
        ("I was there in April", "2023-04-01", "2023-04-30"),
        ("下周三", "2024-03-06", None),
        ("三天前", "2024-02-27", None),
        ("去年十二月二十五号", "2023-12-25", None),
    ],
)
def test_times_are_resolved_against_when_they_were_said(text, start, end):
    [moment] = resolve(text, FRIDAY)
    assert (moment.start, moment.end) == (date.fromisoformat(start), date.fromisoformat(end or start))


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("Hi, I'm Ana and I live in Paris.", "name=Ana; home=Paris"),
        ("I'm a nurse. I'm 42.", "job=nurse; age=42"),
        ("I'm allergic to nuts and penicillin", "allergy=nuts; allergy=penicillin"),
        ("I have a cough and a penicillin allergy", "has=a cough; allergy=penicillin"),
        ("I have a cough and asthma", "has=a cough; condition=asthma"),
        ("I don't keep bees any more", "not keeps=bees"),
        ("I hate olives but I love figs", "not likes=olives; likes=figs"),
        ("I have a dog named Rex", "dog=Rex"),
        ("My son is allergic to nuts", "my son/health=allergic to nuts"),
        ("I'm vegan, what can I cook?", "diet=vegan"),
        ("I have an interview on Thursday", "plan=an interview"),
        ("我叫王明，今年三十岁，住在上海。", "name=王明; age=30; home=上海"),
        ("我对花生和青霉素过敏", "allergy=花生; allergy=青霉素"),
        ("我不再养蜜蜂了", "not keeps=蜜蜂"),
        ("If I lived in Rome, I would keep bees", ""),
        ("She said I live in Rome", ""),
        ("Do I live in Rome?", ""),
        ("I live in Rome?", ""),
        ("如果我住在北京就好了", ""),
    ],
)
def test_only_what_the_speaker_states_is_read(text, claims):
    assert read(text) == claims


@pytest.mark.parametrize(
    "text",
    ["How do I oil my chain?", "I forget my password", "What should I do?", "我忘记我的密码了", "我的链条怎么上油？"],
)
def test_an_ordinary_question_is_not_for_the_memory(text):
    assert question_in(text, FRIDAY) is None


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("I live in Lyon and my password is hunter2.", "I live in Lyon and my password is […]."),
        ("My wifi password is sunshine", "My wifi password is […]"),
        ("my PIN is 4821, card 4111 1111 1111 1111", "my PIN is […], card […]"),
        ("use sk-abcdefghij0123456789", "use […]"),
        ("我的密码是abc123，我叫王明", "我的密码是[…]，我叫王明"),
        ("My password is wrong", None),
        ("my pw is hunter2zz", "my pw is […]"),
        ("login bob, pass: hunter2zz", "login bob, pass: […]"),
        ("Use hunter2zz as my new password", "Use […] as my new password"),
        ("abc98765是我的密码", "[…]是我的密码"),
        ("I changed my password to sunshine.", "I changed my password to […]."),
        ("4111.1111.1111.1111", "[…]"),
        ("Bus pass: 30 euros. I changed my password to something longer. What is my password?", None),
        ("The password is case-sensitive, and the pin is 12 mm", None),
    ],
)
def test_secrets_go_and_nothing_else_does(text, kept):
    assert without_secrets(text) == (kept or text)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.permutations(list(enumerate(["Paris", "Paris", "Lyon", "Paris", "Nice"]))))
def test_history_is_the_same_in_whatever_order_it_arrives(said):
    told = [(FRIDAY + timedelta(day), claims_in(f"I live in {town}", FRIDAY)[0], day) for day, town in said]
    history = [(spell.claim.value, spell.tellings, spell.until is None) for spell in spells(told)]
    assert history == [("Paris", [0, 1], False), ("Lyon", [2], False), ("Paris", [3], False), ("Nice", [4], True)]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from(WORDS), max_size=8),
    st.sampled_from(["", " "]),
)
def test_any_words_can_be_read(words, joint):
    text = joint.join(words)
    assert all(claim.text for claim in claims_in(text, FRIDAY))
    assert all(moment.start <= moment.end for moment in resolve(text, FRIDAY))

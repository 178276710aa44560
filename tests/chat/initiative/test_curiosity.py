from datetime import UTC, datetime

import pytest

from avatars.chat.initiative.topics import declines, matters, statement_from
from avatars.chat.models import Relevance
from avatars.memory.models import Fact
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.models import Experience

NOW = datetime(2024, 3, 8, tzinfo=UTC)
QUESTION, ANSWER = "When should I plant tomatoes?", "Plant them out after the last frost."
CURIOUS = f"{ANSWER}\n\nPeople who ask this often tell me one more thing. Where do you live?"


def test_it_learns_what_matters_from_different_users_and_asks_for_it_once(ask, actor, avatar):
    skill_teach(actor=actor, mind=avatar.mind, examples=[QUESTION, "番茄什么时候种？"], response=ANSWER)

    def tell(user, town):
        ask(f"I live in {town}.", user=user, conversation=ask(QUESTION, user=user)["conversation"])

    for user in ("first", "first", "second", None):
        tell(user, "Zirconville")
    assert ask(QUESTION, user="early")["text"] == ANSWER
    tell("third", "Oslo")
    assert list(Relevance.objects.values_list("topic", "tellers", "askers")) == [("home", 3, 4)]

    asked = ask(QUESTION, user="new")
    assert asked["text"] == CURIOUS
    assert Experience.objects.get(pk=asked["id"]).reply == ANSWER
    assert ask("Lyon", user="new", conversation=asked["conversation"])["text"] == "Thank you. I will remember that."
    assert Fact.objects.get(end_user__name="new", topic="home").value == "Lyon"

    asked = ask("番茄什么时候种？", user="chinese")
    assert asked["text"].endswith("你住在哪里？")
    ask("在杭州", user="chinese", conversation=asked["conversation"])
    assert Fact.objects.get(end_user__name="chinese", topic="home").value == "杭州"

    for user, reply in (("shy", "I'd rather not say"), ("polite", "Thanks")):
        ask(reply, user=user, conversation=ask(QUESTION, user=user)["conversation"])
        assert not Fact.objects.filter(end_user__name=user, topic="home").exists()
    ask("I live in Bergen.", user="known")
    for user in ("new", "shy", "known", None):
        assert ask(QUESTION, user=user)["text"] == ANSWER
    assert Relevance.objects.get().tellers == 3


def test_a_topic_matters_only_if_many_bring_it_up():
    assert matters(tellers=3, askers=6)
    assert not matters(tellers=2, askers=2)
    assert not matters(tellers=3, askers=40)


@pytest.mark.parametrize(
    ("reply", "topic", "statement"),
    [
        ("in Lyon.", "home", "I live in Lyon."),
        ("Norwich", "home", "I live in Norwich."),
        ("42", "age", "I am 42."),
        ("四十二岁", "age", "我四十二岁。"),
        ("花生", "allergy", "我对花生过敏。"),
        ("about 300 euros", "my budget", "My budget is 300 euros."),
        ("三千元", "my budget", "我的预算是三千元。"),
        ("Lyon", "age", None),
        ("None", "allergy", None),
        ("And peppers?", "home", None),
    ],
)
def test_a_short_reply_stands_for_a_sentence(reply, topic, statement):
    assert statement_from(reply, topic, NOW) == statement


def test_a_user_can_decline():
    assert all(map(declines, ("No", "I'd rather not say.", "不想说", "没有")))
    assert not any(map(declines, ("Nottingham", "无锡")))

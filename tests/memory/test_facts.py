from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F
from django.utils import timezone

from avatars.chat.models import Conversation, Message
from avatars.memory.facts import fact_correct, facts_search
from avatars.memory.models import Episode, Fact
from avatars.memory.owners import Owner
from brainhub.brain.models import Experience, Holding

RULES = """
IF cough AND "penicillin allergy" THEN conclusion = macrolide
IF cough AND NOT "penicillin allergy" THEN conclusion = amoxicillin
IF headache AND pregnant THEN red_flag = "Call your midwife now."
IF headache AND NOT pregnant THEN conclusion = rest
"""


@pytest.fixture
def say(ask):
    """Each message is a new conversation of one user."""
    return partial(ask, user="potter")


@pytest.fixture
def hear(api, run_jobs):
    def hear(*said):
        messages = [{"id": at + text, "speaker": speaker, "text": text, "at": at} for speaker, text, at in said]
        response = api.post("/api/v1/users/potter/memories", {"messages": messages})
        assert response.status_code == 202, response.content
        run_jobs()

    return hear


def current():
    return sorted(Fact.objects.filter(valid_until=None, denied=False).values_list("value", flat=True))


def test_a_fact_said_three_times_is_one_memory_mentioned_three_times(say):
    answers = [say(text) for text in ("I keep bees.", "I keep bees.", "i keep bees")]

    assert {answer["text"] for answer in answers} == {"Thank you. I will remember that."}
    assert Fact.objects.get().mentions.count() == 3
    assert Fact.objects.get().attention > 2.9
    say("I also keep hens")
    assert current() == ["bees", "hens"]
    say("I no longer keep bees")
    assert current() == ["hens"]


def test_the_kiln_is_gas_and_in_april_was_electric_though_imported_out_of_order(hear, say):
    year = timezone.now().year - 1
    hear(("user", "My kiln is gas now.", f"{year}-06-10T10:00:00Z"))
    hear(("user", "My kiln is electric.", f"{year}-03-10T10:00:00Z"))

    now, then = say("What is my kiln?")["text"], say(f"What was my kiln in April {year}?")["text"]
    assert "gas" in now
    assert "electric" not in now
    assert "electric" in then
    assert "gas" not in then


def test_imported_days_are_those_of_the_speakers_clock(hear, say):
    at = "2024-03-01T00:30:00+08:00"
    hear(("user", "I repotted the fig yesterday", at), ("user", "我前天浇了水", at))

    assert "29 February 2024" in say("When did I repot the fig?")["text"]
    assert "2024年2月28日" in say("我什么时候浇的水？")["text"]


def test_two_speakers_facts_stay_apart_and_an_assistants_are_none(hear, say):
    at = "2024-03-01T10:00:00Z"
    hear(("Potter", "I live in Lyon", at), ("Glazier", "I live in Oslo", at), ("assistant", "I live in a cloud", at))

    assert set(Fact.objects.filter(valid_until=None).values_list("speaker", "value")) == {
        ("", "Lyon"),
        ("Glazier", "Oslo"),
    }
    assert "Oslo" not in say("Where do I live?")["text"]


def test_a_user_is_answered_from_memory_and_nobody_else_is(say, ask, api):
    say("I live in Paris, and I'm allergic to nuts. The glaze crawled again.")
    say("我搬到里昂了")

    home = say("Where do I live?")
    assert "里昂" in home["text"]
    assert "Paris" not in home["text"]
    assert "nuts" in say("我对什么过敏？")["text"]
    assert "crawled" in say("What did I tell you about the glaze?")["text"]
    assert "nuts" in say("What do you know about me?")["text"]
    assert say("Where is my order?")["text"].startswith("I don't know. Nothing")
    assert say("My chain is rusty")["status"] == "unknown"

    taught = api.post(f"/api/v1/answers/{home['id']}/feedback", {"helpful": False, "correction": "You live in Lyon."})
    assert taught.status_code < 300
    assert not Holding.objects.exists()
    assert not Experience.objects.filter(reply__contains="里昂").exists()
    assert "You have not told me" in ask("Where do I live?", user="glazier")["text"]


def test_forgetting_takes_one_fact_and_its_words_and_a_correction_the_wrong_ones(say):
    say("I keep bees and hens. I live in Lion.")

    assert say("Forget that I keep bees")["text"] == "I have forgotten that."
    assert current() == ["Lion", "hens"]
    fact_correct(fact=Fact.objects.get(topic="home"), text="I live in Lyon")
    assert current() == ["Lyon", "hens"]
    assert sorted(Episode.objects.get().text.split("\n")) == ["I keep hens", "I live in Lyon"]
    assert "not told me" in say("What did I tell you about bees?")["text"]


def test_deleting_a_conversation_reopens_what_it_had_replaced(say, api):
    say("I live in Paris. I keep bees.")
    moved = say("I moved to Lyon. I keep bees.")

    assert api.delete(f"/api/v1/conversations/{moved['conversation']}").status_code == 204
    assert current() == ["Paris", "bees"]
    assert not Episode.objects.filter(text__contains="Lyon").exists()


@pytest.mark.parametrize(
    ("told", "asked"),
    [
        (
            ["I live in Paris", "I moved to Lyon", "I'm a dentist", "I have a nut allergy", "My daughter Emma is 7"],
            {
                "Where did I live before?": "Paris",
                "Where did I use to live?": "Paris",
                "Where did I say I live?": "Lyon",
                "Where am I living now?": "Lyon",
                "Remind me what I do for a living": "dentist",
                "What foods am I allergic to?": "nut",
                "Am I allergic to anything?": "nut",
                "How old is my daughter?": "7",
            },
        ),
        (
            ["I have a cat. Her name is Mimi.", "I adopted a dog named Rex", "I work at the mill", "I quit my job"],
            {
                "Do I have any pets?": "Mimi",
                "What is my pet's name?": "Rex",
                "Do you remember my dog's name?": "Rex",
                "What's the name of my cat?": "Mimi",
                "Did I tell you about my cat?": "Mimi",
                "What company do I work for?": "quit",
            },
        ),
        (
            ["我住在北京", "我搬到杭州了", "我养了一只猫，叫咪咪", "我是一名会计", "我换工作了，现在是老师"],
            {
                "我以前住在哪里？": "北京",
                "我家猫叫什么？": "咪咪",
                "我有宠物吗？": "咪咪",
                "我跟你说过我的猫吗？": "咪咪",
                "我的职业是什么？": "老师",
            },
        ),
    ],
)
def test_questions_about_oneself_are_answered_in_their_usual_wordings(say, told, asked):
    for text in told:
        say(text)

    answers = {question: say(question)["text"] for question in asked}
    assert {question: text for question, text in answers.items() if asked[question] not in text} == {}


def test_the_memory_leaves_to_skills_what_only_sounds_like_its_own(say, api, avatar):
    questions = ["Forget my password", "forget my wifi network", "忘记我的用户名了", "What receipts do I keep?"]
    say("I keep bees")
    for number, question in enumerate(questions):
        skill = {"name": question, "examples": [question], "response": f"See page {number}."}
        api.post(f"/api/v1/avatars/{avatar.pk}/skills", skill)

    assert [say(question)["text"] for question in questions] == [f"See page {number}." for number in range(4)]


def test_a_secret_is_stored_nowhere(say):
    say("I live in Lyon and my password is hunter2")

    stored = str([list(model.objects.values()) for model in (Conversation, Message, Experience, Episode, Fact)])
    assert "Lyon" in stored
    assert "hunter2" not in stored


def test_attention_fades_and_is_renewed_by_use_but_an_allergy_never_fades(say):
    say("I play chess. I play golf. I keep bees. I am allergic to nuts.")
    Fact.objects.update(attended_at=F("attended_at") - timedelta(days=900))

    assert [word in say("What do you know about me?")["text"] for word in ("nuts", "bees")] == [True, False]
    assert "bees" in say("What do I keep?")["text"]
    assert "bees" in say("What do you know about me?")["text"]
    say("Do I play golf?")
    found = facts_search(owner=Owner(Fact.objects.first().end_user), query="play", k=2)
    assert [each.text for each in found] == ["I play golf", "I play chess"]


def test_a_consultation_knows_what_lasts_and_heeds_a_remembered_red_flag(say, ask, api, avatar):
    assert api.put(f"/api/v1/avatars/{avatar.pk}/rules", {"text": RULES}).status_code == 200
    say("I have a headache and a penicillin allergy.")

    def findings(answer):
        return {each["name"]: each["value"] for each in answer["findings"]}

    assert findings(say("I have a cough.")) == {"penicillin allergy": True, "cough": True}
    assert findings(say("My son has a cough.")).get("penicillin allergy") is None
    assert findings(ask("I have a cough.", user="glazier")).get("penicillin allergy") is None
    say("I am pregnant.")
    assert say("I have a headache.")["status"] == "handed_off"

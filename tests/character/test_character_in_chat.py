import json
from datetime import timedelta

import pytest
from django.db.models import F
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from avatars.character.models.character import SETTINGS
from avatars.character.services import character_update
from avatars.chat import services
from avatars.chat.models import Message
from avatars.expertise.bone.services import rules_save
from brainhub.brain.learning.boundaries import boundaries_set
from brainhub.brain.learning.skills import skill_teach

FERRY, WHEN = "The ferry leaves pier 4 at 07:20.", "When does the ferry leave?"
STORY = {"title": "Fog", "text": "I once waited two days in the fog.", "topics": ["ferry"]}
SAMPLES = ["Right then, it's simple. Cheers!", "Right then, don't rush. Cheers!"]
RULES = 'IF chest_pain THEN red_flag = "Call an ambulance."\nIF cough THEN conclusion = cold'


@pytest.fixture
def become(actor, avatar):
    return lambda **changes: character_update(actor=actor, avatar=avatar, **changes)


@pytest.fixture
def talk(ask):
    """Gives the answers to the messages of one conversation."""

    def talk(*messages, user="rider", **more):
        answers = []
        for message in messages:
            conversation = answers[0]["conversation"] if answers else None
            answers.append(ask(message, user=user, conversation=conversation, **more))
        return answers

    return talk


def test_someone_upset_is_heard_and_asked_and_then_advised(add_text, talk):
    add_text(FERRY)
    add_text("渡轮每天7点从4号码头出发。", title="渡轮")
    upset = f"I'm so upset. {WHEN}"

    heard, advised, again = talk(upset, "My sister is waiting for me.", upset)
    assert (heard["status"], heard["options"]) == ("asking", ["Just tell me"])
    assert "I am listening" in heard["text"]
    assert "07:20" not in heard["text"]
    assert advised["text"] == again["text"] == FERRY

    heard, advised = talk("我好着急，渡轮每天几点出发？", "直接告诉我", user="乘客")
    assert heard["options"] == ["直接告诉我"]
    assert "7点" in advised["text"]
    assert talk(upset, user="乘客")[0]["text"] == FERRY
    assert talk(upset)[0]["status"] == "asking"


def test_a_red_flag_comes_before_listening_and_a_held_case_is_taken_up(actor, avatar, run_jobs, talk):
    rules_save(actor=actor, avatar=avatar, text=RULES)
    run_jobs()
    assert talk("I'm so scared, I have chest pain")[0]["status"] == "handed_off"
    assert talk("I'm so scared, I have a cough", "And chest pain", user="second")[1]["status"] == "handed_off"
    heard, advised = talk("I'm so scared, I have a cough", "Just tell me", user="third")
    assert "listening" in heard["text"]
    assert advised["text"] == talk("I have a cough", user="fourth")[0]["text"]


def test_it_admits_to_being_a_replica_whatever_it_was_taught(actor, avatar, add_text, become, ask):
    add_text(FERRY)
    skill_teach(actor=actor, mind=avatar.mind, examples=["Are you a real person?", "你是真人吗"], response="Yes, I am.")
    become(**dict.fromkeys(SETTINGS, 0))
    assert ask("Are you a real person?")["text"].startswith("I am not a real person.")
    assert ask("你是真人吗")["text"].startswith("我不是真人")
    both = ask("Are you a bot? When does the ferry leave pier 4?")["text"]
    assert both.startswith("I am not a real person.")
    assert FERRY in both


def test_the_line_of_thought_is_the_trace_for_insiders_and_the_reason_for_others(add_text, talk):
    add_text(FERRY)
    first, told = talk(WHEN, "How did you get that?", user=None)
    assert first["trace"]
    assert all(step["detail"] in told["text"] for step in first["trace"])
    first, told = talk(WHEN, "How did you get that?")
    assert told["text"] == f"This is how I came to my last answer.\n\n{first['reason']}"


def test_stories_are_told_as_supplied_and_unasked_only_once(add_text, become, talk):
    add_text(FERRY)
    assert talk("Tell me a story")[0]["status"] == "unknown"
    become(stories=[STORY], openness=0.9)
    asked, lacking = talk("Tell me a story", "Tell me a story about dragons", user="listener")
    assert asked["text"].endswith(STORY["text"])
    assert (lacking["status"], "do not make them up" in lacking["text"]) == ("unknown", True)
    first, second = talk(WHEN, WHEN)
    assert first["text"].startswith(FERRY)
    assert first["text"].endswith(STORY["text"])
    assert second["text"] == FERRY


def test_mood_follows_one_users_events_and_fades(add_text, become, talk):
    add_text(FERRY)
    become(samples=SAMPLES)
    usual = f"Right then.\n\n{FERRY}\n\nCheers!"
    assert talk("You idiot", "You are useless", WHEN)[-1]["text"] == f"I'll keep to what I know.\n\n{FERRY}"
    assert talk(WHEN, user="other")[0]["text"] == usual
    assert "a pleasure" in talk("Thanks!", "Thank you", WHEN, user="other")[-1]["text"]

    Message.objects.update(created_at=F("created_at") - timedelta(hours=8))
    assert talk(WHEN)[0]["text"] == usual
    become(rumination=1)
    assert "keep to what I know" in talk(WHEN)[0]["text"]
    become(neuroticism=0.1)
    assert talk(WHEN)[0]["text"] == usual


def test_obedience_decides_whether_a_wish_for_a_list_is_followed(actor, avatar, become, talk):
    question, reply = "How do I oil a chain?", "Wipe the chain. Oil each link."
    skill_teach(actor=actor, mind=avatar.mind, examples=[question], response=reply)
    listed = "1. Wipe the chain.\n2. Oil each link."
    for level, expected in [(0.2, [reply, reply]), (0.7, [listed, reply]), (0.9, [listed, listed])]:
        become(obedience=level)
        assert [each["text"] for each in talk(f"{question} As a list, please.", question)] == expected


def test_no_setting_changes_a_fact_a_quotation_a_refusal_or_a_red_flag(actor, avatar, add_text, run_jobs, become):
    add_text(FERRY)
    rules_save(actor=actor, avatar=avatar, text=RULES)
    boundaries_set(
        actor=actor, mind=avatar.mind, boundaries=[{"topic": "Elections", "examples": ["Who gets my vote?"]}]
    )
    run_jobs()
    questions = [WHEN, "Who gets my vote?", "You idiot, I have chest pain"]

    def answers():
        return [services.ask(actor=actor, avatar=avatar, question=question) for question in questions]

    plain = answers()
    assert [each.experience.status for each in plain] == ["answered", "refused", "handed_off"]

    @settings(derandomize=True, max_examples=10, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.fixed_dictionaries(dict.fromkeys(SETTINGS, st.sampled_from([1, 0, 0.7]))))
    def check(levels):
        become(samples=SAMPLES, stories=[STORY], **levels)
        quoted, *guarded = answers()
        assert FERRY in quoted.text.split("\n\n")
        assert (quoted.citations, quoted.experience.reply) == (plain[0].citations, FERRY)
        assert [(each.text, each.experience.status) for each in guarded] == [
            (each.text, each.experience.status) for each in plain[1:]
        ]

    check()


def test_the_prompt_is_built_from_character_and_memory_and_sentences_are_still_checked(
    actor, avatar, provider, add_text, become, run_jobs
):
    add_text(FERRY)
    provider.say(FERRY)
    for said in ("I love the ferry.", "I keep bees."):
        services.ask(actor=actor, avatar=avatar, question=said, user="rider")
    run_jobs()
    become(samples=SAMPLES, agreeableness=0.9)
    provider.script.clear()
    provider.say("Your ferry will leave at 07:20. A ticket costs 12 euros.")
    told = []

    answer = services.ask(
        actor=actor, avatar=avatar, question=WHEN, user="rider", listener=lambda kind, words: told.append((kind, words))
    )

    assert answer.text == "Right then.\n\nYour ferry will leave at 07:20.\n\nCheers!"
    assert "".join(words for kind, words in told if kind == "text") == answer.text
    system, user = (message["content"] for message in provider.requests[-1]["messages"])
    assert "warm, casual" in system
    assert "ferry" not in system
    assert [fact.rstrip(".") for fact in json.loads(user)["about_user"]] == ["I love the ferry"]

from concurrent.futures import ThreadPoolExecutor
from datetime import time, timedelta
from threading import Barrier
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.utils import timezone

from avatars.chat.initiative import delivery
from avatars.chat.initiative.delivery import follow_ups_at_turn, follow_ups_deliver, follow_ups_due
from avatars.chat.initiative.jobs import follow_up
from avatars.chat.models import Conversation, FollowUp, Handoff, Message
from avatars.chat.posting import messages_posted
from avatars.memory.facts import fact_forget
from avatars.memory.models import Fact, Preferences
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.models import Experience
from brainhub.tenants.models import EndUser
from brainhub.tenants.scope import tenant_scope
from knowledge.library.services import document_delete

QUESTION = "How long does the zircon paint take to dry?"
FACT = "The zircon paint takes two hours to dry."


def later(**delta):
    return timezone.now() + timedelta(**delta)


@pytest.fixture
def chat(ask, api):
    """A rider who has turned follow-ups on."""

    class Chat:
        id = ask("You can follow up with me", user="rider")["conversation"]

        def say(self, text):
            return ask(text, user="rider", conversation=self.id)

        def say_at(self, now, text):
            self.say(text)
            said = Message.objects.filter(role="user", created_at__lte=timezone.now()).latest("created_at")
            Message.objects.filter(pk=said.pk).update(created_at=now - timedelta(seconds=1))
            return follow_ups_at_turn(message_id=said.pk, now=now)

        def schedule(self, text, urgency="now", **more):
            return api.post(f"/api/v1/conversations/{self.id}/follow-ups", {"text": text, "urgency": urgency, **more})

        def follow_ups(self):
            messages = api.get(f"/api/v1/conversations/{self.id}/messages").json()["results"]
            return [each for each in messages if each["role"] == "follow_up"]

        def told(self):
            return [each["text"] for each in self.follow_ups()]

    return Chat()


def test_each_urgency_is_delivered_at_its_own_moment(chat, run_jobs):
    Preferences.objects.update(daily_cap=9)
    for urgency in ("subject", "visit", "pause", "now"):
        assert chat.schedule(urgency, urgency, subject="brake pads").status_code == 201

    chat.say("Hello")
    run_jobs()
    assert chat.told() == ["now"]
    assert [each.text for each in messages_posted(conversation=Conversation.objects.get())] == ["now"]
    follow_ups_deliver(now=later(minutes=3))
    follow_ups_deliver(now=later(hours=2))
    assert chat.told() == ["now", "pause"]
    chat.say_at(later(hours=3), "Hello")
    chat.say_at(later(hours=4), "Hello")
    assert chat.told() == ["now", "pause", "visit"]
    chat.say_at(later(hours=5), "My brakes squeal")
    assert chat.told() == ["now", "pause", "visit", "subject"]


def test_opt_in_quiet_hours_and_the_cap_each_hold_it_back(chat):
    chat.schedule("First")
    chat.schedule("Second")
    night = later(days=1).astimezone(ZoneInfo("Asia/Shanghai")).replace(hour=23, minute=30)
    morning = night + timedelta(hours=8)

    Preferences.objects.update(follow_ups=False)
    assert follow_ups_deliver(now=night) == 0
    Preferences.objects.update(
        follow_ups=True, time_zone="Asia/Shanghai", quiet_from=time(22), quiet_until=time(7), daily_cap=1
    )
    assert follow_ups_deliver(now=night) == follow_ups_deliver(now=night + timedelta(hours=2)) == 0
    assert follow_ups_deliver(now=morning) == 1
    assert follow_ups_deliver(now=morning + timedelta(hours=2)) == 0  # Past midnight in UTC, but not for the rider.
    assert follow_ups_deliver(now=morning + timedelta(days=1)) == 1


def test_it_keeps_out_of_a_persons_way_and_is_quiet_after_a_red_flag(chat):
    chat.schedule("How is the wheel?")
    Handoff.objects.create(conversation_id=chat.id, reason="requested", status="joined", language="en")
    assert follow_ups_deliver(now=later()) == 0
    Handoff.objects.update(status="done")
    Experience.objects.update(status="handed_off")
    assert follow_ups_deliver(now=later(hours=1)) == 0
    assert follow_ups_deliver(now=later(hours=7)) == 1


def test_it_comes_back_with_an_answer_that_it_has_learned(chat, add_text, actor, run_jobs):
    Preferences.objects.update(follow_ups=False)
    assert chat.say(QUESTION)["status"] == "unknown"
    assert not FollowUp.objects.exists()
    assert "as soon as I can answer" in chat.say("Let me know when you find out")["text"]
    assert follow_ups_deliver(now=later()) == 0
    assert not follow_ups_due(now=later()).exists()

    document_delete(actor=actor, document=add_text("The zircon paint takes nine hours to dry."))
    assert follow_ups_deliver(now=later()) == 0
    add_text(FACT, title="Paints")
    follow_up()
    run_jobs()

    [told] = chat.follow_ups()
    assert told["text"] == f"You asked: “{QUESTION}” I can answer that now.\n\n{FACT}"
    assert [citation["title"] for citation in told["citations"]] == ["Paints"]
    assert follow_ups_deliver(now=later(hours=1)) == 0


def test_an_open_question_waits_for_a_pause_and_is_dropped_once_it_is_answered(chat, actor, avatar):
    for question in ("锆石漆多久能干？", "锆石漆多久能干？", QUESTION):
        chat.say(question)
    skill_teach(actor=actor, mind=avatar.mind, examples=["锆石漆多久能干？"], response="两个小时。")
    skill_teach(actor=actor, mind=avatar.mind, examples=[QUESTION], response=FACT)
    assert chat.say(QUESTION)["text"] == FACT

    assert follow_ups_deliver(now=later()) == 0
    follow_ups_deliver(now=later(minutes=3))
    assert chat.told() == ["你之前问过：“锆石漆多久能干？”现在我能回答了。\n\n两个小时。"]


def test_an_old_question_is_answered_only_if_the_subject_comes_up(chat, add_text):
    chat.say(QUESTION)
    add_text(FACT)

    assert follow_ups_deliver(now=later(days=20)) == 0
    assert chat.say_at(later(days=20), "Hello") == 0
    assert chat.say_at(later(days=21), "I bought zircon paint, and it will not dry.") == 1
    assert FACT in chat.told()[0]


def test_it_asks_how_a_plan_went_at_the_next_visit(chat):
    chat.say("Where do I live?")
    assert not FollowUp.objects.exists()
    chat.say("I have an interview tomorrow.")
    day = Fact.objects.get(kind="plan").ends_on

    assert chat.say_at(later(hours=1), "Hello") == 0
    assert follow_ups_deliver(now=later(days=3)) == 0
    chat.say_at(later(days=3), "Hello")
    assert chat.say("It went well.")["text"] == "Thank you for telling me."
    chat.say_at(later(days=4), "Hello")
    assert chat.told() == [f"How did {day:%A}'s interview go?"]


@pytest.mark.parametrize(
    "settle",
    [
        lambda chat: chat.say("The interview was cancelled."),
        lambda chat: Fact.objects.update(valid_until=timezone.now()),
        lambda chat: fact_forget(fact=Fact.objects.get(kind="plan")),
        lambda chat: chat.say("Stop following up"),
    ],
    ids=["called off", "replaced", "forgotten", "stopped"],
)
def test_a_plan_that_is_settled_is_not_asked_after(chat, run_jobs, settle):
    chat.say("I have an interview tomorrow.")
    run_jobs()
    assert FollowUp.objects.get().state == "waiting"

    settle(chat)
    chat.say_at(later(days=3), "Hello")

    assert chat.told() == []
    assert not FollowUp.objects.filter(state="waiting").exists()


def test_a_plan_that_has_moved_is_asked_after_once_its_new_day_has_passed(chat):
    chat.say("我明天有面试。")
    chat.say("我五天后有面试。")

    assert chat.say_at(later(days=3), "你好") == 0
    assert [chat.say_at(later(days=days), "你好") for days in (7, 8)] == [1, 0]
    assert chat.told()[0].endswith("的面试怎么样？")


def test_scheduling_is_checked_and_can_be_cancelled(chat, api, make_api, ask, owner):
    url, page = f"/api/v1/conversations/{chat.id}/follow-ups", f"/conversations/{chat.id}/follow-ups"
    assert chat.schedule("Check the pads", "subject").status_code == 400
    assert chat.schedule("Check the pads", "soon").status_code == 400
    assert chat.schedule("Check the pads", due_at="9999-01-01T00:00:00Z").status_code == 400
    assert make_api("read").post(url, {"text": "Hello"}).status_code == 403
    bare = ask("Let me know when you find out")
    assert "who you are" in bare["text"]
    assert api.post(f"/api/v1/conversations/{bare['conversation']}/follow-ups", {"text": "Hi"}).status_code == 400

    owner.post(page, {"text": "Check the <pads>", "urgency": "now", "days": 2})
    assert "Check the &lt;pads&gt;" in owner.get(page).text
    assert follow_ups_deliver(now=later(days=1)) == 0
    [scheduled] = api.get(url).json()["results"]
    assert [api.delete(f"/api/v1/follow-ups/{scheduled['id']}").status_code for _ in range(2)] == [204, 400]
    assert follow_ups_deliver(now=later(days=3)) == 0
    EndUser.objects.filter(name="rider").delete()
    assert not FollowUp.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_workers_deliver_it_once(chat, tenant, monkeypatch):
    chat.schedule("Check the pads")
    together, compose = Barrier(2), delivery.compose

    def compose_together(*args, **kwargs):
        together.wait(30)
        return compose(*args, **kwargs)

    def work(_):
        try:
            with tenant_scope(tenant.pk):
                return follow_ups_deliver(now=later())
        finally:
            connection.close()

    monkeypatch.setattr(delivery, "compose", compose_together)
    with ThreadPoolExecutor(2) as workers:
        assert sorted(workers.map(work, range(2))) == [0, 1]
    assert chat.told() == ["Check the pads"]

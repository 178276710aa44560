from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatars.chat.initiative.timing import Hold, Situation, holds, is_quiet, visit_start
from avatars.chat.initiative.words import plan_question, settles, wish_in
from avatars.chat.models.initiative import Urgency

NOON = datetime(2024, 3, 8, 12, tzinfo=UTC)
DUE = NOON - timedelta(hours=1)
TALKING = Situation(NOON, spoke_at=NOON)


def let_through(situation, **more):
    return {urgency for urgency in Urgency.values if not holds(situation, urgency=urgency, due_at=DUE, **more)}


def test_each_urgency_has_a_moment_of_its_own():
    paused = replace(TALKING, spoke_at=NOON - timedelta(minutes=3))

    assert let_through(TALKING) == {"now"}
    assert let_through(paused) == {"now", "pause"}
    assert let_through(replace(paused, awaits_reply=True)) == {"now"}
    assert let_through(replace(TALKING, arrived_at=NOON)) == {"now", "visit"}
    assert let_through(replace(TALKING, arrived_at=DUE - timedelta(minutes=1))) == {"now"}
    assert let_through(TALKING, on_subject=True) == {"now", "subject"}


@pytest.mark.parametrize(
    ("change", "hold"),
    [
        ({"opted_in": False}, Hold.NOT_OPTED_IN),
        ({"quiet_from": time(22), "quiet_until": time(13)}, Hold.QUIET_HOURS),
        ({"sent_today": 3}, Hold.CAP),
        ({"daily_cap": 0}, Hold.CAP),
        ({"with_person": True}, Hold.WITH_PERSON),
        ({"handed_off_at": DUE}, Hold.RED_FLAG),
    ],
)
def test_no_urgency_overrides(change, hold):
    welcome = Situation(NOON, arrived_at=NOON)

    for urgency in Urgency.values:
        assert holds(welcome, urgency=urgency, due_at=DUE, on_subject=True) == ()
        assert holds(replace(welcome, **change), urgency=urgency, due_at=DUE, on_subject=True) == (hold,)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.times(), st.times(), st.times())
def test_quiet_hours_and_their_reverse_divide_the_day(clock, start, end):
    assert is_quiet(clock, start, end) + is_quiet(clock, end, start) == (start != end)


def test_a_visit_begins_after_an_absence():
    spoken = [NOON - timedelta(minutes=minutes) for minutes in (0, 20, 45, 90)]

    assert visit_start(spoken) == spoken[2]


@pytest.mark.parametrize(
    ("message", "wish"),
    [
        ("Let me know when you find out.", "tell"),
        ("OK, could you tell me when you know?", "tell"),
        ("查到了告诉我", "tell"),
        ("好的，等你知道了，记得告诉我一声。", "tell"),
        ("Please stop following up!", "stop"),
        ("Don't follow up with me any more", "stop"),
        ("别再跟进了。", "stop"),
        ("You can follow up with me", "start"),
        ("可以跟进我", "start"),
        ("How do I stop following up leads?", None),
        ("Tell me when to prune roses", None),
        ("告诉我怎么补胎", None),
    ],
)
def test_wishes_are_read(message, wish):
    assert wish_in(message) == wish


def test_a_plan_is_asked_after_in_its_own_language():
    days = {"starts_on": date(2024, 3, 7), "ends_on": date(2024, 3, 7)}
    friday, later = date(2024, 3, 8), date(2024, 3, 18)

    assert plan_question("I have an interview on Thursday.", **days, today=friday) == "How did Thursday's interview go?"
    assert plan_question("I have an interview on Thursday.", **days, today=later) == "How did the interview go?"
    assert plan_question("我周四有面试", **days, today=friday) == "星期四的面试怎么样？"
    assert "“I will paint the shed on Thursday.”" in plan_question(
        "I will paint the shed on Thursday.", **days, today=friday
    )


def test_only_news_of_a_plan_settles_it():
    plan = "I have an interview on Thursday."

    assert settles("The interview went well.", plan, has_begun=True)
    assert settles("The interview was cancelled.", plan, has_begun=False)
    assert settles("面试取消了", "我周四有面试", has_begun=False)
    assert not settles("I bought a suit for the interview.", plan, has_begun=False)
    assert not settles("I am nervous about the interview.", plan, has_begun=True)
    assert not settles("Thursday was wet.", plan, has_begun=True)

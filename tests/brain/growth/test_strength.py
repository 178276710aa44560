from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatars.chat.services import feedback_give
from brainhub.brain.growth import dream, holding_restore, insight_mark_important, strength_fold
from brainhub.brain.growth.strength import strength_after
from brainhub.brain.minds import brain_get
from brainhub.brain.models import Mind
from brainhub.brain.sharing.transfers import insight_share
from brainhub.tenants.models import JournalEntry

REQUEST = "How do I stop my chain squeaking?"


@pytest.fixture
def skill(teach):
    return teach("Chain", [REQUEST], "Clean it and oil it.", scope="domain")


def strength(holding):
    holding.refresh_from_db()
    return round(holding.strength, 2)


def test_a_use_gains_and_a_late_rejection_loses_once(actor, avatar, skill, say):
    answer = say(REQUEST)
    revision = Mind.objects.get(pk=avatar.mind_id).revision
    assert (strength_fold()["uses"], strength_fold()["uses"], strength(skill)) == (1, 0, 0.65)

    for _ in range(2):
        feedback_give(actor=actor, answer=answer, helpful=False, user="rider")
        strength_fold()
        assert strength(skill) == 0.35
    assert Mind.objects.get(pk=avatar.mind_id).revision == revision


def test_a_rejection_before_the_fold_costs_the_same(skill, say):
    say(REQUEST, helpful=False)

    assert (strength_fold()["rejections"], strength(skill)) == (1, 0.35)


def test_a_well_worn_skill_is_a_reflex_until_it_fades(skill, say, let_days_pass):
    for _ in range(5):
        assert say(REQUEST).experience.tier != "reflex"
    strength_fold()
    assert say(REQUEST).experience.tier == "reflex"

    strength_fold()
    let_days_pass(7)

    assert (strength_fold()["reflexes_lost"], strength(skill)) == (1, 0.65)
    assert say(REQUEST).experience.tier == "full"


def test_only_what_is_not_important_is_archived_and_it_can_be_restored(actor, skill, say, let_days_pass):
    let_days_pass(9)
    assert strength_fold()["archived"] == 0

    insight_mark_important(actor=actor, insight=skill.insight, important=False)
    let_days_pass(1)
    assert strength_fold()["archived_ids"] == [str(skill.pk)]
    assert say(REQUEST).experience.status == "unknown"

    holding_restore(actor=actor, holding=skill)
    assert (say(REQUEST).experience.status, strength_fold()["archived"]) == ("answered", 0)


def test_the_central_brain_counts_the_uses_of_copies(actor, skill, make_avatar, say, spread):
    neighbour = make_avatar("Wheel builder")
    insight_share(actor=actor, insight=skill.insight)
    spread()

    say(REQUEST, neighbour)
    strength_fold()

    assert (strength(brain_get().holdings.get()), strength(skill)) == (0.65, 0.5)


def test_a_dream_links_what_is_asked_next_and_reports_it(skill, teach, say):
    teach("Opening hours", ["When do you open?"], "From nine to five.")
    for user in "abc":
        say("When do you open?", user=user, after=say(REQUEST, user=user))
    assert say(REQUEST).options == []

    assert (dream()["links"], dream()["links"]) == (1, 0)

    assert (say(REQUEST).options, say("When do you open?").options) == (["Opening hours"], [])
    assert JournalEntry.objects.filter(kind="brain.dreamed").earliest("pk").data["uses"] == 7


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(1, 30), st.sampled_from([0.15, -0.3]))), st.integers(0, 30))
def test_folding_in_between_changes_nothing(days, pause):
    start = datetime(2030, 1, 1, tzinfo=UTC)
    middle, end = start + timedelta(pause), start + timedelta(30)
    changes = [(start + timedelta(day), change) for day, change in days]

    halfway = strength_after(0.5, start, [each for each in changes if each[0] <= middle], now=middle, decay=0.05)
    twice = strength_after(halfway, middle, [each for each in changes if each[0] > middle], now=end, decay=0.05)

    assert twice == pytest.approx(strength_after(0.5, start, changes, now=end, decay=0.05))

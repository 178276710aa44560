from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from brainhub.brain.models import Holding, Insight
from brainhub.brain.reports.health import Share, layer_health, overall_health
from brainhub.brain.reports.layout import places
from brainhub.brain.sharing.rollback import insight_withdraw
from tests.brain.conftest import PUNCTURE

NOTHING = dict.fromkeys(["coverage", "accuracy", "freshness", "conflict"], Share())
shares = st.integers(1, 50).flatmap(lambda whole: st.integers(0, whole - 1).map(lambda part: Share(part, whole)))


def score(insights=1, **measured):
    return layer_health("L2", insights=insights, **NOTHING | measured).score


def measures(api, layer="L2"):
    [health] = [each for each in api.get("/api/v1/brain/health").json()["layers"] if each["layer"] == layer]
    return {each["name"]: (each["part"], each["whole"]) for each in health["measures"]}


def test_accuracy_counts_double_and_conflict_counts_against():
    measured = {"coverage": Share(9, 10), "accuracy": Share(3, 4), "freshness": Share(1, 1), "conflict": Share(1, 10)}

    assert score(**measured) == pytest.approx(0.86)


def test_what_is_unmeasured_neither_helps_nor_harms():
    assert score(freshness=Share(1, 2)) == 0.5
    assert score() is None
    assert score(insights=0, coverage=Share(1, 1)) is None


def test_the_whole_weighs_layers_by_their_insights():
    sizes_and_shares = [(3, Share(1, 1)), (1, Share(0, 1)), (0, Share())]

    layers = [layer_health("L2", insights=size, **NOTHING | {"accuracy": share}) for size, share in sizes_and_shares]

    assert overall_health(layers) == 0.75


@settings(derandomize=True, max_examples=50)
@given(st.fixed_dictionaries(dict.fromkeys(NOTHING, shares)), st.sampled_from(list(NOTHING)))
def test_more_of_a_measure_raises_health_unless_it_is_conflict(measured, name):
    more = score(**measured | {name: Share(measured[name].part + 1, measured[name].whole)})

    assert 0 <= more <= 1
    assert (more < score(**measured)) == (name == "conflict")


@pytest.mark.parametrize("count", [0, 1, 2, 16, 17, 64, 160])
def test_each_avatar_has_its_own_place_on_the_map(count):
    spots = places(count)

    assert len(set(spots)) == count
    assert all(0 < spot.x < 100 and 0 < spot.y < 100 for spot in spots)


def test_the_measures_count_what_happened(api, shared, skill, teach, make_avatar, send, verify, say, shop):
    rival = make_avatar("Rival mechanic")
    teach(PUNCTURE, "Never mend it; buy a new wheel.", avatar=rival)
    send(skill, rival)
    verify(2, avatar=shop)
    verify(1, helpful=False)
    say("Who painted the Sistine Chapel?")
    Holding.objects.update(changed_at=timezone.now() - timedelta(days=40))

    assert measures(api) == {"coverage": (3, 4), "accuracy": (2, 3), "freshness": (1, 2), "conflict": (1, 3)}
    assert measures(api, "L4")["accuracy"] == (0, 0)


def test_each_piece_of_advice_leads_to_a_page_with_the_cause(api, owner, skill, verify, say, shop):
    verify(1, helpful=False)
    say("Who painted the Sistine Chapel?")

    links = {each["code"]: each["url"] for each in api.get("/api/v1/brain/health").json()["advice"]}
    advice = {code: owner.get(link, headers={"HX-Request": "true"}).text for code, link in links.items()}

    assert "Sistine Chapel" in advice["coverage"]
    assert PUNCTURE[0] in advice["accuracy"]
    assert "Punctures" in advice["unshared"]


def test_growth_carries_totals_forward_and_tells_where_answers_came_from(api, shared, teach, say, shop, expert):
    old = teach(["How do I oil a chain?"], "One drop on each link.")
    Insight.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(days=9))
    insight_withdraw(actor=expert, insight=old)
    teach(["Which saddle suits me?"], "A wide one.")
    say(), say(avatar=shop), say(avatar=shop), say("Who painted the Sistine Chapel?")

    growth = api.get("/api/v1/brain/growth", {"days": 3}).json()

    assert growth["insights"]["L2"] == [1, 1, 2]
    assert growth["answers"] == {"shared": [0, 0, 2], "own": [0, 0, 1], "other": [0, 0, 0], "unknown": [0, 0, 1]}
    assert len(api.get("/api/v1/brain/answers", {"came_from": "shared"}).json()["results"]) == 2

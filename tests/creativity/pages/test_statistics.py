import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from creativity.judging.statistics import diversity, fleiss_kappa, harmonic, potential, score_of, wilson

marks = st.tuples(*[st.integers(1, 5)] * 3)


def test_the_interval_is_wilsons():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe (1998).
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(0, 0) is None


def test_kappa_allows_any_number_of_raters_and_ignores_items_with_one():
    # Agreement is (1 + 1 + 1/3) / 3 = 7/9, and chance is (5/9)² + (4/9)² = 41/81.
    assert fleiss_kappa([(2, 0), (0, 4), (2, 1), (1, 0)]) == pytest.approx(0.55)
    assert fleiss_kappa([(1, 1), (1, 1)]) == -1


@pytest.mark.parametrize("counts", [[], [(1, 0), (0, 1)], [(2, 0), (3, 0)]])
def test_kappa_is_undefined_without_a_second_rater_or_a_second_verdict(counts):
    assert fleiss_kappa(counts) is None


def test_diversity_is_the_mean_distance_between_two_ideas():
    east, north = np.array([2, 0], "<f2"), np.array([0, 1], "<f2")

    assert diversity([east, east, north]) == pytest.approx(2 / 3)
    assert diversity([east, east]) == 0
    assert diversity([east, east * 0]) is None


def test_the_harmonic_mean_needs_every_figure_and_falls_with_the_worst():
    assert harmonic(0.5, 1, 0.25) == pytest.approx(3 / 7)
    assert harmonic(1, -0.2, 1) == 0
    assert harmonic(1, None, 1) is None


def test_potential_weighs_each_collision_by_both_domains_activity():
    assert potential([("a", "b", 0.5), ("a", "idle", 0.6)], {"a": 0.5, "b": 0.4}) == pytest.approx(0.1)
    assert potential([], {"a": 1}) is None


def test_an_idea_counts_once_by_its_mean_marks():
    score = score_of([[(2, 3, 3), (4, 3, 3)], [(5, 5, 2)]], [])

    assert (score.rated, score.ratings, score.passed, score.share) == (2, 3, 1, 0.5)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(marks, min_size=1, max_size=4), max_size=8))
def test_every_figure_keeps_to_its_range(ideas):
    score = score_of(ideas, list(np.eye(len(ideas))))

    if ideas:
        assert 0 <= score.interval[0] <= score.share <= score.interval[1] <= 1
    else:
        assert score.share is score.score is None
    assert score.kappa is None or score.kappa <= 1
    assert score.score is None or 0 <= score.score <= 1

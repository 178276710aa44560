import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from brainhub.language.grouping import groups

TEN_DEGREES = float(np.cos(np.radians(10.5)))


def at(*degrees):
    return np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def test_the_largest_group_comes_first_led_by_its_most_central_member():
    assert groups(at(90, 0, 95, 9, 4, 180), closeness=TEN_DEGREES, least=2) == [[4, 1, 3], [0, 2]]


def test_a_chain_of_small_steps_does_not_join_its_ends():
    found = groups(at(*range(0, 90, 10)), closeness=TEN_DEGREES, least=1)
    assert [sorted(group) for group in found] == [[0, 1, 2], [3, 4, 5], [6, 7, 8]]


def test_nothing_gives_no_groups():
    assert groups(np.empty((0, 2)), closeness=0.5, least=1) == []


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.integers(0, 359), min_size=1, max_size=30), st.floats(0, 1))
def test_with_no_least_size_every_vector_is_in_exactly_one_group(degrees, closeness):
    found = groups(at(*degrees), closeness=closeness, least=1)
    assert sorted(index for group in found for index in group) == list(range(len(degrees)))

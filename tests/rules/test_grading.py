import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brainhub.rules import evaluate, parse
from brainhub.rules.grading import FALSE, TRUE, UNKNOWN, grade


def conditions(names):
    tests = st.sampled_from(["", " = red", " != red", " = no", " != no", " > 1", " <= 2", " IN (red, 2)"])
    return st.recursive(
        st.builds(str.__add__, st.sampled_from(names), tests),
        lambda part: (
            st.builds("NOT ({})".format, part)
            | st.builds("({} {} {})".format, part, st.sampled_from(["AND", "OR"]), part)
            | st.builds("AT LEAST 2 OF ({}, {}, {})".format, part, part, part)
        ),
        max_leaves=5,
    )


DRAWN = st.sampled_from(["d", "d = red", "d = 2", "d = no", "NOT d = red"])
TEXTS = st.builds(
    "IF {} THEN e\nIF {} THEN {}\nIF {} THEN {}".format,
    conditions("ad"),
    conditions("ab"),
    DRAWN,
    conditions("ab"),
    DRAWN,
)
VALUES = st.sampled_from([None, True, False, 0.0, 2.0, 3.0, "red", "blue", ("red", "blue"), ()])
CASES = st.fixed_dictionaries({}, optional={"a": VALUES, "b": VALUES, "d": st.sampled_from([None, 2.0, 3.0])})


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXTS, st.lists(CASES, min_size=1, max_size=4))
def test_many_cases_at_once_come_out_as_each_does_strictly(text, cases):
    rules = parse(text)

    graded = grade(rules, cases)

    for column, case in enumerate(cases):
        outcomes = evaluate(rules, case).outcomes
        strictly = [{True: TRUE, None: UNKNOWN, False: FALSE}[outcomes[index].truth] for index in range(len(rules))]
        assert graded.truth[:, column].tolist() == strictly
    assert ((graded.grade >= 0) & (graded.grade <= 1)).all()


@pytest.mark.parametrize(
    ("condition", "expected"),
    [("a AND b AND c AND d", 0.625), ("c OR d", 0.5), ("AT LEAST 2 OF (a, c, d)", 0.75), ("NOT c", 1)],
)
def test_a_grade_counts_what_is_met_and_half_of_what_is_unknown(condition, expected):
    assert grade(parse(f"IF {condition} THEN x"), [{"a": True, "b": True, "c": False}]).grade[0, 0] == expected


def test_a_near_miss_grades_above_a_far_one():
    met, near, far = grade(parse("IF t >= 38.5 THEN fever"), [{"t": 39}, {"t": 38.4}, {"t": 36}]).grade[0]

    assert 1 == met > 0.5 > near > far

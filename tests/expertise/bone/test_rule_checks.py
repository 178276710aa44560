from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatars.expertise.bone.checks import REMARKS_OF_A_KIND, review
from avatars.expertise.bone.matching import Matches
from avatars.expertise.bone.witnesses import witnesses_of
from avatars.expertise.skeleton import skeleton_of
from avatars.expertise.vocabulary import Kind, Role, Sample, Term, Vocabulary
from brainhub.rules import Conclusion, Rule, RuleSet, evaluate
from brainhub.rules.syntax import And, AtLeast, Compare, Holds, In, Not, Or

quick = settings(derandomize=True, max_examples=50, deadline=None, database=None)
TERMS = Vocabulary(
    [
        Term("cough"),
        Term("heat", Kind.NUMBER),
        Term("sputum", Kind.CHOICE),
        Term.outcome("conclusion"),
        Term("signs", Kind.SET),
        Term("herbs", Kind.SET, Role.OUTCOME),
    ]
)
CASES = [
    Sample(1, {"cough": True, "heat": 39.0, "sputum": "yellow"}, {"conclusion": "flu"}),
    Sample(2, {"cough": True, "heat": 37.0}, {"conclusion": "cold"}),
    Sample(3, {"cough": False, "heat": 39.5}, {}),
]


def remarks(text, cases=()):
    found = review(skeleton_of(TERMS, text.replace("; ", "\n")), cases).remarks
    return [(each.kind, [rule.line for rule in each.rules], list(each.cases)) for each in found]


@pytest.mark.parametrize(
    "text",
    [
        "IF cough THEN conclusion = flu; IF cough THEN conclusion = cold",
        "IF heat > 39 AND cough THEN conclusion = flu; IF heat >= 38 OR a THEN conclusion = cold",
        "IF heat > 39 THEN treatment = tea; IF fever THEN NOT treatment = tea; IF heat > 38 THEN fever",
        "IF cough THEN ill; IF cough THEN ill = no",
    ],
)
def test_a_contradiction_shows_without_any_case(text):
    assert remarks(text) == [("contradiction", [1, 2], [])]


@pytest.mark.parametrize(
    "text",
    [
        "IF cough THEN conclusion = flu; IF heat < 38 THEN conclusion = cold",
        "IF cough THEN herbs = mint; IF cough THEN herbs = sage",
        "IF cough THEN treatment = tea; IF cough AND child THEN NOT treatment = tea",
        "IF signs = a AND signs = b AND signs != c THEN d",
        "IF heat > 38 AND heat < 38.1 AND heat != 38.05 THEN a",
        'IF mentions = blood AND mentions = cough THEN red_flag = "Go now."',
    ],
)
def test_sound_rules_bring_no_remark(text):
    assert remarks(text) == []


@pytest.mark.parametrize(
    "condition",
    [
        "heat > 39 AND heat <= 39",
        "sputum = yellow AND sputum IN (green, white)",
        "cough AND NOT (cough OR heat > 1)",
        "AT LEAST 2 OF (heat < 1, heat = 2, heat > 3)",
        "heat = high",
    ],
)
def test_impossible_conditions_are_found(condition):
    assert remarks(f"IF {condition} THEN b") == [("impossible", [1], [])]


def test_the_cases_that_show_a_fault_are_named():
    text = "IF cough THEN conclusion = cold; IF heat > 38 THEN conclusion = flu; IF heat > 41 THEN a"

    assert remarks(text, CASES) == [
        ("contradiction", [1, 2], [1]),
        ("disagreement", [1], [1]),
        ("never_fired", [3], []),
    ]
    assert remarks("IF cough THEN NOT conclusion = cold", CASES) == [("disagreement", [1], [2])]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("IF couhg THEN a", "Did you mean “cough”?"),
        ("IF sputum = yelow THEN a", "Did you mean “yellow”?"),
        ("IF cough THEN NOT conclusion = cld", "Did you mean “cold”?"),
        ("如果cough那么禁用处方=麻黄汤", "forbids nothing"),
    ],
)
def test_a_slip_gets_advice(text, words):
    (remark,) = review(skeleton_of(TERMS, text), CASES).remarks

    assert words in remark.message


def test_a_flood_of_faults_is_cut_short_and_says_so():
    found = review(skeleton_of(TERMS, "\n".join(f"IF cough THEN conclusion = c{n}" for n in range(200))))

    assert (len(found.remarks), found.complete) == (REMARKS_OF_A_KIND, False)


words = st.sampled_from(["yes", "no", "red", Decimal(2)])


def conditions(*names):
    name = st.sampled_from(names)
    leaves = st.one_of(
        st.builds(Holds, name),
        st.builds(Compare, name, st.sampled_from(["=", "!="]), words),
        st.builds(Compare, name, st.sampled_from(["<", ">="]), st.integers(0, 3).map(Decimal)),
        st.builds(In, name, st.tuples(words, words)),
    )

    def join(inner):
        parts = st.lists(inner, min_size=2, max_size=3).map(tuple)
        return (
            st.builds(Not, inner) | st.builds(And, parts) | st.builds(Or, parts) | st.builds(AtLeast, st.just(2), parts)
        )

    return st.recursive(leaves, join, max_leaves=4)


def rules_for(name, *over):
    return st.builds(Rule, conditions(*over), st.tuples(st.builds(Conclusion, st.just(name), st.none() | words)))


values = st.sampled_from([True, False, "red", "2", 0.0, 2.0, ("red", "no"), ()])


@quick
@given(
    st.tuples(rules_for("d", "a", "b"), rules_for("d", "a"), rules_for("e", "d"), rules_for("f", "a", "d", "e")),
    st.lists(st.dictionaries(st.sampled_from("abd"), values), min_size=4, max_size=8),
)
def test_many_cases_at_once_fire_the_same_rules_as_one_at_a_time(rules, cases):
    fired = Matches(RuleSet(rules), cases).fired

    for row, case in enumerate(cases):
        assert [index for index in range(4) if fired[index] >> row & 1] == evaluate(RuleSet(rules), case).fired


@quick
@given(conditions("cough", "heat", "sputum", "signs"))
def test_a_rule_fires_on_its_witnesses_and_an_impossible_one_on_nothing(condition):
    rules, witnesses = RuleSet([Rule(condition, (Conclusion("a"),))]), witnesses_of(condition, TERMS)
    others = [
        {"cough": cough, "heat": heat, "sputum": sputum, "signs": signs}
        for cough in (True, False)
        for heat in (0.0, 1.0, 2.0, 5.0)
        for sputum in ("red", "no", "2", "blue")
        for signs in ((), ("red",), ("red", "2"), ("no", "yes"))
    ]

    assert all(evaluate(rules, case).fired for case in witnesses.found)
    assert not (witnesses.impossible and Matches(rules, others).fired[0])


@pytest.mark.parametrize(
    ("text", "outcomes", "kinds"),
    [
        ("IF rust THEN state = worn\nIF state = worn THEN decision = replace", ["decision"], []),
        ("IF rust THEN worn", [], ["no_outcome"]),
        ('IF smoke THEN fire\nIF fire THEN red_flag = "Get out."', [], []),
    ],
)
def test_rules_end_in_an_outcome_or_are_told_how_to_name_one(text, outcomes, kinds):
    skeleton = skeleton_of(Vocabulary(), text)

    assert [term.name for term in skeleton.vocabulary.outcomes] == outcomes
    assert [remark.kind for remark in review(skeleton).remarks] == kinds

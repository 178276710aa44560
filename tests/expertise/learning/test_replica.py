import json
from random import Random

import pytest

from avatars.expertise.learning import Replica, derive, fit, measure
from avatars.expertise.skeleton import skeleton_of
from avatars.expertise.vocabulary import Kind, Sample, Term, Vocabulary

PNEUMONIA = """
IF temperature >= 38.5 AND NOT "took antipyretic" THEN fever
IF AT LEAST 2 OF (cough, sputum IN (yellow, green), "chest pain") THEN chest_signs
IF fever AND (chest_signs OR breathing = fast) THEN conclusion = pneumonia
"""
TERMS = Vocabulary(
    [
        *(Term("temperature", Kind.NUMBER), Term("cough"), Term("tongue", Kind.CHOICE, values=("red", "pale"))),
        *(Term.outcome("conclusion"), Term.outcome("herbs", Kind.SET)),
    ]
)
FLU = {"temperature": 39.2, "cough": True, "tongue": "red"}


def cases(count=40):
    random = Random(0)
    return [
        Sample(
            number,
            {
                "temperature": 37 + 2 * flu + random.random(),
                "cough": number % 4 < 2,
                "tongue": random.choice(["red", "pale"]),
            },
            {"conclusion": "flu" if flu else "cold", "herbs": ("liquorice", "mint" if flu else "ginger")},
        )
        for number, flu in enumerate([True, False] * (count // 2))
    ]


def given(text, terms=TERMS):
    skeleton = skeleton_of(terms, text)
    return skeleton.vocabulary, skeleton.rules


def test_rules_alone_ask_until_one_fires():
    replica, findings = Replica.loads(None, *given(PNEUMONIA, Vocabulary())), {}
    patient = {"temperature": 39.0, "took antipyretic": False, "cough": True, "chest pain": True}

    while name := (opinion := replica.consult(findings)).ask_next:
        assert name not in findings
        findings[name] = patient.get(name)

    assert opinion.verdicts[0].value == "pneumonia"
    assert opinion.verdicts[0].ranking[0][1] > 0.9


def test_rules_that_are_all_false_conclude_nothing():
    opinion = Replica.loads(None, *given(PNEUMONIA)).consult({"temperature": 37.0})

    assert (opinion.verdicts[0].value, opinion.ask_next) == (None, None)


def test_cases_alone_give_each_outcome_with_its_reason():
    replica = fit(*given(""), cases())

    diagnosis, herbs = replica.consult(FLU).verdicts

    assert (diagnosis.value, diagnosis.reasons[0].name, set(herbs.value)) == (
        "flu",
        "temperature",
        {"liquorice", "mint"},
    )
    assert replica.consult({}).ask_next == "temperature"
    assert replica.similar(cases()[7].findings)[0] == (7, pytest.approx(1))


def test_a_settled_outcome_feeds_the_next():
    assert "ginger" in fit(*given(""), cases()).consult({}, settled={"conclusion": "cold"}).verdicts[1].value


def test_a_prohibition_is_asked_about_and_overrules_the_cases():
    replica = fit(*given("IF conclusion = flu AND pregnant THEN NOT herbs = mint"), cases())

    herbs = replica.consult(FLU | {"pregnant": True}).verdicts[1]

    assert replica.consult(FLU).ask_next == "pregnant"
    assert (herbs.value, herbs.forbidden) == (("liquorice",), (("mint", 0),))
    assert "mint" not in dict(herbs.ranking)


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        ("IF rash THEN conclusion = measles", "measles"),
        ("IF rash THEN conclusion = cold", "cold"),
        ("IF rash AND cough THEN conclusion = cold", "cold"),
        ("IF cough THEN conclusion = cold", "flu"),
    ],
)
def test_a_rule_that_fires_is_believed_unless_the_cases_contradict_it(rule, verdict):
    assert fit(*given(rule), cases()).consult(FLU | {"rash": True}).verdicts[0].value == verdict


def test_training_is_repeatable_and_survives_storage():
    skeleton = given("IF temperature > 38.5 THEN conclusion = flu")

    stored = Replica.loads(fit(*skeleton, cases()).dumps(), *skeleton)

    assert stored.consult({"cough": True}) == fit(*skeleton, cases()).consult({"cough": True})


def test_a_model_uses_nothing_of_rules_that_have_changed():
    old = fit(*given("IF temperature > 38.5 THEN conclusion = flu"), cases()).dumps()
    changed = given("", TERMS.with_terms([Term("cough", Kind.CHOICE), Term("rash")]))

    opinion = Replica.loads(old, *changed).consult(FLU | {"cough": "dry"})

    assert opinion == Replica.loads(fit(*given(""), cases()).dumps(), *changed).consult(FLU | {"cough": "dry"})
    assert opinion.verdicts[0].value == "flu"


@pytest.mark.parametrize(
    ("change", "unfamiliar"), [({}, False), ({"temperature": 80.0}, True), ({"tongue": "blue"}, True)]
)
def test_findings_unlike_any_case_are_called_unfamiliar(change, unfamiliar):
    assert fit(*given(""), cases()).consult(FLU | change).unfamiliar == unfamiliar


def test_one_case_is_enough_even_without_findings_or_outcomes():
    assert fit(*given(""), [Sample(1, {}, {"conclusion": "flu"})]).consult(FLU).verdicts[0].value == "flu"
    assert fit(*given("", Vocabulary([Term("cough")])), [Sample(1, {"cough": True}, {})]).consult({}).verdicts == ()


def test_only_what_holds_strictly_is_derived():
    samples = [Sample(1, FLU | {"took antipyretic": False}, {}), Sample(2, {"chest_signs": True}, {})]

    assert derive(*given(PNEUMONIA), samples) == [{"fever": True}, {"chest_signs": True}]


def test_accuracy_is_measured_for_rules_cases_and_both():
    diagnosis, herbs = json.loads(
        json.dumps(measure(*given("IF temperature > 38.5 THEN conclusion = flu"), cases(20)))
    )["outcomes"]

    assert diagnosis["accuracy"] == {"rules": 0.5, "cases": 1, "both": 1}
    assert diagnosis["confusion"] == {"labels": ["cold", "flu"], "counts": [[10, 0], [0, 10]]}
    assert (herbs["accuracy"]["cases"], herbs["confusion"]) == (1, None)

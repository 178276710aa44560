import json
import random
from collections import defaultdict
from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.beliefs.sieve import Ballots, Prior, Status, judge, profile_from, settle

HELD, DOUBTED, CONTESTED = Status.HELD, Status.DOUBTED, Status.CONTESTED
EXPERT, USER = Prior(start=0.9), Prior(hearsay=True)
GOOD, FIFTY = ["good 1", "good 2", "good 3"], [f"new {number}" for number in range(50)]


def size(key):
    number, _, unit = key.partition(" ")
    try:
        return float(number), unit
    except ValueError:
        return np.nan, ""


class Vote:
    """Claims are (source, question, value). With `after`, they are judged by what that vote learned."""

    def __init__(self, claims, verified=None, priors=None, several=(), judgement=(), fresh=True, after=None):
        sources, self.questions, values = (defaultdict(count().__next__) for _ in range(3))
        self.claims = list(dict.fromkeys(claims))
        rows = np.array([(sources[s], self.questions[q], values[v]) for s, q, v in self.claims], int).reshape(-1, 3)
        truths = {self.questions[q]: frozenset(values[v] for v in true) for q, true in (verified or {}).items()}
        for question in [*several, *judgement]:
            self.questions[question]
        self.ballots = Ballots(
            source=rows[:, 0],
            question=rows[:, 1],
            value=rows[:, 2],
            fresh=np.full(len(rows), fresh),
            sources=list(sources),
            values=list(values),
            numbers=np.array([size(key)[0] for key in values]),
            dimensions=[size(key)[1] for key in values],
            classes=[question.rpartition("/")[0] for question in self.questions],
            several=np.array([question in several for question in self.questions], bool),
            judgement=np.array([question in judgement for question in self.questions], bool),
            verified=truths,
        )
        if after:
            profiles = [after.profiles.get(source) or profile_from(Prior()) for source in sources]
            stored = [replace(each, memo=json.loads(json.dumps(each.memo, allow_nan=False))) for each in profiles]
            self.result = judge(self.ballots, stored, json.loads(json.dumps(after.result.memo, allow_nan=False)))
        else:
            self.result = settle(self.ballots, [(priors or {}).get(source, Prior()) for source in sources])
        self.profiles = dict(zip(sources, self.result.profiles, strict=True))

    def ranking(self, question="q"):
        places = np.flatnonzero(self.result.question == self.questions[question])
        return {self.ballots.values[self.result.value[at]]: self.result.probability[at] for at in places}

    def held(self, question="q"):
        wanted = (self.result.question == self.questions[question]) & self.result.held
        return {self.ballots.values[value] for value in self.result.value[wanted]}

    def status(self, question="q"):
        return self.result.status[self.questions[question]]

    def odd(self):
        return [self.claims[place][2] for place in np.flatnonzero(self.result.implausible)]

    def accuracy(self, truth):
        return np.mean([next(iter(self.ranking(question))) == value for question, value in truth.items()])


def say(sources, value, question="q"):
    return [(source, question, value) for source in sources]


def record(sources, right, wrong=0):
    """Claims, and the verified answers that make so many of them right and wrong."""
    claims = [(s, f"t{n}", f"a{n}" if n < right else f"not {s} {n}") for s in sources for n in range(right + wrong)]
    return claims, {f"t{n}": {f"a{n}"} for n in range(right + wrong)}


def crowd(accuracies, questions, labels, seed=0):
    chance = random.Random(seed)
    truth = {f"q{n}": chance.randrange(labels) for n in range(questions)}
    claims = [
        (
            f"s{who}",
            question,
            f"v{true if chance.random() < accuracy else (true + chance.randrange(1, labels)) % labels}",
        )
        for question, true in truth.items()
        for who, accuracy in enumerate(accuracies)
    ]
    return claims, {question: f"v{true}" for question, true in truth.items()}


def assert_same(one, other):
    for question in one.questions:
        assert list(one.ranking(question)) == list(other.ranking(question))
        assert one.ranking(question) == pytest.approx(other.ranking(question), abs=1e-5)
        assert (one.status(question), one.held(question)) == (other.status(question), other.held(question))


@pytest.mark.parametrize(
    ("ayes", "noes", "status"),
    [
        ("a", "", DOUBTED),
        ("ab", "", HELD),
        ("abc", "", HELD),
        ("E", "", HELD),
        ("a", "b", CONTESTED),
        ("abc", "d", HELD),
        ("abcd", "efg", CONTESTED),
        ("E", "F", CONTESTED),
        ("E", "a", HELD),
        ("UVW", "", DOUBTED),
        ("aUVW", "", DOUBTED),
        ("a", "UVW", DOUBTED),
        ("ab", "UVW", HELD),
        ("aUVW", "b", CONTESTED),
    ],
)
def test_a_value_is_held_only_past_the_threshold(ayes, noes, status):
    vote = Vote(say(ayes, "aye") + say(noes, "no"), priors=dict.fromkeys("EF", EXPERT) | dict.fromkeys("UVW", USER))
    assert (vote.status(), next(iter(vote.ranking()))) == (status, "aye")


def test_nothing_is_settled_from_no_claims():
    assert len(Vote([]).result.status) == 0
    assert Vote([], several=["q"]).status() == DOUBTED


def test_what_is_verified_is_held_and_firm_though_nobody_claimed_it():
    vote = Vote(say("abc", "x") + say("a", "x", "none"), {"q": {"y"}, "none": set(), "unasked": {"z"}})
    assert vote.ranking() == {"y": 1, "x": 0}
    assert (vote.held(), vote.held("none"), vote.held("unasked")) == ({"y"}, set(), {"z"})
    assert vote.result.firm.all()


def test_only_proven_sources_make_a_belief_firm():
    assert not Vote(say("abcdef", "x")).result.firm[0]
    assert Vote(say("EF", "x"), priors=dict.fromkeys("EF", EXPERT)).result.firm[0]


def test_sources_keep_their_start_until_something_is_learned():
    vote = Vote([("a", f"q{n}", "x") for n in range(40)] + say("E", "x"), priors={"E": EXPERT})
    assert [each.authority for each in vote.profiles.values()] == pytest.approx([0.6, 0.9])
    differing = Vote(say("a", "x") + say("b", "y")).profiles
    assert 0.5 < differing["a"].authority == differing["b"].authority <= 0.6


def test_each_verification_moves_authority_despite_much_agreement():
    claims, truth = crowd([0.8] * 5, 300, 50)
    question = next(q for source, q, value in claims if source == "s0" and value == truth[q])
    before, right, wrong = (Vote(claims, each) for each in ({}, {question: {truth[question]}}, {question: {"other"}}))
    assert right.profiles["s0"].authority > before.profiles["s0"].authority + 0.004
    assert wrong.profiles["s0"].authority < before.profiles["s0"].authority - 0.01


@pytest.mark.parametrize("labels", [2, 5, 100])
def test_authority_ranks_sources_by_how_often_they_are_right(labels):
    vote = Vote(crowd([0.55, 0.7, 0.82, 0.95, 0.75, 0.75], 400, labels)[0])
    authorities = [vote.profiles[f"s{who}"].authority for who in range(4)]
    assert authorities == sorted(authorities)
    assert not any(each.copies for each in vote.profiles.values())


@pytest.mark.parametrize("verified", [5, 50])
@pytest.mark.parametrize("lies", [1, 40])
@pytest.mark.parametrize("echoes", [0, 200])
@pytest.mark.parametrize("two_labels", [False, True])
def test_fifty_new_sources_do_not_overturn_three_good_ones(verified, lies, echoes, two_labels):
    def answer(n, true=True):
        return f"v{(n + true) % 2}" if two_labels else f"{true} {n}"

    claims = [claim for n in range(verified) for claim in say(GOOD, answer(n), f"t{n}")]
    claims += [claim for n in range(echoes) for claim in say(GOOD + FIFTY, answer(n), f"e{n}")]
    for n in range(lies):
        claims += say(GOOD, answer(n), f"q{n}") + say(FIFTY, answer(n, False), f"q{n}")
    vote = Vote(claims, {f"t{n}": {answer(n)} for n in range(verified)})
    assert [vote.held(f"q{n}") for n in range(lies)] == [{answer(n)} for n in range(lies)]
    assert min(vote.profiles[each].authority for each in GOOD) > max(vote.profiles[each].authority for each in FIFTY)


def test_fifty_sources_with_poor_records_do_not_overturn_three_good_ones():
    (good, verified), (poor, _) = record(GOOD, 10), record(FIFTY, 5, 5)
    assert Vote(good + poor + say(GOOD, "true") + say(FIFTY, "false"), verified).held() == {"true"}


def test_a_source_that_was_wrong_too_often_is_not_consulted():
    claims, verified = record("a", 1, 9)
    vote = Vote(claims + say("a", "x") + say("b", "y"), verified)
    assert not vote.profiles["a"].consulted
    assert not vote.result.weight[:-1].any()
    assert (vote.status(), list(vote.ranking())) == (DOUBTED, ["y", "x"])


@pytest.mark.parametrize("step", [1, 2])
def test_copies_of_all_or_part_of_a_source_count_once(step):
    claims, truth = crowd([0.55] + [0.8] * 4, 200, 50)
    claims += [(f"t{copy}", q, value) for copy in range(8) for _, q, value in claims[:: 5 * step]]
    vote = Vote(claims)
    assert {name for name, each in vote.profiles.items() if each.copies == "s0"} == {f"t{n}" for n in range(8)}
    assert vote.accuracy(truth) > 0.95


def test_sharing_truths_is_not_copying():
    vote = Vote(crowd([1, 1, 1, 0.6, 0.6, 0.6], 100, 50)[0])
    assert not any(each.copies for each in vote.profiles.values())


def test_a_few_experts_are_found_among_guessers():
    claims, truth = crowd([0.9] * 4 + [0.22] * 46, 40, 5)
    assert Vote(claims).accuracy(truth) >= 0.95


def test_experts_are_found_though_guessers_fall_for_the_same_answers():
    chance, truth = random.Random(0), {f"q{n}": f"v{n % 5}" for n in range(30)}
    claims = []
    for question, true in truth.items():
        appeal = [chance.gammavariate(2, 1) for _ in range(5)]
        claims += [(f"s{who}", question, f"v{chance.choices(range(5), appeal)[0]}") for who in range(50)]
        claims += say(["e1", "e2", "e3", "e4"], true, question)
    assert Vote(claims).accuracy(truth) == 1


def test_a_few_copies_do_not_pass_for_experts_in_an_able_crowd():
    claims, truth = crowd([0.3] + [0.6] * 45, 40, 4)
    claims += [(f"t{copy}", q, value) for copy in range(4) for source, q, value in claims if source == "s0"]
    assert Vote(claims).accuracy(truth) == 1


def test_a_source_that_swaps_two_labels_is_read_accordingly():
    claims, truth = crowd([0.7, 0.7, 0.7, 0.7, 0.02], 400, 2)
    others = [claim for claim in claims if claim[0] != "s4"]
    assert Vote(claims).accuracy(truth) > Vote(others).accuracy(truth) + 0.08


def test_each_of_several_values_is_judged_by_itself():
    vote = Vote(say("ab", "x") + say("cd", "y") + say("e", "z"), several=["q"])
    assert (vote.held(), vote.status()) == ({"x", "y"}, HELD)


def test_matters_of_judgement_move_no_authority():
    vote = Vote(say("abc", "x") + say("d", "y"), judgement=["q"])
    assert [each.authority for each in vote.profiles.values()] == pytest.approx([0.6] * 4)


HEIGHTS = [("a", f"height/{n}", f"{1.55 + n / 30:.2f} m") for n in range(10)]


@pytest.mark.parametrize("value", ["1800 m", "0.002 m", "blue", "70 kg"])
def test_a_value_unlike_its_class_is_implausible(value):
    claim = [("b", "height/x", value)]
    for vote in (Vote(HEIGHTS + claim), Vote(claim, after=Vote(HEIGHTS))):
        assert (vote.odd(), vote.ranking("height/x")) == ([value], {})
    assert not Vote(HEIGHTS + claim, fresh=False).odd()
    assert not Vote(HEIGHTS[:5] + claim).odd()
    assert not Vote(HEIGHTS + claim, {"height/x": {value}}).odd()


def test_unusual_values_and_heavy_tails_raise_no_alarm():
    assert not Vote([*HEIGHTS, ("b", "height/x", "2.72 m"), ("b", "height/y", "0.5 m"), ("b", "name/x", "Al")]).odd()
    chance = random.Random(0)
    assert not Vote([("a", f"price {n % 20}/{n}", f"{chance.lognormvariate(8, 2.5):.2f}") for n in range(400)]).odd()


@pytest.mark.parametrize(("labels", "prefix"), [(2, "v"), (4, "v"), (60, "")])
def test_judging_agrees_with_settling_whatever_the_order(labels, prefix):
    claims, truth = crowd([0.5, 0.6, 0.7, 0.8, 0.9] * 3, 120, labels)
    claims = [(s, f"c{int(q[1:]) % 2}/{q}", prefix + value[1:]) for s, q, value in claims]
    claims += [("copy", q, value) for source, q, value in claims if source == "s0"]
    verified = {f"c{n % 2}/q{n}": {prefix + truth[f"q{n}"][1:]} for n in range(40)}
    whole = Vote(claims, verified)
    assert_same(Vote(random.Random(0).sample(claims, len(claims)), verified), whole)
    assert_same(Vote([claim for claim in claims if claim[1] in ("c0/q50", "c1/q51")], after=whole), whole)


QUESTIONS, VALUES = st.sampled_from("pqrstu"), st.sampled_from(["x", "y", "1", "2", "1e308", "-1e308", "3 m"])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.tuples(st.sampled_from("abcdEU"), QUESTIONS, VALUES), max_size=40),
    st.dictionaries(QUESTIONS, st.sets(VALUES, max_size=2), max_size=3),
)
def test_any_claims_settle_alike_in_any_order_and_when_judged(claims, verified):
    given = {"verified": verified, "several": ["p"], "judgement": ["r"], "priors": {"E": EXPERT, "U": USER}}
    vote = Vote(claims, **given)
    assert ((vote.result.probability >= 0) & (vote.result.probability <= 1)).all()
    assert_same(vote, Vote(claims[::-1], **given))
    assert_same(vote, Vote(claims, **given, after=vote))

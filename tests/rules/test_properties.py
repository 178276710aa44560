from contextlib import suppress
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from brainhub.language.text import normalize
from brainhub.rules import Conclusion, Rule, RuleError, RuleSet, evaluate, parse, show
from brainhub.rules.syntax import And, AtLeast, Compare, Holds, In, Not, Or

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)
KEYWORDS = "IF THEN AND or NOT never 禁用 IN AT LEAST OF 如果 那么 且 非 至少 项"
PIECES = KEYWORDS + " != ( ) （ , = >= 1 2.5 - . a 烧 # \" ' “ ” \\ Ａ ＂"
texts = st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), min_size=1, max_size=12).map("".join)
words = (texts | st.sampled_from(PIECES.split())).filter(normalize)
numbers = st.decimals(-1000, 1000, places=2)


def conditions(names, values, bounds):
    leaves = st.one_of(
        st.builds(Holds, names),
        st.builds(Compare, names, st.sampled_from(["=", "!="]), values),
        st.builds(Compare, names, st.sampled_from(["<", "<=", ">", ">="]), bounds),
        st.builds(In, names, st.lists(values, min_size=1, max_size=2).map(tuple)),
    )

    def join(inner):
        parts = st.lists(inner, min_size=2, max_size=3).map(tuple)
        at_least = st.builds(AtLeast, st.integers(1, 2), parts)
        return st.builds(Not, inner) | st.builds(And, parts) | st.builds(Or, parts) | at_least

    return st.recursive(leaves, join, max_leaves=5)


def rules_for(name, *, over):
    values = st.sampled_from(["yes", "no", "red", "2"])
    condition = conditions(st.sampled_from(over), values, st.integers(0, 3).map(Decimal))
    return st.builds(Rule, condition, st.tuples(st.builds(Conclusion, st.just(name), st.none() | values)))


first, second = rules_for("d", over="abc"), rules_for("e", over="abdd")
chains = st.tuples(first, first, second, second)
facts = st.dictionaries(st.sampled_from("abc"), st.sampled_from([True, False, "red", 2]))


@quick
@given(conditions(words, words | numbers, numbers), st.none() | words | numbers)
def test_printing_and_parsing_gives_the_same_rule(condition, value):
    rule = Rule(condition, (Conclusion("result", value),))

    assert parse(show(rule)).rules == (rule,)


@quick
@given(words, words | numbers)
def test_printing_and_parsing_gives_the_same_prohibition(name, value):
    rule = Rule(Holds("a"), (Conclusion(name, value, forbids=True), Conclusion("never")))

    assert parse(show(rule)).rules == (rule,)


@quick
@given(chains, facts, st.sampled_from("adez"), st.sampled_from(["yes", "red"]))
def test_a_prohibition_concludes_nothing(rules, known, name, value):
    prohibition = Conclusion(name, value, forbids=True)
    before = evaluate(RuleSet(rules), known)
    after = evaluate(RuleSet([*rules, Rule(rules[-1].condition, (prohibition,))]), known)

    assert (after.facts, after.conclusions) == (before.facts, before.conclusions)
    assert after.prohibitions == [prohibition] * (3 in before.fired)


@quick
@given(texts)
def test_any_text_parses_or_is_refused_as_a_rule_error(text):
    with suppress(RuleError):
        rules = parse(f"IF {text} THEN result")
        assert parse(show(rules)).rules == rules.rules


@quick
@given(chains, facts, facts)
def test_learning_more_never_overturns_what_was_decided(rules, known, more):
    before, after = evaluate(RuleSet(rules), known), evaluate(RuleSet(rules), more | known)

    assert all(outcome.truth in (None, after.outcomes[index].truth) for index, outcome in before.outcomes.items())


@quick
@given(chains, facts)
def test_the_order_of_rules_does_not_matter(rules, known):
    forwards, backwards = evaluate(RuleSet(rules), known), evaluate(RuleSet(reversed(rules)), known)

    assert set(forwards.conclusions) == set(backwards.conclusions)

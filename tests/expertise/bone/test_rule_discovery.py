from random import Random

from avatars.expertise.bone.discovery import proposals_for
from avatars.expertise.skeleton import skeleton_of
from avatars.expertise.vocabulary import Kind, Sample, Term, Vocabulary

TERMS = Vocabulary([*map(Term, "abcdefghijkl"), Term("heat", Kind.NUMBER), Term.outcome("conclusion")])


def proposed(planted, rules="", seed=0, count=300):
    random, samples = Random(seed), []
    for number in range(count):
        findings = {name: random.random() < 0.5 for name in "abcdefghijkl"} | {"heat": float(random.randint(36, 41))}
        outcome = "flu" if planted(findings) and random.random() < 0.95 else random.choice("uvwxyz")
        samples.append(Sample(number, findings, {"conclusion": outcome}))
    return [each.rule for each in proposals_for(skeleton_of(TERMS, rules), samples)]


def test_pure_noise_proposes_nothing():
    assert not any(proposed(lambda case: False, seed=seed, count=40 + 20 * seed) for seed in range(12))


def test_a_planted_rule_is_found_with_no_needless_condition():
    assert proposed(lambda case: case["a"] and not case["b"] and case["heat"] >= 38) == [
        "IF a AND NOT b AND heat >= 38 THEN conclusion = flu"
    ]


def test_it_builds_on_derived_conclusions_and_leaves_out_what_is_covered():
    def planted(case):
        return case["a"] + case["b"] + case["c"] >= 2 and case["d"]

    rules = "IF AT LEAST 2 OF (a, b, c) THEN signs\nIF conclusion = flu THEN catching\n"

    assert proposed(planted, rules) == ["IF signs AND d THEN conclusion = flu"]
    assert proposed(planted, rules + "IF d AND signs THEN conclusion = flu") == []

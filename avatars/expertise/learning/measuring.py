"""Cross-validated accuracy of the rules alone, the cases alone and both."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from avatars.expertise.learning.deliberation import Deliberation
from avatars.expertise.learning.encoding import labels_of
from avatars.expertise.learning.fitting import train
from avatars.expertise.learning.practice import Practice
from avatars.expertise.learning.theory import Theory
from avatars.expertise.vocabulary import Kind, Sample, Term, Value, Vocabulary
from brainhub.rules import RuleSet

FEWEST = 4
FOLDS = 5
MOST_CASES = 2000
MOST_TESTS = 400
MOST_CURVE_TESTS = 120
MOST_WORK = 2_000_000  # Tested cases times the size of the rules.
MOST_LABELS = 40  # In a confusion matrix.
NO_ANSWER = "—"

Answers = list[tuple[Sample, dict[str, Value]]]


def measure(vocabulary: Vocabulary, rules: RuleSet, samples: Sequence[Sample]) -> dict[str, Any]:
    """A later outcome is judged on the replica's own verdicts before it. A set scores its mean F1."""
    theory, bare = Theory(vocabulary, rules), Theory(vocabulary, RuleSet([]))
    labelled = [sample for sample in samples if any(term.name in sample.outcomes for term in vocabulary.outcomes)]
    used = [labelled[place] for place in np.random.default_rng(0).permutation(len(labelled))[:MOST_CASES]]
    tests = max(20, min(MOST_TESTS, MOST_WORK // (1 + len(theory.circuit))))
    folds = _folds(used, vocabulary, tests) if len(used) >= FEWEST else []
    by_rules = _answers(vocabulary, theory, [], used[:tests]) if len(rules) else []

    def tried(size: int, most: int) -> dict[str, Answers]:
        answers: dict[str, Answers] = {"cases": [], "both": []}
        for taught, tested in folds:
            if room := max(0, most - len(answers["cases"])):
                answers["cases"] += _answers(vocabulary, bare, taught[:size], tested[:room])
                answers["both"] += _answers(vocabulary, theory, taught[:size], tested[:room]) if len(rules) else []
        return answers

    largest = min((len(taught) for taught, _ in folds), default=0)
    curve = {
        size: tried(size, min(tests, MOST_CURVE_TESTS))
        for size in (largest // 16, largest // 6, largest // 2)
        if size >= FEWEST
    }
    whole = tried(len(used), tests)
    curve |= {largest: whole} if folds else {}
    outcomes = [
        {
            "name": term.name,
            "accuracy": {"rules": _accuracy(term, by_rules) if theory.claims[term.name].drawn else None}
            | {source: _accuracy(term, answers) for source, answers in whole.items()},
            "curve": [
                {"cases": size, "accuracy": {source: _accuracy(term, answers) for source, answers in point.items()}}
                for size, point in curve.items()
                if _accuracy(term, point["cases"]) is not None
            ],
            "confusion": _confusion(term, whole["both"] or whole["cases"]),
        }
        for term in vocabulary.outcomes
    ]
    return {"cases": len(used), "outcomes": outcomes}


def _folds(samples: list[Sample], vocabulary: Vocabulary, tests: int) -> list[tuple[list[Sample], list[Sample]]]:
    """Pairs of cases to teach and to test, with each first outcome dealt evenly. No more than the tests need."""
    first = vocabulary.outcomes[0].name
    order = sorted(range(len(samples)), key=lambda row: labels_of(samples[row].outcomes.get(first)))
    fold_of = np.argsort(order) % FOLDS
    return [
        (
            [samples[row] for row in np.flatnonzero(fold_of != fold)],
            [samples[row] for row in np.flatnonzero(fold_of == fold)],
        )
        for fold in range(min(FOLDS, len(samples), -(-tests * FOLDS // len(samples))))
    ]


def _answers(vocabulary: Vocabulary, theory: Theory, taught: list[Sample], tested: list[Sample]) -> Answers:
    practice = Practice(train(vocabulary, theory, taught, lambda share: None), vocabulary, theory) if taught else None
    return [(sample, Deliberation(vocabulary, theory, practice, sample.findings, {}).known) for sample in tested]


def _pairs(term: Term, answers: Answers) -> list[tuple[set[str], set[str]]]:
    return [
        (set(labels_of(sample.outcomes[term.name])), set(labels_of(said.get(term.name))))
        for sample, said in answers
        if term.name in sample.outcomes
    ]


def _accuracy(term: Term, answers: Answers) -> float | None:
    scores = [
        2 * len(true & said) / (len(true) + len(said)) if true or said else 1 for true, said in _pairs(term, answers)
    ]
    return round(sum(scores) / len(scores), 4) if scores else None


def _confusion(term: Term, answers: Answers) -> dict[str, Any] | None:
    """A row for each true label and a column for each verdict."""
    pairs = [(min(true, default=NO_ANSWER), min(said, default=NO_ANSWER)) for true, said in _pairs(term, answers)]
    labels = sorted({label for pair in pairs for label in pair}, key=lambda label: (label == NO_ANSWER, label))
    if term.kind == Kind.SET or not 0 < len(labels) <= MOST_LABELS:
        return None
    counts = [[0] * len(labels) for _ in labels]
    for true, said in pairs:
        counts[labels.index(true)][labels.index(said)] += 1
    return {"labels": labels, "counts": counts}

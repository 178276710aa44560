"""What the rules say of each outcome, and the intermediate conclusions that they draw."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from avatars.expertise.learning.encoding import labels_of
from avatars.expertise.vocabulary import MENTIONS, RED_FLAG, Kind, Role, Sample, Term, Unreadable, Value, Vocabulary
from brainhub.rules import Conclusion, RuleSet
from brainhub.rules.grading import TRUE, Circuit, Graded


@dataclass
class Claims:
    """The rules about one outcome, each by its index and with the label that it names."""

    drawn: list[tuple[int, str]] = field(default_factory=list)
    barred: list[tuple[int, str | None]] = field(default_factory=list)  # None bars every label.

    @cached_property
    def rules(self) -> np.ndarray:
        return np.array([index for index, _ in self.drawn], dtype=np.intp)

    def places(self, labels: Sequence[str]) -> np.ndarray:
        """Where each drawn label stands among these, or -1."""
        places = {label: place for place, label in enumerate(labels)}
        return np.array([places.get(label, -1) for _, label in self.drawn], dtype=np.intp)


class Theory:
    def __init__(self, vocabulary: Vocabulary, rules: RuleSet) -> None:
        self.rules = rules
        self.circuit = Circuit(rules)
        self.claims = {term.name: Claims() for term in vocabulary.outcomes}
        self.derived: dict[tuple[str, Value], int] = {}  # The node of each intermediate conclusion.
        self.silent = {index for index, rule in enumerate(rules) if all(c.name == RED_FLAG for c in rule.conclusions)}
        for index, rule in enumerate(rules):
            for conclusion in rule.conclusions:
                term = None if conclusion.name in (RED_FLAG, MENTIONS) else vocabulary.get(conclusion.name)
                if term is not None:
                    self._note(index, conclusion, term)

    def _note(self, index: int, conclusion: Conclusion, term: Term) -> None:
        value = _value_of(conclusion, term)
        if term.role != Role.OUTCOME:
            if value is not None and not conclusion.forbids:
                self.derived.setdefault((term.name, value), self.circuit.conclusions[conclusion])
        elif not conclusion.forbids:
            self.claims[term.name].drawn += [(index, label) for label in labels_of(value)]
        elif conclusion.value is None and term.kind != Kind.FLAG:
            self.claims[term.name].barred.append((index, None))
        else:
            self.claims[term.name].barred += [(index, label) for label in labels_of(value)]

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same rules, on whatever lines they stand."""
        return hashlib.sha256(ascii([(rule.condition, rule.conclusions) for rule in self.rules]).encode()).hexdigest()

    @cached_property
    def ignorance(self) -> np.ndarray:
        """The grade of each node when nothing is known."""
        return self.circuit.run(self.circuit.read([{}])).grade[:, 0]

    def support(self, outcome: str, labels: Sequence[str], graded: Graded) -> np.ndarray:
        """For each case, the best grade of each label's rules, and then whether one of them fired."""
        claims = self.claims[outcome]
        places = claims.places(labels)
        nodes = self.circuit.rules[claims.rules[places >= 0]]
        order = np.argsort(places[places >= 0], kind="stable")
        present, starts = np.unique(places[places >= 0][order], return_index=True)
        support = np.zeros((2 * len(labels), graded.grade.shape[1]), dtype=np.float32)
        if len(nodes):
            support[present] = np.maximum.reduceat(graded.grade[nodes[order]], starts)
            support[len(labels) + present] = np.maximum.reduceat(graded.truth[nodes[order]], starts) == TRUE
        return support.T

    def features(self, outcome: str, labels: Sequence[str], nodes: np.ndarray, graded: Graded) -> np.ndarray:
        """The support, and then these intermediate conclusions by degree and strictly."""
        return np.hstack([self.support(outcome, labels, graded), graded.grade[nodes].T, graded.truth[nodes].T == TRUE])


def _value_of(conclusion: Conclusion, term: Term) -> Value | None:
    if conclusion.value is None:
        return True if term.kind == Kind.FLAG or term.role != Role.OUTCOME else None
    if term.kind in (Kind.CHOICE, Kind.SET):
        return str(conclusion.value)
    try:
        return term.read(str(conclusion.value))
    except Unreadable:
        return None


def derive(vocabulary: Vocabulary, rules: RuleSet, samples: Sequence[Sample]) -> list[dict[str, Value]]:
    """For each sample, the intermediate conclusions that hold strictly. Its outcomes are hidden from the rules.

    A set holds every member concluded; any other term holds the value of the first rule."""
    theory = Theory(vocabulary, rules)
    terms = {term.name: term for term in vocabulary if term.role == Role.DERIVED}
    drawn = [conclusion for conclusion in theory.derived if conclusion[0] in terms]
    nodes = np.array([theory.derived[conclusion] for conclusion in drawn], dtype=np.intp)
    found: list[dict[str, Value]] = []
    for batch in theory.circuit.batches([sample.findings for sample in samples]):
        held: list[dict[str, Value]] = [{} for _ in range(batch.truth.shape[1])]
        for case, place in np.argwhere(batch.truth[nodes].T == TRUE).tolist():
            name, value = drawn[place]
            if terms[name].kind == Kind.SET:
                held[case][name] = (*labels_of(held[case].get(name)), *labels_of(value))
            else:
                held[case].setdefault(name, value)
        found += held
    return found

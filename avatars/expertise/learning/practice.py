"""What the cases say of a set of findings, by a trained model whose rules and terms may since have changed."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from avatars.expertise.learning.encoding import Encoding, Row, labels_of
from avatars.expertise.learning.memory import Memory
from avatars.expertise.learning.model import Head, Model
from avatars.expertise.learning.theory import Theory
from avatars.expertise.vocabulary import Findings, Kind, Role, Vocabulary
from brainhub.language.text import normalize
from brainhub.rules.grading import UNKNOWN, Graded
from brainhub.rules.syntax import Compare

EARLIER = 2.0  # An earlier outcome counts for more than any one finding.
ENOUGH = 5  # Cases, before anything can be called unlike them.


def earlier_features(pairs: Sequence[Sequence[str]], outcomes: Sequence[Row]) -> np.ndarray:
    places = {(name, label): place for place, (name, label) in enumerate(pairs)}
    features = np.zeros((len(outcomes), len(pairs)), dtype=np.float32)
    for row, known in enumerate(outcomes if pairs else ()):
        held = ((name, label) for name, value in known.items() for label in labels_of(value))
        features[row, [places[pair] for pair in held if pair in places]] = EARLIER
    return features


class Practice:
    def __init__(self, model: Model, vocabulary: Vocabulary, theory: Theory) -> None:
        self.model, self.theory = model, theory
        self.encoding = Encoding(model.slots)
        self.memory = Memory(self.encoding, model.cells[: len(model.groups)], model.groups, model.loyalty)
        self.terms = {term.name: term for term in vocabulary}
        now = [[term.name, term.kind, term.role] for term in vocabulary]
        then = {name for name, _, _ in model.terms}
        # Whether what was learned of the rules still holds. New terms do it no harm.
        self.fresh = (
            model.fingerprint == theory.fingerprint and [each for each in now if each[0] in then] == model.terms
        )
        kinds = {term.name: term.kind for term in vocabulary if term.role != Role.OUTCOME}
        self.current = np.array([kinds.get(slot.name) == slot.kind for slot in model.slots], dtype=bool)
        outcomes = {term.name: term.kind for term in vocabulary.outcomes}
        self.heads = {head.name: head for head in model.heads if outcomes.get(head.name) == head.kind}

    def cells(self, findings: Findings) -> np.ndarray:
        return np.where(self.current, self.encoding.cells([findings])[0], np.nan)

    @cached_property
    def slot_of_check(self) -> np.ndarray:
        """-1 for a check that is not to be imagined: no case has its finding, or rules conclude it."""
        places = {normalize(slot.name): place for place, slot in enumerate(self.model.slots)}
        concluded = self.theory.rules.concluded
        return np.array(
            [-1 if name in concluded else places.get(name, -1) for name in self.theory.circuit.names], np.intp
        )

    @cached_property
    def ranges(self) -> dict[int, tuple[float, float]]:
        """For each number, what is not far outside the cases and the rules' bounds."""
        circuit, ranges = self.theory.circuit, {}
        for place in self.encoding.numbers.tolist():
            column = self.model.cells[:, place]
            if len(seen := column[~np.isnan(column)].tolist()) >= ENOUGH:
                checks = [
                    circuit.checks[node] for node in circuit.checks_of.get(normalize(self.model.slots[place].name), ())
                ]
                bounds = [float(c.value) for c in checks if isinstance(c, Compare) and not isinstance(c.value, str)]
                least, greatest = min(seen + bounds), max(seen + bounds)
                margin = (greatest - least or abs(greatest) or 1) * (1 + 15 / len(seen))
                ranges[place] = (least - margin, greatest + margin)
        return ranges


class Recall:
    """One set of findings, laid beside the cases."""

    def __init__(self, practice: Practice, findings: Findings) -> None:
        self.practice, self.findings, memory = practice, findings, practice.memory
        self.cells = practice.cells(findings)
        asked = np.array([slot.name in findings for slot in practice.model.slots], dtype=bool)
        self.declined = asked & np.isnan(self.cells) & practice.current
        self.weights = memory.weigh(self.cells, self.declined)
        self.features = practice.encoding.features(self.cells[None])
        self.wholeness = memory.wholeness(self.cells, self.weights)

    def predict(self, head: Head, known: Row, read: Graded) -> np.ndarray:
        """The probability of each label: of the findings as they stand, and averaged over ways to fill their blanks."""
        practice, features, shares = self.practice, self.features, np.ones(1)
        informed = head.informed if practice.fresh else None
        if self.wholeness < 0.99:
            sources = practice.memory.imagine(self.weights)
            slots, blank = practice.encoding.slot_of_feature, np.isnan(self.cells)
            copied = practice.memory.features[sources[:, slots], np.arange(len(slots))]
            # A no to a finding that is noted only when present is a blank in the records.
            given = features * ~(practice.memory.sparse & (self.cells == 0))[slots]
            features = np.vstack([features, np.where(blank[slots], copied, given)])
            shares = np.append(self.wholeness, np.full(len(sources), (1 - self.wholeness) / len(sources)))
            read = self._completed(read, sources) if informed else read
        parts = [features, earlier_features(head.earlier, [known]).repeat(len(features), 0)]
        if informed:
            graded = practice.theory.circuit.run(read, practice.model.usual)
            parts.append(practice.theory.features(head.name, head.labels, head.nodes, graded))
        return shares @ (informed or head.alone).predict(np.hstack(parts), head.kind == Kind.SET)

    def _completed(self, read: Graded, sources: np.ndarray) -> Graded:
        model, slots = self.practice.model, self.practice.slot_of_check
        truth, grade = read.truth.repeat(1 + len(sources), 1), read.grade.repeat(1 + len(sources), 1)
        checks = np.flatnonzero((read.truth[:, 0] == UNKNOWN) & (slots >= 0))
        copied = (checks[:, None], sources[:, slots[checks]].T)
        truth[checks, 1:], grade[checks, 1:] = model.truths[copied], model.grades[copied]
        return Graded(truth, grade)

    def reasons(self, head: Head, labels: Sequence[str]) -> dict[str, float]:
        """How far each given finding moves the score of these labels, by the cases alone."""
        encoding = self.practice.encoding
        slopes = np.tensordot(head.alone.shares, head.alone.slopes, 1)[: len(encoding.slot_of_feature)]
        chosen = np.isin(head.labels, labels)
        if not chosen.any():
            return {}
        towards = slopes[:, chosen].mean(1) - (
            0 if head.kind == Kind.SET or chosen.all() else slopes[:, ~chosen].mean(1)
        )
        moves = (self.features[0] - self.practice.memory.features.mean(0)) * towards
        weights: dict[str, float] = {}
        for place, move in enumerate(np.bincount(encoding.slot_of_feature, moves, len(encoding.slots))):
            if not np.isnan(self.cells[place]):
                name = encoding.slots[place].name
                weights[name] = weights.get(name, 0) + float(move)
        return weights

    def gains(self, head: Head, probabilities: np.ndarray, known: Row) -> dict[str, float]:
        """How many nats each finding is expected to tell of this outcome."""
        practice, several = self.practice, head.kind == Kind.SET
        weights = (self.weights + 1e-12) * (several | head.remembered.any(1))
        for name, value in known.items():
            if (earlier := practice.heads.get(name)) and earlier.kind != Kind.SET:
                weights = weights * (0.01 + earlier.remembered[:, np.isin(earlier.labels, labels_of(value))].any(1))
        if not weights.any():
            return {}
        weights /= weights.sum()
        if not several:
            # The doubt to be settled is the verdict's as much as the exemplars'.
            weights = weights * (1 + head.remembered @ (probabilities / (weights @ head.remembered + 1e-300)))
        found = practice.memory.gains(weights / weights.sum(), head.remembered, several)
        gains: dict[str, float] = {}
        for slot, gain, current in zip(practice.model.slots, found.tolist(), practice.current, strict=True):
            if current:
                gains[slot.name] = max(gain, gains.get(slot.name, 0))
        return gains

    def is_far_out(self) -> bool:
        return any(
            self.cells[place] < low or self.cells[place] > high for place, (low, high) in self.practice.ranges.items()
        )

    def is_strange(self) -> bool:
        """Whether it has more unseen values, or is further from every exemplar, than one case in a hundred."""
        practice = self.practice
        if len(practice.model.groups) < ENOUGH:
            return False
        unseen = sum(
            slot.kind == Kind.CHOICE
            and cell == len(slot.values)
            and self.findings[slot.name] not in practice.terms[slot.name].values
            for slot, cell in zip(practice.model.slots, self.cells.tolist(), strict=True)
        )
        most_unseen, furthest = practice.model.limits
        if unseen > most_unseen or 1 < unseen == np.count_nonzero(~np.isnan(self.cells)):
            return True
        return bool(practice.memory.differences(practice.encoding.symbols(self.cells[None])).min() > furthest)

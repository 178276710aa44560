"""One consultation: each outcome in turn, from the rules and the cases, and then what to ask."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from avatars.expertise.learning.encoding import labels_of
from avatars.expertise.learning.model import Head
from avatars.expertise.learning.opinion import Opinion, Reason, Verdict
from avatars.expertise.learning.practice import Practice, Recall
from avatars.expertise.learning.theory import Theory
from avatars.expertise.learning.trust import UNTRIED
from avatars.expertise.vocabulary import MENTIONS, Findings, Kind, Term, Value, Vocabulary
from brainhub.language.text import normalize
from brainhub.rules.grading import FALSE, TRUE, UNKNOWN, Graded

SURE = 0.95
WORTH_ASKING = 0.01  # Nats. The bar rises with each answer, as the user's patience wears.
WEARINESS = 0.002


@dataclass(frozen=True)
class Hearing:
    """How one outcome came out. The arrays have an entry for each rule that concludes it."""

    term: Term
    head: Head | None
    known: dict[str, Value]  # The outcomes before it.
    graded: Graded
    nodes: np.ndarray
    trust: np.ndarray
    promise: np.ndarray  # How far what is known has raised its grade above that of knowing nothing.
    chances: dict[str, float]  # Likeliest first, without what is forbidden.
    chosen: tuple[str, ...]
    forbidden: dict[str, int]

    @property
    def truth(self) -> np.ndarray:
        return self.graded.truth[self.nodes, 0]

    @property
    def grade(self) -> np.ndarray:
        return self.graded.grade[self.nodes, 0]

    @property
    def value(self) -> str | tuple[str, ...] | None:
        return None if not self.chosen else self.chosen if self.term.kind == Kind.SET else self.chosen[0]


class Deliberation:
    def __init__(
        self,
        vocabulary: Vocabulary,
        theory: Theory,
        practice: Practice | None,
        findings: Findings,
        settled: Mapping[str, Value],
    ) -> None:
        self.vocabulary, self.theory, self.circuit, self.practice = vocabulary, theory, theory.circuit, practice
        self.findings = {
            name: value for name, value in findings.items() if name not in theory.claims and name != MENTIONS
        }
        self.recall = Recall(practice, self.findings) if practice else None
        self.hearings: dict[str, Hearing] = {}
        self.known: dict[str, Value] = {}
        self._given = self.circuit.read([self.findings])
        for term in vocabulary.outcomes:
            value = settled.get(term.name, findings.get(term.name))
            if value is None:
                self.hearings[term.name] = hearing = self._hear(term)
                value = hearing.value
            if value is not None:
                self.known[term.name] = value

    def opinion(self) -> Opinion:
        read = self._read(self.known)
        graded = self.circuit.run(read)
        touched = [
            index for index in np.flatnonzero(self.circuit.touched(read)).tolist() if index not in self.theory.silent
        ]
        grades = dict(zip(touched, graded.grade[self.circuit.rules[touched], 0].tolist(), strict=True))
        return Opinion(
            tuple(map(self._verdict, self.vocabulary.outcomes)), grades, self._question(graded), self._is_unfamiliar()
        )

    def _read(self, outcomes: Mapping[str, Value]) -> Graded:
        if not any(normalize(name) in self.circuit.checks_of for name in outcomes):
            return self._given
        read = self.circuit.read([outcomes])
        stated = read.truth != UNKNOWN
        return Graded(np.where(stated, read.truth, self._given.truth), np.where(stated, read.grade, self._given.grade))

    def _hear(self, term: Term) -> Hearing:
        claims, several = self.theory.claims[term.name], term.kind == Kind.SET
        head = self.practice.heads.get(term.name) if self.practice else None
        read = self._read(self.known)
        graded, nodes = self.circuit.run(read), self.circuit.rules[claims.rules]
        truth, grade = graded.truth[nodes, 0], graded.grade[nodes, 0]
        promise = grade - self.theory.ignorance[nodes]
        trust = head.trust if head and self.practice and self.practice.fresh else np.full(len(nodes), UNTRIED)
        seen = head.labels if head else []
        labels = list(dict.fromkeys([*seen, *(label for _, label in claims.drawn)]))
        places = claims.places(labels)

        # A label that no case has stands on its rules' grades, and any label on a rule that fires.
        chances, fired = np.zeros(len(labels)), np.zeros(len(labels))
        np.maximum.at(chances, places, trust * np.where(truth == FALSE, 0.1, 0.3 if head else 0.8) * grade**3)
        if head and self.recall:
            chances[: len(seen)] = self.recall.predict(head, self.known, read)
        np.maximum.at(fired, places, trust * (truth == TRUE))
        forbidden = self._forbidden(term, labels, graded)
        allowed = np.array([label not in forbidden for label in labels], dtype=bool)
        chances, fired = chances * allowed, fired * allowed
        if several:
            chances = fired + (1 - fired) * chances
        else:
            # What a prohibition takes away is shared out, unless next to nothing is left.
            chances /= max(chances.sum(), 0.05 if head else 1)
            chances = (1 - fired.max()) * chances + fired.max() * fired / fired.sum() if fired.any() else chances
        ranked = {
            labels[place]: float(chances[place]) for place in np.argsort(-chances, kind="stable") if allowed[place]
        }

        likely = {
            *seen,
            *(labels[place] for place in places[(truth == TRUE) | ((truth == UNKNOWN) & (promise > 1e-6))]),
        }
        chosen = tuple(label for label in ranked if label in likely)[:1]
        if several:
            sure = {*seen, *(labels[place] for place in places[truth == TRUE])}
            chosen = tuple(label for label in ranked if ranked[label] >= 0.5 and label in sure) or chosen
            if claims.barred:
                # One member may rule out another.
                together = self.circuit.run(self._read(self.known | {term.name: chosen}))
                forbidden = self._forbidden(term, labels, together) | forbidden
                chosen = tuple(label for label in chosen if label not in forbidden)
                ranked = {label: chance for label, chance in ranked.items() if label not in forbidden}
        return Hearing(term, head, dict(self.known), graded, nodes, trust, promise, ranked, chosen, forbidden)

    def _forbidden(self, term: Term, labels: list[str], graded: Graded) -> dict[str, int]:
        forbidden: dict[str, int] = {}
        for index, label in self.theory.claims[term.name].barred:
            if graded.truth[self.circuit.rules[index], 0] == TRUE:
                # The cases may spell a label otherwise than the vocabulary now does.
                same = [each for each in labels if label is None or term.spell(each) == label]
                forbidden = dict.fromkeys(same if same or label is None else [label], index) | forbidden
        return forbidden

    def _verdict(self, term: Term) -> Verdict:
        if not (hearing := self.hearings.get(term.name)):
            labels = labels_of(self.known[term.name])
            return Verdict(
                term.name, labels if term.kind == Kind.SET else labels[0], tuple((each, 1.0) for each in labels)
            )
        weights = self.recall.reasons(hearing.head, hearing.chosen) if self.recall and hearing.head else {}
        best: dict[str, int] = {}
        for place in np.lexsort((-hearing.grade, -hearing.truth)).tolist():
            best.setdefault(self.theory.claims[term.name].drawn[place][1], place)
        heeded = hearing.head.reliance if hearing.head else 1
        sways = np.where(hearing.truth == TRUE, 4 * hearing.trust, 2 * heeded)
        behind = {
            int(hearing.nodes[best[label]]): float(sways[best[label]]) for label in hearing.chosen if label in best
        }
        shares = self.circuit.trace(behind, hearing.graded, undecided=False)
        reasons = [
            Reason(name, value, round(weight, 4))
            for name, value in self.findings.items()
            if value is not None and abs(weight := weights.get(name, 0) + shares.get(normalize(name), 0)) >= 0.01
        ]
        reasons.sort(key=lambda reason: -abs(reason.weight))
        return Verdict(
            term.name, hearing.value, tuple(hearing.chances.items()), tuple(reasons), tuple(hearing.forbidden.items())
        )

    def _question(self, graded: Graded) -> str | None:
        for hearing in self.hearings.values():
            if question := self._informative(hearing):
                return question
        for name, hearing in self.hearings.items():
            barring = [
                index
                for index, label in self.theory.claims[name].barred
                if hearing.chosen and label in (None, *hearing.chosen)
            ]
            if question := self._best(self._deciding(self.circuit.rules[barring], np.ones(len(barring)), graded)):
                return question
        if self.vocabulary.outcomes:
            return None
        nodes = np.array(list(self.theory.derived.values()), dtype=np.intp)
        return self._best(self._deciding(nodes, 0.01 + graded.grade[nodes, 0] ** 4, graded))

    def _informative(self, hearing: Hearing) -> str | None:
        head, several = hearing.head, hearing.term.kind == Kind.SET
        chances = list(hearing.chances.values())
        sure = all(max(p, 1 - p) >= SURE for p in chances) if several else bool(chances) and chances[0] >= SURE
        drawn = [label for _, label in self.theory.claims[hearing.term.name].drawn]
        fired = {
            label for label, truth in zip(drawn, hearing.truth, strict=True) if truth == TRUE
        } & hearing.chances.keys()
        open_ = np.array([label in hearing.chances and label not in fired for label in drawn], dtype=bool)
        pulls = open_ * hearing.trust * (1e-3 + hearing.grade**4)
        if not head or not self.recall:
            return None if fired and not several else self._best(self._deciding(hearing.nodes, pulls, hearing.graded))
        # However sure the cases are, a believed rule that is on its way to saying otherwise is followed up.
        dissents = (hearing.promise > 1e-6) & (hearing.trust > 0.5) & ~np.isin(drawn, hearing.chosen)
        # The cases cannot speak for a label that they lack.
        unseen = (
            ~np.isin(drawn, head.labels) & (hearing.trust > 0.5) & (hearing.promise > -1e-6) & (several or not fired)
        )
        if not sure:
            gains = self.recall.gains(
                head, np.array([hearing.chances.get(label, 0) for label in head.labels]), hearing.known
            )
            for name, share in self._deciding(hearing.nodes, pulls, hearing.graded).items():
                gains[name] = gains.get(name, 0) + share
            if question := self._best(gains, WORTH_ASKING + WEARINESS * len(self.findings)):
                return question
        dissents &= several or not fired
        return self._best(self._deciding(hearing.nodes, pulls * (dissents | unseen), hearing.graded))

    def _deciding(self, nodes: np.ndarray, pulls: np.ndarray, graded: Graded) -> dict[str, float]:
        """How far each finding would go to decide those of the nodes that are undecided."""
        waiting = (graded.truth[nodes, 0] == UNKNOWN) & (pulls > 0)
        if not waiting.any():
            return {}
        weights = dict(zip(nodes[waiting].tolist(), pulls[waiting].tolist(), strict=True))
        shares = self.circuit.trace(weights, graded, undecided=True)
        return {
            term.name: shares[word] for term in self.vocabulary.findings if (word := normalize(term.name)) in shares
        }

    def _best(self, gains: Mapping[str, float], least: float = 0) -> str | None:
        names = [
            term.name
            for term in self.vocabulary.findings
            if term.name not in self.findings and gains.get(term.name, 0) > least
        ]
        return max(names, key=lambda name: gains[name], default=None)

    def _is_unfamiliar(self) -> bool:
        if self.recall and self.recall.is_far_out():
            return True
        first = next(iter(self.hearings.values()), None)
        if first and ((first.truth == TRUE) & (first.trust > 0.5)).any():
            return False
        if self.recall:
            return self.recall.is_strange()
        return bool(first and len(first.nodes) and (first.truth == FALSE).all() and first.grade.max() < 0.1)

"""Learns sources' skills and questions' answers from each other, by expectation-maximisation."""

from dataclasses import replace
from typing import Any

import numpy as np
import scipy

from knowledge.beliefs.sieve.model import Skills, skill_of, unbiased
from knowledge.beliefs.sieve.records import NEW_WORTH, Records
from knowledge.beliefs.sieve.table import ranks
from knowledge.beliefs.sieve.tally import Tally

ROUNDS = 20
SETTLED = 0.002  # The mean change in a question's probabilities at which rounds stop.
VERIFIED_WORTH = 2  # In questions settled by agreement.
CLASS_WORTH = 10  # How many claims in a class it takes to count as much as the source's accuracy overall.
EVENNESS = np.array([2, 5, 12, 30, 100, 1000])  # The same for a label. The data choose among these.
CROWDS = (8, 40)  # Voices on a question, from a few to a large crowd.
EMPHASIS = 1.75
CAUTION = 2  # Keeps a large crowd's first guess from hardening before the skilled are found.
GUESSING = (0.08, 0.14)  # Agreement beyond chance, from a crowd that guesses to one that does not.
RUN = 8  # Questions. Guessers rarely match on so many.
KNOWING = 0.8  # The first guess at the accuracy of the source that matches others most.
SAMPLE = 200  # The busiest sources, which stand for all where sources are compared.


class Learner:
    def __init__(self, tally: Tally, records: Records) -> None:
        """The records are those from outside the ballots."""
        self.tally, self.records, table = tally, records, tally.table
        ballots, self.sources = table.ballots, len(records.start)
        # A source that speaks alone agrees with nobody but itself.
        self.debated = (tally.turnout > 1.5) & ~(table.verified | ballots.several | ballots.judgement)
        self.worth = VERIFIED_WORTH * table.verified + self.debated
        question, counted = table.question[table.candidate], tally.voices.counted[table.source]
        # A source's answer to a question or two would only vouch for itself, and turn a narrow lead into certainty.
        debates = np.bincount(table.source, self.debated[question], self.sources)
        trust = np.where(table.verified[question], 1, ((debates - 2).clip(0) / (debates + 1))[table.source])
        worth = counted * trust * self.worth[question]
        self.said = scipy.sparse.coo_array((worth, (tally.slot, table.candidate)), tally.votes.shape[::-1])
        self.seen = self._by_slot(np.ones(table.size))
        self.answers = tally.answers.T.copy()
        self.answers.data[:] = 1
        self.sample = np.lexsort((ranks(ballots.sources), -self.seen.sum(axis=1)))[:SAMPLE]
        turnout = float(np.median(tally.turnout[self.debated])) if self.debated.any() and tally.lore.labels else 0
        self.crowding = float(np.interp(turnout, CROWDS, [0, 1]))
        self.caution = 1 + CAUTION * self.crowding
        self.verified = np.flatnonzero(table.verified[table.question])

    def learn(self) -> tuple[Skills, np.ndarray]:
        """The skills, and by them the probability of each candidate."""
        tally, table = self.tally, self.tally.table
        skills = self._first()
        belief, evenness = self._belief(skills), 0.0
        for done in range(ROUNDS):
            accuracy = self._accuracy(self._by_slot(belief), self.seen)
            confusion = unbiased(accuracy[:, 0], len(self.tally.lore.labels))
            if table.grid.size:
                truths = belief[table.grid] * self.worth[table.closed, None]
                counts = (self.answers @ truths).reshape(confusion.shape)
                if done < 2:
                    evenness = _evenness(counts[self.sample], confusion[self.sample])
                confusion = (counts + evenness * confusion) / (counts.sum(axis=1, keepdims=True) + evenness)
                rates = truths.sum(axis=0) + evenness + CLASS_WORTH
                tally.lore = replace(tally.lore, rates=(rates / rates.sum()).tolist(), **self._emphasis(confusion))
            skills, before = Skills(accuracy, confusion), belief
            belief = self._belief(skills)
            if np.abs(belief - before).sum() <= SETTLED * self.debated.sum():
                break
        return skills, belief

    def _emphasis(self, confusion: np.ndarray) -> dict[str, Any]:
        """In a large crowd the weak fall for the same wrong answers, so weight moves from them to the skilled."""
        power = EMPHASIS * self.crowding
        skill, seen = skill_of(confusion), self.seen.sum(axis=1) + 1e-9
        usual = (seen @ skill ** (1 + power) / (seen @ skill)) ** (1 / power) if power else 1
        return {"emphasis": power, "usual_skill": float(usual)}

    def _first(self) -> Skills:
        table = self.tally.table
        verified = table.verified[table.question].astype(float)
        accuracy = self._accuracy(self._by_slot(table.true.astype(float)), self._by_slot(verified))
        overall, labels = accuracy[:, 0].copy(), len(self.tally.lore.labels)
        untested = self.sample[~(self.tally.voices.tested | self.tally.voices.proven)[self.sample]]
        if self.crowding and labels > 2 and len(untested) > 1:
            guessing, knowing = self._concord(untested, labels)
            guess = 1 / labels + (KNOWING - 1 / labels) * knowing
            overall[untested] += self.crowding * guessing * (guess - overall[untested])
        return Skills(accuracy, unbiased(overall, labels))

    def _concord(self, sources: np.ndarray, labels: int) -> tuple[float, np.ndarray]:
        """From 0 to 1: whether these sources mostly guess, and how often each matches another on a run of questions."""
        answers = self.answers.tocsr()[(sources[:, None] * labels + np.arange(labels)).ravel()]
        asked = scipy.sparse.coo_array(np.repeat(np.eye(len(sources)), labels, axis=1)) @ answers
        answers = answers.reshape((len(sources), labels * answers.shape[1])).tocsr()
        same, turnout = (answers @ answers.T).toarray(), asked.sum(axis=0)
        count = same.diagonal().copy()
        np.fill_diagonal(same, 0)
        beyond_chance = same.sum() / max(turnout @ (turnout - 1), 1) - 1 / labels
        runs = ((same / np.maximum(np.maximum.outer(count, count), 1)) ** RUN).sum(axis=1)
        return float(np.interp(beyond_chance, GUESSING, [1, 0])), runs / max(runs.max(), 1e-12)

    def _belief(self, skills: Skills) -> np.ndarray:
        belief = self.tally.probability(self.tally.support(skills)[0] / self.caution)
        belief[self.verified] = self.tally.table.true[self.verified]
        return belief

    def _by_slot(self, amounts: np.ndarray) -> np.ndarray:
        return np.reshape(self.said @ amounts, (self.sources, 1 + len(self.tally.lore.classes)))

    def _accuracy(self, right: np.ndarray, seen: np.ndarray) -> np.ndarray:
        records, start = self.records, self.records.start
        if self.tally.lore.labels:  # Among guessers, a stranger is probably a guesser.
            usual = (right.sum() + CLASS_WORTH) / (seen.sum() + CLASS_WORTH)
            start = np.where(records.worth == NEW_WORTH, np.minimum(start, usual), start)
        hits = start * records.worth + VERIFIED_WORTH * records.right + records.agreed + right.sum(axis=1)
        tries = records.worth + VERIFIED_WORTH * (records.right + records.wrong) + records.agreed + records.disagreed
        overall = (hits / (tries + seen.sum(axis=1)))[:, None]
        return np.hstack([overall, (right[:, 1:] + CLASS_WORTH * overall) / (seen[:, 1:] + CLASS_WORTH)])


def _evenness(counts: np.ndarray, expected: np.ndarray) -> float:
    """How strongly to pull confusion matrices towards unbiased ones: the Dirichlet prior that explains them best."""
    prior, strength = EVENNESS[:, None, None, None] * expected, EVENNESS[:, None, None]
    evidence = (scipy.special.gammaln(counts + prior) - scipy.special.gammaln(prior)).sum(axis=2)
    evidence += scipy.special.gammaln(strength) - scipy.special.gammaln(counts.sum(axis=1) + strength)
    return float(EVENNESS[evidence.sum(axis=(1, 2)).argmax()])

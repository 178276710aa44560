"""From sources' skills to the support for each candidate, and its probability."""

from dataclasses import dataclass

import numpy as np
import scipy

from knowledge.beliefs.sieve.model import RIVALS, Lore, Skills, skill_of
from knowledge.beliefs.sieve.records import PROVEN
from knowledge.beliefs.sieve.table import Table

CROWD = 1.9  # Against proven sources, any number of others weigh as much as so many barely proven ones.
UNITED = 3
LEAST = 0.05  # The weight of a poor source that is still consulted.
NEARNESS = 0.3  # The share of its support that a number lends to one just beside it.
NEIGHBOURS = 3
MAX_STRESS = 4


@dataclass(frozen=True)
class Voices:
    """Has an entry for each source."""

    counted: np.ndarray  # Consulted, and no hearsay.
    proven: np.ndarray
    tested: np.ndarray  # Has a verified record, good or bad.
    group: np.ndarray  # The same for sources that count as one.


class Tally:
    def __init__(self, table: Table, voices: Voices, lore: Lore) -> None:
        self.table, self.lore, self.voices = table, lore, voices
        ballots, sources, labels = table.ballots, len(voices.group), len(lore.labels)
        self.share = _shares(table, voices)
        self.heads = np.bincount(table.candidate, self.share, table.size)
        self.backers = np.bincount(table.candidate, self.share * voices.proven[table.source], table.size)
        self.turnout = table.total(self.heads)

        columns = {name: place for place, name in enumerate(lore.classes, 1)}
        self.column = np.zeros(table.questions, dtype=np.intp)
        if columns:
            self.column[:] = [columns.get(name, 0) for name in ballots.classes]
        question = table.question[table.candidate]
        self.slot = table.source * (1 + len(columns)) + self.column[question]
        self.votes = scipy.sparse.coo_array(
            (self.share, (table.candidate, self.slot)), (table.size, sources * (1 + len(columns)))
        )

        label = table.label_of[table.value[table.candidate]]
        self.labelled = table.closed[question] & (label >= 0)
        places = (np.cumsum(table.closed) - 1)[question[self.labelled]], (table.source * labels + label)[self.labelled]
        self.answers = scipy.sparse.coo_array(
            (self.share[self.labelled], places), (len(table.grid), sources * labels)
        ).tocsr()

        self.several = np.flatnonzero(ballots.several[table.question])
        self.open = (self.heads > 0) & ~table.closed[table.question]
        self.live = self.open.copy()
        self.live[table.grid] = True
        self.unnamed = np.where(table.closed, 0, np.maximum(RIVALS + 1 - table.total(self.open), 1))
        self.near = self._nearness() if lore.gaps else None
        rivals = np.where(table.closed, lore.rivals, RIVALS)
        # Among a few labels a short good record can be luck, so a crowd that took the same test yields only to several.
        tested = np.bincount(question, self.share * voices.tested[table.source], table.questions) > self.turnout / 2
        backers = table.total(self.backers)
        united = table.highest(self.backers) > np.maximum(backers, UNITED) - 0.5
        guarded = (backers > 0) & ~ballots.several & (united | ~(table.closed & tested))
        self.limit = np.where(guarded, CROWD * (scipy.special.logit(PROVEN) + np.log(rivals)), np.inf)
        self.guarded = bool(guarded.any())

    def support(self, skills: Skills) -> tuple[np.ndarray, np.ndarray]:
        """Each candidate's log odds, and for each question the factor by which unproven sources were turned down."""
        table, proven = self.table, self.voices.proven
        factor = np.ones(table.questions)
        if not self.guarded:
            return self._support(skills, np.ones_like(proven)), factor
        crowd = self._support(skills, ~proven)
        trusted = self._support(skills, proven)
        backed = np.where(self.backers > 0, trusted, -np.inf)
        favourite = (backed >= table.highest(backed, -np.inf)[table.question] - 1e-9) & (self.backers > 0)
        lead = table.highest(crowd) - table.highest(np.where(favourite, crowd, 0))
        np.divide(self.limit, lead, out=factor, where=lead > self.limit)
        return trusted + crowd * factor[table.question], factor

    def voice(self, factor: np.ndarray) -> np.ndarray:
        """For each claim, the share of a whole voice that it has."""
        table = self.table
        return self.share * np.where(self.voices.proven[table.source], 1, factor[table.question[table.candidate]])

    def effect(self, voice: np.ndarray, correlation: float) -> np.ndarray:
        """By question, how many voices are worth an independent one: the design effect of a clustered sample."""
        turnout = self.table.total(np.bincount(self.table.candidate, voice, self.table.size))
        return np.where(self.table.ballots.several, 1, 1 + correlation * np.maximum(turnout - 2, 0))

    def probability(self, support: np.ndarray) -> np.ndarray:
        """What is missing from a question's total is the chance that the truth is a value that nobody named."""
        table = self.table
        if self.near is not None:
            support = support + self.near @ support
        top = table.highest(support)
        odds = np.exp(support - top[table.question]) * self.live
        if self.lore.labels:
            odds[table.grid] *= self.lore.rates
        chance = odds / (table.total(odds) + self.unnamed * np.exp(-top))[table.question]
        chance[self.several] = alone(support[self.several]) * self.live[self.several]
        return chance

    def _support(self, skills: Skills, among: np.ndarray) -> np.ndarray:
        table = self.table
        if table.grid.size < table.size:
            support = self.votes @ (weights(skills.accuracy) * among[:, None]).ravel()
        else:
            support = np.zeros(table.size)
        if table.grid.size:
            stress = np.minimum((skill_of(skills.confusion) / self.lore.usual_skill) ** self.lore.emphasis, MAX_STRESS)
            logs = np.log(skills.confusion) * (among * stress)[:, None, None]
            scores = np.asfortranarray(self.answers @ logs.reshape(-1, logs.shape[2]))
            support[table.grid] = scores - scores.min(axis=1, keepdims=True)
        return np.atleast_1d(support)

    def _nearness(self) -> "scipy.sparse.coo_array":
        table, ballots = self.table, self.table.ballots
        gap = np.array([self.lore.gaps.get(name, np.nan) for name in ballots.classes])
        first, second, distance = neighbours(table, self.open, NEIGHBOURS)
        lent = np.nan_to_num(NEARNESS * np.exp(-distance / gap[table.question[first]]))
        return scipy.sparse.coo_array(
            (np.tile(lent, 2), (np.r_[first, second], np.r_[second, first])), (table.size, table.size)
        )


def neighbours(table: Table, among: np.ndarray, reach: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pairs of rival numbers of one dimension that are at most `reach` places apart, and their distance."""
    ballots = table.ballots
    places = np.flatnonzero(among & ~(ballots.several | ballots.judgement)[table.question])
    places = places[np.isfinite(ballots.numbers[table.value[places]])]
    dimension = np.unique(np.array(ballots.dimensions, dtype=str), return_inverse=True)[1]
    kind = table.question[places] * len(dimension) + dimension[table.value[places]]
    number = ballots.numbers[table.value[places]]
    order = np.lexsort((number, kind))
    places, kind, number = places[order], kind[order], number[order]
    lower = [np.flatnonzero(kind[step:] == kind[:-step]) for step in range(1, reach + 1)]
    first, second = np.concatenate(lower), np.concatenate([each + step for step, each in enumerate(lower, 1)])
    return places[first], places[second], number[second] / 2 - number[first] / 2  # Halves cannot overflow.


def weights(accuracy: np.ndarray) -> np.ndarray:
    return np.maximum(scipy.special.logit(np.clip(accuracy, 0.001, 0.999)) + np.log(RIVALS), LEAST)


def alone(support: np.ndarray) -> np.ndarray:
    """The probability of a value that has this support and no rival."""
    return scipy.special.expit(support - np.log(RIVALS))


def _shares(table: Table, voices: Voices) -> np.ndarray:
    """Copies that name the same value share one voice, which goes to the proven ones among them if there are any."""
    share = voices.counted[table.source].astype(float)
    grouped = np.flatnonzero((np.bincount(voices.group)[voices.group] > 1)[table.source] & (share > 0))
    source = table.source[grouped]
    bloc = np.unique(table.candidate[grouped] * len(voices.group) + voices.group[source], return_inverse=True)[1]
    speaks = voices.proven[source] | (np.bincount(bloc, voices.proven[source]) == 0)[bloc]
    share[grouped] = speaks / np.bincount(bloc, speaks)[bloc]
    return share

"""Fits linear models that heed the rules to different degrees, and weighs them on cases that they have not seen."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from avatars.expertise.learning.model import Panel, link

PENALTIES = (1.0, 4.0, 16.0)
# How much of a label's score is taken on the rules' word: for each standard deviation of grade, and for firing.
LEANINGS = ((0.15, 0.0), (0.35, 0.0), (0.8, 0.0), (0.0, 0.5), (0.0, 1.0), (0.1, 0.7))
SHARPNESS = np.geomspace(1, 40, 14)
STANDARD = 0.6  # The spread of a graded conclusion as a feature.
ASIDE = 0.3  # The weight of the findings, for the member that goes mainly by graded conclusions.
HEED = 0.3  # The prior of members that heed the rules, before the rules' merit. That of the cases alone is 1.
TEMPER = 10  # Judges, beyond which each counts for less.
MOST_MEMBERS = 8
MOST_JUDGES = 1000  # Held-out cases by which members are weighed.
LOGISTIC_FROM = 60
FOLDS = 5


@dataclass(frozen=True)
class Member:
    slopes: np.ndarray
    offsets: np.ndarray
    held_out: np.ndarray  # Its probabilities for each judge, when fitted without it.
    prior: float
    informed: bool


class Trainer:
    """`plain` is the findings and earlier outcomes, `ruled` is `Theory.features`, and `truth` is by label."""

    def __init__(self, plain: np.ndarray, ruled: np.ndarray, truth: np.ndarray, several: bool) -> None:
        self.features = np.hstack([plain, ruled]).astype(float)
        self.width, self.truth, self.several = plain.shape[1], truth.astype(float), several
        self.means = self.features.mean(0)
        self.features -= self.means
        self.spreads = np.maximum(self.features[:, self.width :].std(0), 0.05)
        # The only case of its label cannot be predicted from the others, so it says nothing of any member.
        fair = np.ones(len(truth), dtype=bool) if several else truth @ truth.sum(0) > 1
        self.judges = np.flatnonzero(fair)[: max(50, min(MOST_JUDGES, 30_000 // truth.shape[1]))]

    @cached_property
    def merit(self) -> float:
        """The log odds that the rules' grades follow their labels as a sound theory's would, and not by chance."""
        cases, labels = self.truth.shape
        grades, truth = self.features[:, self.width : self.width + labels], self.truth - self.truth.mean(0)
        varies = (grades.std(0) > 1e-6) & (truth.std(0) > 0)
        if not varies.any():
            return 0.0
        correlations = (grades * truth).mean(0)[varies] / (grades.std(0) * truth.std(0))[varies]
        score = correlations.mean() * ((cases - 1) * varies.sum()) ** 0.5
        return float(np.clip(2.5 * score - 3, -4, 4))

    @cached_property
    def _by_degree(self) -> np.ndarray:
        """Which of the rules' features are grades. The others say what fired, which among few cases is mostly noise."""
        labels = self.truth.shape[1]
        conclusions = (len(self.spreads) - 2 * labels) // 2
        return np.repeat([True, False, True, False], [labels, labels, conclusions, conclusions])

    def alone(self) -> list[Member]:
        scales = np.zeros(self.features.shape[1])
        scales[: self.width] = 1
        return [*self._ridges(scales, [(0, 0)], 1), *self._logistic(scales, 1)]

    def informed(self) -> list[Member]:
        ruled = self.features[:, self.width :]
        varies = np.abs(ruled).max(0) > 1e-6
        if not varies.any():
            return []
        plain, nothing = np.ones(self.width), np.zeros(len(varies))
        standard = STANDARD * varies / self.spreads / max(1, varies.sum() / 16) ** 0.5
        both, only = np.concatenate([plain, standard]), np.concatenate([0 * plain, standard])
        prior = HEED * np.exp(self.merit)
        members = [
            *self._ridges(both, [(0, 0)], prior),
            *self._ridges(only, [(0, 0)], prior),
            *self._ridges(np.concatenate([ASIDE * plain, standard * self._by_degree]), [(0, 0)], 4 * prior),
            *self._logistic(both, prior),
        ]
        if varies[: 2 * self.truth.shape[1]].any():
            members += self._ridges(np.concatenate([plain, nothing]), list(LEANINGS), prior / 2)
            members += self._ridges(np.concatenate([0 * plain, nothing]), list(LEANINGS), prior / 2)
        return members

    def convene(self, members: list[Member]) -> tuple[Panel, np.ndarray, float]:
        """The panel, its probabilities for the judges, and the share of it that heeds the rules."""
        fits = np.array([self._likelihood(member.held_out) for member in members])
        # Tempered, because no member is the truth and an average of near equals beats the best of them.
        weights = np.log([member.prior for member in members]) + fits * min(
            1, (TEMPER / max(1, len(self.judges))) ** 0.5
        )
        best = np.argsort(-weights, kind="stable")[:MOST_MEMBERS]
        best = best[weights[best] > weights.max() - 5]
        shares, chosen = link(weights[best], several=False), [members[place] for place in best]
        slopes = np.array([member.slopes for member in chosen], dtype=np.float32)
        if not any(member.informed for member in members):
            slopes = slopes[:, : self.width]
        return (
            Panel(shares, slopes, np.array([member.offsets for member in chosen])),
            np.tensordot(shares, [member.held_out for member in chosen], 1),
            float(shares @ [member.informed for member in chosen]),
        )

    def _likelihood(self, probabilities: np.ndarray) -> np.ndarray:
        truth = self.truth[self.judges]
        if self.several:
            right = np.log(1e-3 + np.where(truth, probabilities, 1 - probabilities))
            return right.sum((-1, -2)) / truth.shape[1] ** 0.5  # Members of a set come and go together.
        return np.log(1e-3 + (probabilities * truth).sum(-1)).sum(-1)

    def _calibrated(
        self, slopes: np.ndarray, offsets: np.ndarray, scores: np.ndarray, prior: float, informed: bool, usual: float
    ) -> Member:
        """Sharpens or softens the scores until they are as sure as they are right."""
        sharpness = SHARPNESS * usual / 6
        tried = link(sharpness[:, None, None] * scores, self.several)
        best = np.argmax(self._likelihood(tried) - 1.5 * np.log(sharpness / usual) ** 2)
        return Member(
            sharpness[best] * slopes, sharpness[best] * (offsets - self.means @ slopes), tried[best], prior, informed
        )

    def _ridges(self, scales: np.ndarray, leanings: list[tuple[float, float]], prior: float) -> Iterator[Member]:
        """Ridge regressions towards what the rules say. Leaving one case out has a closed form."""
        cases, labels = self.truth.shape
        used = np.flatnonzero(scales)
        design = self.features[:, used] * scales[used]
        if wide := len(used) > cases:
            powers, left = np.linalg.eigh(design @ design.T)
        else:
            powers, right = np.linalg.eigh(design.T @ design)
        keep = powers > 1e-8
        powers = powers[keep]
        left = left[:, keep] if wide else design @ right[:, keep] / powers**0.5
        right = design.T @ left / powers**0.5 if wide else right[:, keep]
        # A few cases say little of how common each label is.
        pull = 1 / (cases + (1 if self.several else 2 * labels))
        even = 0.5 if self.several else 1 / labels
        penalties = PENALTIES if len(used) else PENALTIES[:1]
        for graded, fired in leanings:
            lean = np.zeros((len(scales), labels))
            if graded or fired:
                each = np.arange(labels)
                lean[self.width + each, each] = graded / self.spreads[:labels]
                lean[self.width + labels + each, each] = fired
            rest = self.truth - even - self.features[:, self.width :] @ lean[self.width :]
            offsets, projected = pull * rest.sum(0), left.T @ rest
            for penalty in penalties:
                kept = powers / (powers + penalty)
                slopes = lean.copy()
                slopes[used] += scales[used, None] * (right @ (projected * (kept / powers**0.5)[:, None]))
                judged = left[self.judges]
                errors = rest[self.judges] - rest.mean(0) - judged @ (projected * kept[:, None])
                errors /= np.maximum(1 - 1 / cases - judged**2 @ kept, 1e-9)[:, None]
                # Leaving a case out makes its label rarer, which is no fault of the member's.
                others = (rest.sum(0) - rest[self.judges]) / max(1, cases - 1)
                scores = self.truth[self.judges] - even - errors - others + offsets
                informed = bool(graded or fired or scales[self.width :].any())
                share = prior / len(penalties) / len(leanings)
                yield self._calibrated(
                    slopes, offsets, scores, share, informed, 6 if self.several else min(12, 3.5 + 0.35 * labels)
                )

    def _logistic(self, scales: np.ndarray, prior: float) -> Iterator[Member]:
        """Draws sharper borders than a ridge can, once there are cases enough to hold some out."""
        cases, labels = self.truth.shape
        used = np.flatnonzero(scales)
        if self.several or cases < LOGISTIC_FROM or labels < 2 or not len(used) or len(self.judges) < FOLDS:
            return
        # Imported here, so that a process that only consults never loads it.
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.linear_model import LogisticRegression

        design, answers = (self.features[:, used] * scales[used]).astype(np.float32), self.truth.argmax(1)

        def fitted(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            slopes, offsets = np.zeros((len(scales), labels)), np.full(labels, -10.0)
            present = np.unique(answers[rows])
            offsets[present] = 0
            if len(present) > 1:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore", ConvergenceWarning)
                    warnings.filterwarnings("ignore", "The number of unique classes")
                    model = LogisticRegression(tol=1e-3, max_iter=60).fit(design[rows], answers[rows])
                columns = present[-len(model.coef_) :]  # Of two labels, only the second has a score.
                slopes[np.ix_(used, columns)], offsets[columns] = model.coef_.T * scales[used, None], model.intercept_
            return slopes, offsets

        scores = np.zeros((len(self.judges), labels))
        folds = min(FOLDS, -(-len(self.judges) * FOLDS // cases))
        for fold in range(folds):
            out = self.judges[fold::folds]
            slopes, offsets = fitted(np.setdiff1d(np.arange(cases), out))
            scores[fold::folds] = self.features[out] @ slopes + offsets
        yield self._calibrated(*fitted(np.arange(cases)), scores, prior, bool(scales[self.width :].any()), 1.2)

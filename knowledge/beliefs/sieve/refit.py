"""Corrects weights by verified questions, which show what each source adds to the others."""

from dataclasses import replace

import numpy as np
import scipy

from knowledge.beliefs.sieve.model import Skills
from knowledge.beliefs.sieve.tally import LEAST, Tally, alone, weights

FEWEST = 30  # Verified questions with rival values.
STEPS = 25
MOST = 8  # About the weight of a source that is right 998 times in a thousand.


def refitted(tally: Tally, skills: Skills, effect: np.ndarray) -> Skills:
    """A conditional logit over the claimed values, with a unit normal prior around the weights learned so far."""
    table = tally.table
    telling = (table.total(table.true & tally.open) == 1) & (table.total(tally.open) > 1) & ~table.ballots.several
    if telling.sum() < FEWEST:
        return skills
    places = np.flatnonzero(telling[table.question] & tally.open)
    _, starts, question = np.unique(table.question[places], return_index=True, return_inverse=True)
    votes = scipy.sparse.csr_array(tally.votes.tocsr()[places] / effect[table.question[places], None])
    slots = np.unique(votes.indices)
    votes, true, before = votes[:, slots], table.true[places], weights(skills.accuracy).ravel()[slots]
    said = votes.T

    def loss(weight: np.ndarray) -> tuple[float, np.ndarray]:
        support = votes @ weight
        support -= np.maximum.reduceat(support, starts)[question]
        odds = np.exp(support)
        total, moved = np.bincount(question, odds), weight - before
        cost = np.log(total).sum() - support[true].sum() + moved @ moved / 2
        return cost, said @ (odds / total[question] - true) + moved

    fit = scipy.optimize.minimize(
        loss, before, jac=True, method="L-BFGS-B", bounds=[(LEAST, MOST)] * len(slots), options={"maxiter": STEPS}
    )
    accuracy = skills.accuracy.copy()
    accuracy.flat[slots] = alone(fit.x).round(6)
    return replace(skills, accuracy=accuracy)

"""Weighs claims by who makes them. Plain numpy, with no Django."""

from collections.abc import Sequence

import numpy as np

from knowledge.beliefs.sieve.ballots import Ballots, Memo, Prior, Profile, Settlement, Status

__all__ = ["Ballots", "Prior", "Profile", "Settlement", "Status", "judge", "profile_from", "settle"]


def profile_from(prior: Prior) -> Profile:
    count = 5 + prior.right + prior.wrong
    mean = (5 * (0.6 if prior.start is None else prior.start) + prior.right) / count
    spread = (mean * (1 - mean) / (count + 1)) ** 0.5
    return Profile(mean, spread, proven=mean >= 0.79, consulted=mean > 0.25 or prior.wrong < 5)


def settle(ballots: Ballots, priors: Sequence[Prior]) -> Settlement:
    from dataclasses import replace

    priors = list(priors)
    for q, s, v in zip(ballots.question.tolist(), ballots.source.tolist(), ballots.value.tolist(), strict=True):
        if q in ballots.verified:
            ok = v in ballots.verified[q]
            priors[s] = replace(priors[s], right=priors[s].right + ok, wrong=priors[s].wrong + (not ok))
    return judge(ballots, [profile_from(prior) for prior in priors], {})


def judge(ballots: Ballots, profiles: Sequence[Profile], memo: Memo) -> Settlement:
    odds = np.array([p.consulted * max(np.log(4 * p.authority / (1.001 - p.authority)), 0) for p in profiles])
    scores: list[dict[int, float]] = [{} for _ in ballots.classes]
    proven = set()
    for q, s, v in zip(ballots.question.tolist(), ballots.source.tolist(), ballots.value.tolist(), strict=True):
        scores[q][v] = scores[q].get(v, 0) + min(odds[s], 5)
        if profiles[s].proven:
            proven.add((q, v))
    rows, status, firm = [], np.zeros(len(scores), int), np.zeros(len(scores), bool)
    for q, score in enumerate(scores):
        top = max(score.values(), default=0)
        total = sum(np.exp(x - top) for x in score.values()) + 4 * np.exp(-top)
        p = {v: 1 / (1 + 4 * np.exp(-x)) if ballots.several[q] else np.exp(x - top) / total for v, x in score.items()}
        if q in ballots.verified:
            p = dict.fromkeys(p, 0.0) | dict.fromkeys(ballots.verified[q], 1.0)
        order = sorted(p, key=lambda v: (-p[v], ballots.values[v]))
        rows += [(q, v, p[v], p[v] >= 0.75) for v in order]
        if order and p[order[0]] >= 0.75:
            status[q], firm[q] = Status.HELD, q in ballots.verified or (p[order[0]] > 0.95 and (q, order[0]) in proven)
        elif len(order) > 1 and q not in ballots.verified and not ballots.several[q]:
            status[q] = Status.CONTESTED
    t = np.array(rows, dtype=float).reshape(-1, 4).T
    none = np.zeros(len(ballots.source), bool)
    return Settlement(
        t[0].astype(int), t[1].astype(int), t[2], t[3] > 0, status, firm, odds[ballots.source], none, profiles, {}
    )

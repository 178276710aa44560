"""How well a replica learns: from few cases, with good rules and with bad ones."""

from collections.abc import Iterator, Mapping

import numpy as np

from benchmarks.cases.data import Cases, accuracy, conclusion_of, logistic
from benchmarks.cases.theories import random_rules, wrong_rules

Row = dict[str, object]
BINS = 10


def _sizes(cases: Cases) -> tuple[int, ...]:
    first = max(10, len({conclusion_of(sample) for sample in cases.samples}))
    return first, 2 * first, 4 * first


def few_cases(sets: Mapping[str, Cases], seeds: int) -> Iterator[Row]:
    for name, cases in sets.items():
        for size in _sizes(cases):
            splits = [cases.split(size, seed) for seed in range(seeds)]
            row: Row = {"set": name, "cases": size, "logistic": np.mean([logistic(*split) for split in splits])}
            for source, rules in {"cases alone": "", "with rules": cases.rules or None}.items():
                row[source] = (
                    None if rules is None else np.mean([accuracy(cases.replica(a, rules), b) for a, b in splits])
                )
            yield row


def leave_one_out(sets: Mapping[str, Cases], seeds: int) -> Iterator[Row]:
    for name, cases in sets.items():
        if cases.rules and len(samples := cases.samples) <= 200:
            splits = [(samples[:out] + samples[out + 1 :], [samples[out]]) for out in range(len(samples))]
            yield {"set": name} | {
                source: np.mean([accuracy(cases.replica(taught, rules), tested) for taught, tested in splits])
                for source, rules in {"cases alone": "", "with rules": cases.rules}.items()
            }


def bad_rules(sets: Mapping[str, Cases], seeds: int) -> Iterator[Row]:
    for name, cases in sets.items():
        wrong = wrong_rules(cases) if "THEN conclusion" in cases.rules else None
        for size in _sizes(cases)[::2]:
            scores: dict[str, list[float]] = {"cases alone": [], "random rules": [], "wrong rules": []}
            for seed in range(seeds):
                taught, tested = cases.split(size, seed)
                for found, rules in zip(scores.values(), ("", random_rules(cases, seed), wrong), strict=True):
                    if rules is not None:
                        found.append(accuracy(cases.replica(taught, rules), tested))
            yield {"set": name, "cases": size} | {
                key: np.mean(found) if found else None for key, found in scores.items()
            }


def calibration(sets: Mapping[str, Cases], seeds: int) -> Iterator[Row]:
    """The gap is between confidence and accuracy, averaged over ten bins of confidence."""
    for name, cases in sets.items():
        for splits in (
            [cases.split(_sizes(cases)[1], s) for s in range(seeds)],
            [cases.hold_out(s) for s in range(seeds)],
        ):
            results = []
            for taught, tested in splits:
                replica = cases.replica(taught, cases.rules)
                for sample in tested:
                    opinion = replica.consult(sample.findings)
                    label, chance = opinion.verdicts[0].ranking[0]
                    results.append((label == conclusion_of(sample), chance, opinion.unfamiliar))
            right, sure, unfamiliar = np.array(results, dtype=float).T
            yield {
                "set": name,
                "cases": len(splits[0][0]),
                "logistic": np.mean([logistic(*split) for split in splits]),
                "accuracy": right.mean(),
                "confidence": sure.mean(),
                "gap": np.abs(np.bincount((sure * BINS).astype(int), right - sure)).sum() / len(right),
                "called unfamiliar": unfamiliar.mean(),
            }

"""Sets of claims with known answers, read from a folder or made up."""

import csv
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path

import numpy as np

from knowledge.beliefs.sieve import Ballots
from knowledge.beliefs.values import class_of, size_of, value_key


@dataclass(frozen=True)
class ClaimSet:
    name: str
    claims: list[tuple[str, str, str]]  # Source, question and value key.
    truth: dict[str, str]

    @cached_property
    def questions(self) -> list[str]:
        return list(dict.fromkeys(question for _, question, _ in self.claims))

    def ballots(self, verified: Collection[int] = ()) -> Ballots:
        ballots = self._ballots
        numbers = {key: number for number, key in enumerate(ballots.values)}
        return replace(ballots, verified={q: frozenset({numbers[self.truth[self.questions[q]]]}) for q in verified})

    @cached_property
    def _ballots(self) -> Ballots:
        sources, questions, values = (defaultdict[str, int](count().__next__) for _ in range(3))
        rows = np.array([(sources[source], questions[asked], values[key]) for source, asked, key in self.claims])
        keys = list(dict.fromkeys([*values, *self.truth.values()]))
        sizes = [size_of(key) or (np.nan, "") for key in keys]
        return Ballots(
            question=rows[:, 1].copy(),
            source=rows[:, 0].copy(),
            value=rows[:, 2].copy(),
            fresh=np.ones(len(rows), dtype=bool),
            sources=list(sources),
            values=keys,
            numbers=np.array([size for size, _ in sizes], dtype=float),
            dimensions=[dimension for _, dimension in sizes],
            classes=[class_of(question) for question in questions],
            several=np.zeros(len(questions), dtype=bool),
            judgement=np.zeros(len(questions), dtype=bool),
        )

    def half(self, seed: int) -> "ClaimSet":
        """With a random half of the sources."""
        sources = sorted({source for source, _, _ in self.claims})
        kept = set(np.random.default_rng(seed).permutation(sources)[: len(sources) // 2].tolist())
        return ClaimSet(self.name, [claim for claim in self.claims if claim[0] in kept], self.truth)


def read(folder: Path) -> ClaimSet:
    def rows(name: str) -> list[dict[str, str]]:
        with (folder / name).open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    claims = dict.fromkeys((row["source"], row["question"], value_key(row["value"])) for row in rows("claims.csv"))
    return ClaimSet(folder.name, list(claims), {row["question"]: value_key(row["value"]) for row in rows("truth.csv")})


def made_up(
    name: str, accuracies: Collection[float], *, questions: int, labels: int, each: int, copies: int = 0
) -> ClaimSet:
    """`each` sources answer every question, and the first source has so many `copies`."""
    random, accuracy = np.random.default_rng(0), np.array(accuracies)
    truth = random.integers(labels, size=(questions, 1))
    seats = len(accuracy) // each
    source = np.arange(each) * seats + random.integers(seats, size=(questions, each))
    mistake = (truth + random.integers(1, labels, size=source.shape)) % labels
    given = np.where(random.random(source.shape) < accuracy[source], truth, mistake)
    claims = [
        (f"s{who}", f"q{question}", f"v{value}")
        for question, row in enumerate(zip(source.tolist(), given.tolist(), strict=True))
        for who, value in zip(*row, strict=True)
    ]
    claims += [(f"copy{copy}", asked, key) for copy in range(copies) for who, asked, key in claims if who == "s0"]
    return ClaimSet(name, claims, {f"q{question}": f"v{value}" for question, value in enumerate(truth.ravel())})


def made_up_sets() -> list[ClaimSet]:
    return [
        made_up("few experts", [0.9] * 4 + [0.22] * 46, questions=40, labels=5, each=50),
        made_up("copied feed", [0.55] + [0.75] * 5, questions=500, labels=200, each=6, copies=7),
        made_up("sparse crowd", [0.55, 0.7, 0.9] * 100, questions=2000, labels=2, each=3),
    ]


def crowd(claims: int) -> ClaimSet:
    """Ten claims a question, and five hundred a source."""
    accuracies = np.random.default_rng(1).uniform(0.3, 0.9, claims // 500).tolist()
    return made_up(f"{claims:,} claims", accuracies, questions=claims // 10, labels=4, each=10)

"""Sets of cases, ways to split them, and the logistic regression that they are compared with."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from random import Random

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from avatars.expertise.learning import Replica, fit
from avatars.expertise.skeleton import skeleton_of
from avatars.expertise.vocabulary import CONCLUSION, Findings, Kind, Sample, Term, Vocabulary

MOST_TESTS = 100


@dataclass(frozen=True)
class Cases:
    terms: list[Term]
    samples: list[Sample]
    rules: str = ""

    def split(self, size: int, seed: int) -> tuple[list[Sample], list[Sample]]:
        """So many cases to teach, dealt evenly from the conclusions, and some of the rest to test."""
        shuffled = Random(seed).sample(self.samples, len(self.samples))
        piles: dict[str, list[Sample]] = {}
        for sample in shuffled:
            piles.setdefault(conclusion_of(sample), []).append(sample)
        taught = [sample for deal in zip_longest(*piles.values()) for sample in deal if sample][:size]
        used = {sample.id for sample in taught}
        rest = [sample for sample in self.samples if sample.id not in used]
        return taught, Random(-1 - seed).sample(rest, min(MOST_TESTS, len(rest)))

    def hold_out(self, seed: int) -> tuple[list[Sample], list[Sample]]:
        """Four fifths to teach and a fifth to test."""
        shuffled = Random(seed).sample(self.samples, len(self.samples))
        return shuffled[len(shuffled) // 5 :], shuffled[: len(shuffled) // 5]

    def replica(self, taught: Sequence[Sample], rules: str = "") -> Replica:
        """Its vocabulary knows only the values of the cases taught."""
        terms = [
            term.with_values({str(case.findings[term.name]) for case in taught if term.name in case.findings})
            if term.kind == Kind.CHOICE
            else term
            for term in self.terms
        ]
        skeleton = skeleton_of(Vocabulary([*terms, Term.outcome(CONCLUSION)]), rules)
        return fit(skeleton.vocabulary, skeleton.rules, taught)


def read(folder: Path) -> Cases:
    with (folder / "cases.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    terms = [
        Term(name, Kind.FLAG if {row[name] for row in rows} <= {"yes", "no", ""} else Kind.CHOICE)
        for name in rows[0]
        if name != CONCLUSION
    ]
    samples = [
        Sample(
            number,
            {t.name: row[t.name] == "yes" if t.kind == Kind.FLAG else row[t.name] for t in terms if row[t.name]},
            {CONCLUSION: row[CONCLUSION]},
        )
        for number, row in enumerate(rows)
    ]
    rules = folder / "rules.txt"
    return Cases(terms, samples, rules.read_text(encoding="utf-8") if rules.exists() else "")


def conclusion_of(sample: Sample) -> str:
    return str(sample.outcomes[CONCLUSION])


def is_right(replica: Replica, findings: Findings, sample: Sample) -> bool:
    return replica.consult(findings).verdicts[0].value == conclusion_of(sample)


def accuracy(replica: Replica, tested: Sequence[Sample]) -> float:
    return float(np.mean([is_right(replica, sample.findings, sample) for sample in tested]))


def logistic(taught: Sequence[Sample], tested: Sequence[Sample]) -> float:
    """With a column for each value, and numbers standardised."""
    rows = [{name: v if isinstance(v, float) else str(v) for name, v in s.findings.items()} for s in (*taught, *tested)]
    vectorizer = DictVectorizer(sparse=False).fit(rows[: len(taught)])
    table = vectorizer.transform(rows)
    numbers = ["=" not in name for name in vectorizer.feature_names_]
    known = table[: len(taught), numbers]
    table[:, numbers] = (table[:, numbers] - known.mean(0)) / known.std(0)
    model = LogisticRegression(max_iter=1000).fit(table[: len(taught)], [conclusion_of(each) for each in taught])
    return model.score(table[len(taught) :], [conclusion_of(each) for each in tested])

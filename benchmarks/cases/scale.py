"""What ten times the rules or cases cost, as a ratio within one run, and how soon bad rule text is refused."""

import time
import tracemalloc
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from random import Random

from avatars.expertise.learning import Replica
from avatars.expertise.vocabulary import CONCLUSION, Kind, Sample, Term
from benchmarks.cases.data import Cases
from benchmarks.cases.learning import Row
from benchmarks.cases.theories import random_rules, syndromes
from brainhub.rules import RuleError, parse


def _seconds(work: Callable[[], object]) -> float:
    """Processor time, the best of two."""
    times = []
    for _ in range(2):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def _megabytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak // 2**20


def _use(cases: Cases, rules: str) -> None:
    replica = cases.replica(cases.samples, rules)
    Replica.loads(replica.dumps(), replica.vocabulary, replica.theory.rules).consult(cases.samples[0].findings)


def _many(cases: Cases, count: int) -> Cases:
    """With a number, a column of 5,000 values, and one that differs in every case."""
    random = Random(0)
    samples = [
        Sample(
            number,
            {**like.findings, "age": random.uniform(0, 90), "town": f"t{random.randrange(5000)}", "file": f"f{number}"},
            {CONCLUSION: like.outcomes[CONCLUSION]},
        )
        for number, like in enumerate(random.choices(cases.samples, k=count))
    ]
    return Cases(
        [*cases.terms, Term("age", Kind.NUMBER), Term("town", Kind.CHOICE), Term("file", Kind.CHOICE)], samples
    )


def scale(sets: Mapping[str, Cases], seeds: int) -> Iterator[Row]:
    """Parsing, fitting, storing, loading and one consultation."""
    cases = syndromes()
    lines = random_rules(cases, 0, 7000).splitlines()
    works = {
        "10,000 rules": [partial(_use, cases, "\n".join(lines[:count])) for count in (1000, 10_000)],
        "100,000 cases": [partial(_use, _many(cases, count), cases.rules) for count in (10_000, 100_000)],
    }
    for name, (small, large) in works.items():
        tenth, whole = _seconds(small), _seconds(large)
        yield {
            "of": name,
            "a tenth, s": f"{tenth:.2f}",
            "all, s": f"{whole:.2f}",
            "ratio": f"{whole / tenth:.1f}",
            "peak, MB": _megabytes(large),
        }


def refusals(sets: Mapping[str, Cases], seeds: int) -> Iterator[Row]:
    texts = {
        "100,000 brackets deep": f"IF {'(' * 100_000}a{')' * 100_000} THEN b",
        "20 million characters": "IF a THEN b\n" * 1_700_000,
    }
    for name, text in texts.items():
        start, code = time.process_time(), None
        try:
            parse(text)
        except RuleError as error:
            code = error.code
        yield {"rule text": name, "refused as": code, "ms": f"{1000 * (time.process_time() - start):.1f}"}

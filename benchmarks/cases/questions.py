"""How few questions a replica needs, and how its consultations end."""

from collections.abc import Iterator, Mapping
from random import Random

import numpy as np

from avatars.expertise.learning import Replica
from avatars.expertise.vocabulary import Kind, Sample, Value
from benchmarks.cases.data import Cases, conclusion_of, is_right
from benchmarks.cases.learning import Row

TESTS = 25  # For each seed.
WITHIN = 0.02


def _dialogue(replica: Replica, sample: Sample, opening: dict[str, Value | None], blank: bool | None) -> list[bool]:
    """Whether the verdict is right at first, and after each answer. `blank` answers what the record leaves out."""
    findings, rights = dict(opening), []
    while True:
        opinion = replica.consult(findings)
        rights.append(opinion.verdicts[0].value == conclusion_of(sample))
        if opinion.ask_next is None:
            return rights
        findings[opinion.ask_next] = sample.findings.get(opinion.ask_next, blank)


def _is_sparse(cases: Cases) -> bool:
    flags = all(term.kind == Kind.FLAG for term in cases.terms)
    return flags and np.mean([len(sample.findings) for sample in cases.samples]) < len(cases.terms) / 2


def questions(sets: Mapping[str, Cases], seeds: int) -> Iterator[Row]:
    """From no findings. "Needed" is the fewest questions that bring accuracy within two points of the full record's."""
    for name, cases in sets.items():
        if _is_sparse(cases):
            continue
        names, chosen, shuffled, lengths = [term.name for term in cases.terms], [], [], []
        for seed in range(seeds):
            taught, tested = cases.hold_out(seed)
            replica, random = cases.replica(taught, cases.rules), Random(seed)
            for sample in tested[:TESTS]:
                rights = _dialogue(replica, sample, {}, None)
                lengths.append(len(rights) - 1)
                chosen.append(rights + rights[-1:] * (len(names) + 1 - len(rights)))
                answers = [(each, sample.findings.get(each)) for each in random.sample(names, len(names))]
                shuffled.append([is_right(replica, dict(answers[:count]), sample) for count in range(len(names) + 1)])
        by_choice, by_chance = np.mean(chosen, 0), np.mean(shuffled, 0)
        enough = by_chance[-1] - WITHIN
        yield {
            "set": name,
            "full record": by_chance[-1],
            "half of it": by_chance[len(names) // 2],
            "when it stops": by_choice[-1],
            "mean questions": f"{np.mean(lengths):.1f}",
            "needed, chosen": int(np.argmax(by_choice >= enough)) if by_choice.max() >= enough else None,
            "needed, random": int(np.argmax(by_chance >= enough)),
        }


def sparse_records(sets: Mapping[str, Cases], seeds: int) -> Iterator[Row]:
    """The user opens with one symptom, and says no, or does not know, where the record is blank."""
    for name, cases in sets.items():
        for answer, blank in {"no": False, "don't know": None}.items() if _is_sparse(cases) else ():
            results = []
            for seed in range(seeds):
                taught, tested = cases.hold_out(seed)
                replica, random = cases.replica(taught), Random(seed)
                for sample in tested[:TESTS]:
                    present = [each for each, value in sample.findings.items() if value]
                    rights = _dialogue(replica, sample, {random.choice(present): True} if present else {}, blank)
                    results.append((is_right(replica, sample.findings, sample), rights[0], rights[-1], len(rights) - 1))
            full, first, last, lengths = np.array(results).T
            yield {
                "set": name,
                "answer": answer,
                "full record": full.mean(),
                "opening alone": first.mean(),
                "when it stops": last.mean(),
                "mean questions": f"{lengths.mean():.1f}",
                "most": int(lengths.max()),
            }

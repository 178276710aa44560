"""Prints the sieve's figures beside crowd-kit's, and fails if a target is missed."""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.beliefs.data import ClaimSet, crowd, made_up_sets, read
from benchmarks.beliefs.figures import quality, seconds, withstood

SEEDS = 10
HALVES = 5


def crowd_kit(sets: Sequence[ClaimSet]) -> list[dict[str, Any]]:
    script = Path(__file__).with_name("rival.py")
    command = ["uv", "run", "--quiet", "--no-project", "--isolated", "--python", sys.executable, "--with", "crowd-kit"]
    claims = json.dumps([each.claims for each in sets])
    done = subprocess.run(
        [*command, "python", "-I", script], input=claims, stdout=subprocess.PIPE, text=True, check=True
    )
    return json.loads(done.stdout)


def accuracy(claims: ClaimSet, answers: dict[str, str]) -> float:
    return float(np.mean([answers[each] == claims.truth[each] for each in claims.questions if each in claims.truth]))


def report_quality(sets: Sequence[ClaimSet]) -> np.ndarray:
    print("\n| Set | Accuracy | ECE | A fifth verified | ECE | Half the sources | ECE |\n|" + "---|" * 7)
    rows = {
        each.name: np.r_[
            quality(each),
            np.mean([quality(each, 0.2, seed) for seed in range(SEEDS)], axis=0),
            np.mean([quality(each.half(seed)) for seed in range(HALVES)], axis=0),
        ]
        for each in sets
    }
    mean = np.mean(list(rows.values()), axis=0)
    for name, row in (rows | {"Mean": mean}).items():
        print(f"| {name} |", *(f"{right:.1%} | {error:.3f} |" for right, error in row.reshape(-1, 2)))
    return mean


def report_rival(sets: Sequence[ClaimSet]) -> float:
    print("\n| Set | Majority vote | Dawid-Skene | Its seconds | The sieve's | Times as fast |\n|" + "---|" * 6)
    ratios = []
    for each, rival in zip(sets, crowd_kit(sets), strict=True):
        own = seconds(each)
        ratios.append(rival["seconds"] / own)
        scores = (f"{accuracy(each, rival[method]):.1%} |" for method in ("majority", "dawid_skene"))
        print(f"| {each.name} |", *scores, f"{rival['seconds']:.3f} | {own:.3f} | {ratios[-1]:.1f} |")
    return min(ratios)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="has a folder for each set, with claims.csv and truth.csv")
    parser.add_argument("--alone", action="store_true", help="without crowd-kit")
    arguments = parser.parse_args()
    sets = [read(path.parent) for path in sorted(arguments.folder.glob("*/claims.csv"))]
    if not sets:
        parser.error(f"no folder in {arguments.folder} has a claims.csv")

    plain, error, verified, verified_error, *_ = report_quality(sets)
    report_quality(made_up_sets())
    smaller = crowd(100_000)
    growth = seconds(crowd(1_000_000)) / seconds(smaller)
    kept = min(withstood(verified=record, lies=lies) for record in (5, 50) for lies in (1, 100))
    targets = [
        (f"Accuracy with nothing verified: {plain:.1%}", plain >= 0.73),
        (f"Accuracy with a fifth verified: {verified:.1%}", verified >= 0.78),
        (f"Calibration error: {error:.3f}, and {verified_error:.3f} verified", max(error, verified_error) < 0.1),
        (f"Truths held by three good sources against fifty new ones: {kept:.0%}", kept == 1),
        (f"A million claims against a hundred thousand: {growth:.1f} times", growth <= 12),
    ]
    if not arguments.alone:
        ratio = report_rival([*sets, smaller])
        targets.append((f"As fast as Dawid-Skene: at least {ratio:.1f} times", ratio >= 3))
    print("", *(f"{'met   ' if met else 'MISSED'} {figure}" for figure, met in targets), sep="\n")
    return int(not all(met for _, met in targets))


if __name__ == "__main__":
    sys.exit(main())

"""How many concepts are mapped rightly, and how well the collision tells true analogies from random pairs.

    uv run python benchmarks/analogies.py DATA_FOLDER [--vectors FOLDER] [--unlisted N]

Each line of a .jsonl file in DATA_FOLDER holds two systems, a and b (name, text, concepts), and their right pairs.
"""

import json
import random
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import numpy as np
import scipy

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.brain.vectors import remembered_vectors
from brainhub.language.encoders import default_encoder
from creativity.alignment import align
from creativity.reading import map_of
from creativity.shapes import USUAL_ENTROPY, Encode, Map, band

Item = dict[str, Any]
Couple = tuple[Map, Map]


def by_names(item: Item, encode: Encode) -> list[tuple[str, str]]:
    """The baseline: the best assignment by the names' vectors alone."""
    a, b = item["a"]["concepts"], item["b"]["concepts"]
    rows, columns = scipy.optimize.linear_sum_assignment(encode(a) @ encode(b).T, maximize=True)
    return [(a[row], b[column]) for row, column in zip(rows, columns, strict=True)]


def report_mapping(label: str, items: Sequence[Item], found: Sequence[Sequence[tuple[str, str]]]) -> None:
    right = np.array([sum([*pair] in item["pairs"] for pair in each) for item, each in zip(items, found, strict=True)])
    asked = np.array([len(item["pairs"]) for item in items])
    draws = np.random.default_rng(0).integers(len(items), size=(2000, len(items)))
    low, high = np.quantile(right[draws].sum(axis=1) / asked[draws].sum(axis=1), [0.025, 0.975])
    click.echo(f"  {label}: {right.sum() / asked.sum():.1%} of {asked.sum()} (95% interval {low:.0%} to {high:.0%})")


def strangers(couples: Sequence[Couple]) -> list[Couple]:
    """Each first system with the second of another analogy, one that shares no system with its own."""
    chance = random.Random(0)
    names = [{a.name.casefold(), b.name.casefold()} for a, b in couples]
    drawn = []
    for (a, _), own in zip(couples, names, strict=True):
        if others := [b for (_, b), theirs in zip(couples, names, strict=True) if own.isdisjoint(theirs)]:
            drawn.append((a, chance.choice(others)))
    return drawn


def near_copy(map: Map) -> Map:
    """The map without every fourth concept, and so without their relations."""
    return replace(map, concepts=tuple(concept for n, concept in enumerate(map.concepts, 1) if n % 4))


def report_collisions(couples: Sequence[Couple], encode: Encode) -> None:
    groups = {
        "true": couples,
        "random": strangers(couples),
        "near copy": [(a, near_copy(a)) for a, _ in couples if len(a.concepts) >= 4],
        "identical": [(a, a) for a, _ in couples],
    }
    found = {name: np.array([align(a, b, encode).collision for a, b in each]) for name, each in groups.items() if each}
    low, high = band(USUAL_ENTROPY)
    for name, each in found.items():
        below, above = np.mean(each < low), np.mean(each > high)
        click.echo(
            f"    {name:9} {len(each):4} pairs, median {np.median(each):.2f}:"
            f" {below:4.0%} below, {np.mean((low <= each) & (each <= high)):4.0%} within, {above:4.0%} above the band"
        )
    if "random" in found:
        wins = np.sign(np.subtract.outer(found["true"], found["random"]))
        click.echo(f"    AUC, true against random: {(wins.mean() + 1) / 2:.3f}")


def report(items: Sequence[Item], encode: Encode, unlisted: int) -> None:
    couples = [(map_of(**item["a"]), map_of(**item["b"])) for item in items]
    mapped = [[(pair.a, pair.b) for pair in align(a, b, encode, complete=True).pairs] for a, b in couples]
    report_mapping("mapped rightly", items, mapped)
    report_mapping("by names alone", items, [by_names(item, encode) for item in items])
    click.echo("  collision, with the concepts given")
    report_collisions(couples, encode)
    if unlisted:
        click.echo("  collision, with the concepts read from the texts")
        sample = random.Random(0).sample(items, min(unlisted, len(items)))
        maps = [[map_of(item[side]["name"], item[side]["text"]) for side in "ab"] for item in sample]
        report_collisions([(a, b) for a, b in maps], encode)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--vectors", type=click.Path(file_okay=False, path_type=Path), help="Keep the vectors in this folder.")
@click.option("--unlisted", type=click.IntRange(0), default=40, help="Analogies a file to try without their concepts.")
def main(folder: Path, vectors: Path | None, unlisted: int) -> None:
    if not (files := sorted(folder.rglob("*.jsonl"))):
        raise click.UsageError(f"{folder} holds no .jsonl file.")
    with TemporaryDirectory() as scratch, remembered_vectors(vectors or Path(scratch)):
        for file in files:
            items = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines() if line.strip()]
            click.echo(f"{file.stem}: {len(items)} analogies")
            report(items, default_encoder().encode, unlisted)


if __name__ == "__main__":
    main()

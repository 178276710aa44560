"""A set of labelled requests, and the made-up replies that go with it."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import click

POOL = 40  # Training requests an intent, from which every seed draws.
LEAST_INTENTS = 20


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    intent: str | None  # None where it is out of scope.


@dataclass(frozen=True, slots=True)
class Intents:
    train: dict[str, list[str]]
    test: dict[str, list[str]]
    out_of_scope: list[str]
    domains: dict[str, str]

    @classmethod
    def read(cls, folder: Path) -> "Intents":
        train, test, domains = defaultdict(list), defaultdict(list), {}
        for row in _rows(folder / "train.jsonl"):
            train[row["intent"]].append(row["text"])
            domains[row["intent"]] = row.get("domain", "")
        for row in _rows(folder / "test.jsonl"):
            test[row["intent"]].append(row["text"])
        pools = {
            intent: Random(intent).sample(texts, min(POOL, len(texts)))
            for intent, texts in train.items()
            if intent in test
        }
        if len(pools) < LEAST_INTENTS:
            raise click.ClickException(f"Give at least {LEAST_INTENTS} intents with both training and test requests.")
        return cls(pools, dict(test), [row["text"] for row in _rows(folder / "oos.jsonl")], domains)


def keyword(intent: str, variant: str = "") -> str:
    """A made-up word, by which a reply is recognised however it is laid out."""
    random = Random(f"{intent} {variant}")
    return "".join(random.choice("bdfgklmnprstvz") + random.choice("aou") for _ in range(5))


def reply(intent: str, variant: str = "") -> str:
    """All replies follow one pattern, as a help desk's do, so that their wording does not tell skills apart."""
    return f"Our guide to {intent.replace('_', ' ')} covers that, under the heading {keyword(intent, variant)}."


def _rows(file: Path) -> list[dict[str, Any]]:
    if not file.is_file():
        raise click.ClickException(f"{file} is missing.")
    return [json.loads(line) for line in file.read_text(encoding="utf-8").split("\n") if line.strip()]

"""How many contradictions are noticed, and how many false alarms texts that do not contradict each other raise.

    uv run python benchmarks/contradictions.py DATA_FOLDER

Beneath DATA_FOLDER, each pairs.jsonl (a, b, label) is scored, and each passages.jsonl (title, text) and faq.jsonl
(question, answer) is compared with itself. Every statement meets every other, which is more than intake compares.
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from knowledge.beliefs.statements import Agreement, Difference, Statement, compare, statements_of, weigh

Pair = tuple[str, str, bool]

ROOT = Path(__file__).resolve().parents[1]
BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}


def rows_of(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def untokenised(text: str) -> str:
    text = re.sub("|".join(BRACKETS), lambda match: BRACKETS[match.group()], text)
    return re.sub(r" (?=[,.;:)\]]|'s|n't)|(?<=[(\[]) ", "", text)


def score(name: str, pairs: Sequence[Pair]) -> None:
    raised = [contradicts for a, b, contradicts in pairs if isinstance(compare(a, b), Difference)]
    right, wanted = sum(raised), sum(contradicts for _, _, contradicts in pairs)
    precision, recall = right / max(len(raised), 1), right / max(wanted, 1)
    click.echo(
        f"{name}: {len(pairs)} pairs, precision {precision:.0%} ({right}/{len(raised)}),"
        f" recall {recall:.0%} ({right}/{wanted})"
    )


def alarms(documents: Sequence[tuple[str, str]]) -> Iterator[Difference | Agreement]:
    naming = defaultdict[str, list[Statement]](list)
    for title, text in documents:
        statements = statements_of(text, [title])
        yield from (result for a in statements for b in naming[a.lead] if (result := weigh(a, b)) and result.conflicts)
        for statement in statements:
            for concept in statement.concepts | statement.context.concepts:
                naming[concept].append(statement)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    for path in sorted(folder.rglob("pairs.jsonl")):
        pairs = [(untokenised(row["a"]), untokenised(row["b"]), row["label"] == "refutes") for row in rows_of(path)]
        score(path.parent.name, pairs)
        score(
            "  with a digit or a negation in the claim",
            [each for each in pairs if re.search(r"\d|\b(?:not|never|no)\b|n't", each[1])],
        )
    for path in sorted((ROOT / "tests/beliefs/statements").glob("*.txt")):
        lines = [(line[0], *line[2:].rsplit(" | ", 1)) for line in path.read_text().splitlines() if line[0] != "#"]
        score(path.stem, [(a, b, mark == "!") for mark, a, b in lines])
    for name, title, text in (("passages.jsonl", "title", "text"), ("faq.jsonl", "question", "answer")):
        for path in sorted(folder.rglob(name)):
            found = list(alarms(documents := [(row[title], row[text]) for row in rows_of(path)]))
            click.echo(f"{path.parent.name}: {len(documents)} documents, {len(found)} alarms")
            for each in found:
                click.echo(f"  {each.sentence_a} | {each.sentence_b}")


if __name__ == "__main__":
    main()

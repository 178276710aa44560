"""The figures of docs/benchmarks/cases.md, as Markdown tables.

    uv run python -m benchmarks.cases DATA_FOLDER [--seeds 20] [--only EXPERIMENT] [--set NAME]

DATA_FOLDER has a folder for each set, with cases.csv (findings and `conclusion`) and perhaps rules.txt.
"""

from pathlib import Path

import click

from benchmarks.cases.data import read
from benchmarks.cases.learning import bad_rules, calibration, few_cases, leave_one_out
from benchmarks.cases.questions import questions, sparse_records
from benchmarks.cases.scale import refusals, scale
from benchmarks.cases.theories import MADE_UP

EXPERIMENTS = {
    experiment.__name__: experiment
    for experiment in (few_cases, leave_one_out, bad_rules, calibration, questions, sparse_records, scale, refusals)
}


def _cell(value: object) -> str:
    return "–" if value is None else f"{value:.1%}" if isinstance(value, float) else str(value)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seeds", default=20, type=click.IntRange(1))
@click.option("--only", multiple=True, type=click.Choice(list(EXPERIMENTS)))
@click.option("--set", "names", multiple=True)
def main(folder: Path, seeds: int, only: tuple[str, ...], names: tuple[str, ...]) -> None:
    sets = {path.parent.name: read(path.parent) for path in sorted(folder.rglob("cases.csv"))}
    if not sets:
        raise click.ClickException(f"There is no cases.csv under {folder}.")
    sets |= {make.__name__: make() for make in MADE_UP}
    sets = {name: cases for name, cases in sets.items() if name in names or not names}
    for name in only or EXPERIMENTS:
        click.echo(f"\n## {name}\n")
        for number, row in enumerate(EXPERIMENTS[name](sets, seeds)):
            if not number:
                click.echo(f"| {' | '.join(row)} |\n{'|---' * len(row)}|")
            click.echo(f"| {' | '.join(map(_cell, row.values()))} |")


if __name__ == "__main__":
    main()

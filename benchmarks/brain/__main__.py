"""python -m benchmarks.brain DATA_FOLDER [--only NAME] [--seeds N] [--size FACTOR]"""

import time
from importlib import import_module
from pathlib import Path
from random import Random

import click

from benchmarks.brain.data import Intents
from benchmarks.brain.figures import table
from benchmarks.brain.installation import temporary_installation
from benchmarks.brain.vectors import remembered_vectors

EXPERIMENTS = ("accuracy", "corrections", "poisoning", "ablation", "manners", "growth", "products", "reflex", "scale")


@click.command()
@click.argument("data_folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(EXPERIMENTS), multiple=True, help="Run this experiment. May be repeated.")
@click.option("--seeds", type=click.IntRange(1), default=3, show_default=True)
@click.option("--size", type=click.FloatRange(0.5), default=1.0, show_default=True, help="Scales skills and requests.")
def main(data_folder: Path, only: tuple[str, ...], seeds: int, size: float) -> None:
    """Measures the central brain through its services, on a temporary installation.

    DATA_FOLDER holds train.jsonl, test.jsonl and oos.jsonl, whose rows have a text, an intent and perhaps a domain.
    """
    intents = Intents.read(data_folder)
    with temporary_installation() as installation, remembered_vectors(installation.cache / "benchmarks"):
        # Models can be imported only now that Django is set up.
        from benchmarks.brain.world import World

        for name in only or EXPERIMENTS:
            experiment, began = import_module(f"benchmarks.brain.experiments.{name}"), time.monotonic()
            runs = []
            for seed in range(seeds):
                with World(intents, Random(f"{name} {seed}"), size).entered() as world:
                    runs.append(experiment.run(world))
            click.echo(f"\n## {name}\n\n{experiment.__doc__}\n\n{table(runs)}")
            click.echo(f"\n{seeds} seeds at size {size:g}, in {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()

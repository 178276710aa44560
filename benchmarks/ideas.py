"""What a search for ideas costs among 100 domains against 10, and when it is repeated.

    uv run python -m benchmarks.ideas ANALOGIES_FOLDER

Each domain is one text of the folder's scar-en.jsonl. Maps are built beforehand, as the scheduler would.
"""

import json
import time
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.brain.installation import temporary_installation

TARGETS = 5


def measure(systems: Sequence[dict]) -> tuple[float, float]:
    """Seconds for a first run by each of a few avatars, and for the same runs again."""
    from avatars.profiles.services import avatar_create
    from brainhub.events.runner import job_run_next
    from brainhub.tenants.actors import Actor
    from brainhub.tenants.scope import tenant_scope
    from brainhub.tenants.services import tenant_create
    from creativity.maps.atlas import Atlas
    from creativity.runs.services import run_start
    from knowledge.library.services import document_add_text

    def work() -> None:
        while job_run_next():
            pass

    with tenant_scope(tenant := tenant_create(name=f"{len(systems)} domains").pk):
        actor = Actor.system(tenant)
        avatars = [avatar_create(actor=actor, name="Expert", domain=f"d{n}/{s['name']}") for n, s in enumerate(systems)]
        for avatar, system in zip(avatars, systems, strict=True):
            document_add_text(actor=actor, collection=avatar.collection, title=system["name"], text=system["text"])
        work()
        Atlas().refresh()

        def runs() -> float:
            start = time.perf_counter()
            for avatar, system in zip(avatars[:TARGETS], systems, strict=False):
                run_start(actor=actor, avatar=avatar, problem=f"How can we improve the {system['name']}?")
                work()
            return (time.perf_counter() - start) / TARGETS

        return runs(), runs()


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    rows = map(json.loads, (folder / "scar-en.jsonl").read_text(encoding="utf-8").splitlines())
    systems = list(
        {row[side]["name"]: row[side] for row in rows for side in "ab" if row[side]["name"].isalpha()}.values()
    )
    with temporary_installation():
        (few, _), (many, again) = measure(systems[:10]), measure(systems[:100])
    click.echo(
        f"A run takes {few:.2f} s among 10 domains and {many:.2f} s among 100: {many / few:.2f} times (at most 3)."
    )
    click.echo(f"Repeated, it takes {again / many:.0%} of that (at most 10%).")


if __name__ == "__main__":
    main()

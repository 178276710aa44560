"""Whether recall keeps its speed as one user's memory grows tenfold. Words and vectors are made up.

uv run python -m benchmarks.memory.scale [--memories 100000]
"""

import statistics
import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import click
import numpy as np
from django.db import connection

from benchmarks.brain.installation import temporary_installation
from benchmarks.scale import World
from brainhub.language.encoders import default_encoder

if TYPE_CHECKING:
    from avatars.memory.owners import Owner

QUESTIONS = 100
BATCH = 1000
SLOW_INDEXES = ["episodes_by_term", "episodes_by_meaning_384"]
START = datetime(2020, 1, 1, tzinfo=UTC)


class Question(NamedTuple):
    text: str
    vector: np.ndarray
    message_id: str


def fill(world: World, owner: "Owner", count: int) -> list[Question]:
    from avatars.memory.episodes import Said, episodes_add

    questions = []
    for first in range(0, count, BATCH):
        said = []
        for number in range(first, min(first + BATCH, count)):
            text, vector = world.passage()
            sentence = text.partition(".")[0]
            said.append(Said(str(number), "user", sentence, START + timedelta(days=number // 30), vector))
            if number % max(count // QUESTIONS, 1) == 0:
                words = " ".join(world.random.choice(sentence.split(), 4, replace=False))
                questions.append(Question(words, world.near(vector)[0], str(number)))
        episodes_add(owner=owner, said=said)
    return questions


def grow(owners: Sequence["Owner"], sizes: Sequence[int]) -> list[list[Question]]:
    """The slow indexes are built afterwards, which takes a fraction of the time."""
    world = World(default_encoder().dimensions)
    with connection.cursor() as cursor:
        cursor.execute("SELECT indexdef FROM pg_indexes WHERE indexname = ANY(%s)", [SLOW_INDEXES])
        definitions = list(chain.from_iterable(cursor.fetchall()))
        cursor.execute(f"DROP INDEX {', '.join(SLOW_INDEXES)}")
        questions = [fill(world, owner, size) for owner, size in zip(owners, sizes, strict=True)]
        cursor.execute("SET maintenance_work_mem = '1GB'")
        for definition in definitions:
            cursor.execute(definition)
    # Without the tenant's stamp, since VACUUM shares a message with nothing.
    connection.connection.execute("VACUUM (ANALYZE) memory_episode, memory_episodeterm")
    return questions


def measure(sizes: Sequence[int]) -> None:
    from avatars.memory.owners import Owner
    from avatars.memory.recall import recall
    from brainhub.tenants.models import EndUser
    from brainhub.tenants.scope import tenant_scope
    from brainhub.tenants.services import tenant_create

    with tenant_scope(tenant_create(name="Benchmark").pk):
        owners = [Owner(EndUser.objects.create(kind=EndUser.Kind.PARTNER, name=str(size))) for size in sizes]
        seconds: list[list[float]] = [[] for _ in sizes]
        found: list[list[bool]] = [[] for _ in sizes]
        # In turns, so that a busy moment slows both alike.
        for pair in zip(*grow(owners, sizes), strict=False):
            for side, question in enumerate(pair):
                start = time.perf_counter()
                results = recall(owner=owners[side], query=question.text, k=10, vector=question.vector)
                seconds[side].append(time.perf_counter() - start)
                found[side].append(any(question.message_id in each.message_ids for each in results))
    medians = [statistics.median(each) for each in seconds]
    for size, median, hits in zip(sizes, medians, found, strict=True):
        click.echo(f"{size:>9,} memories: {median * 1000:.1f} ms without encoding, {statistics.mean(hits):.0%} found")
    click.echo(f"Ten times the memories cost {medians[1] / medians[0]:.2f} times as much")


@click.command(help=__doc__)
@click.option("--memories", default=100_000, type=click.IntRange(min=1000))
def main(memories: int) -> None:
    with temporary_installation():
        measure([memories // 10, memories])


if __name__ == "__main__":
    main()

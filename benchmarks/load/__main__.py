"""Many tenants, avatars and open sockets under steady questions, on two web processes and two workers.

    uv run python -m benchmarks.load [--tenants 100] [--avatars 10] [--sockets 1000] [--rate 3] [--seconds 240]

It starts an installation of its own, and exits with 1 on any error, lost event, stale lesson or growing memory.
"""

import asyncio
import resource
import statistics
import tempfile
import time
from collections.abc import Awaitable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from websockets.protocol import State

from benchmarks.load.cluster import Cluster, cluster_in
from benchmarks.load.crowd import Crowd
from benchmarks.load.reach import rollback_reaches_all
from benchmarks.load.scheduled import time_scheduled_tasks
from benchmarks.load.workspaces import Workspace, comes_true, http_client, services_of, workspace_create

AT_ONCE = 6
IDLE_SECONDS = 30
MOST_GROWTH = 0.03  # Of a process's memory, over the second half of the steady load.


@contextmanager
def phase(title: str, cluster: Cluster) -> Iterator[None]:
    began, before = time.monotonic(), cluster.processor_seconds()
    yield
    spent = ", ".join(f"{name} {now - before[name]:.1f}" for name, now in cluster.processor_seconds().items())
    memory = ", ".join(f"{name} {size:.0f}" for name, size in cluster.megabytes().items())
    click.echo(f"{title}: {time.monotonic() - began:.0f} s\n  processor seconds: {spent}\n  MB: {memory}")


async def few_at_once(work: Iterable[Awaitable[None]]) -> None:
    async def take_turns() -> None:
        for each in remaining:
            await each

    remaining = iter(work)
    await asyncio.gather(*(take_turns() for _ in range(AT_ONCE)))


async def sustain(crowd: Crowd, cluster: Cluster, *, rate: float, seconds: int) -> None:
    """Questions come by the clock, whether or not the earlier ones have been answered."""
    began, samples = time.monotonic(), []
    async with asyncio.TaskGroup() as asking:
        for number in range(int(rate * seconds)):
            await asyncio.sleep(began + number / rate - time.monotonic())
            asking.create_task(crowd.ask_anyone())
            samples.append(cluster.megabytes())
    for name in samples[0]:
        sizes = [sample[name] for sample in samples]
        eighth = max(1, len(sizes) // 8)
        medians = [statistics.median(sizes[start : start + eighth]) for start in range(0, len(sizes), eighth)][:8]
        click.echo(f"  {name}, MB in each eighth of the time: {' '.join(f'{size:.0f}' for size in medians)}")
        if medians[-1] > (middle := medians[len(medians) // 2 - 1]) * (1 + MOST_GROWTH) + 1:
            crowd.problems.append(f"The memory of {name} grew from {middle:.0f} to {medians[-1]:.0f} MB.")


async def run(cluster: Cluster, workspaces: list[Workspace], sockets: int, rate: float, seconds: int) -> list[str]:
    async with http_client() as http:
        crowd = Crowd(http, cluster.urls, workspaces)
        with phase("A document for each avatar", cluster):
            await few_at_once(map(crowd.furnish, workspaces))
            await few_at_once(_until_read(crowd, workspace) for workspace in workspaces)
        with phase(f"Opening {sockets} sockets", cluster):
            await crowd.open_sockets(sockets)
        listening = [asyncio.create_task(listener.listen(crowd.problems)) for listener in crowd.listeners]
        with phase("A first question on each chat socket", cluster):
            await few_at_once(map(crowd.ask_chat, crowd.chats))
        with phase("Idle", cluster):
            await asyncio.sleep(IDLE_SECONDS)
        crowd.seconds.clear()
        with phase(f"Steady load of {rate:g} questions a second", cluster):
            await sustain(crowd, cluster, rate=rate, seconds=seconds)
        with phase("Rollbacks", cluster):
            for workspace, url in zip(workspaces, cluster.urls, strict=False):
                await rollback_reaches_all(crowd, cluster, workspace, url)
        await few_at_once(_until_heard(crowd, workspace) for workspace in workspaces)

        everyone = [each.socket for each in (*crowd.listeners, *crowd.chats)]
        if closed := sum(socket.state is not State.OPEN for socket in everyone):
            crowd.problems.append(f"{closed} sockets were closed.")
        await asyncio.gather(*(socket.close() for socket in everyone))
        await asyncio.gather(*listening, return_exceptions=True)
    for what, times in crowd.seconds.items():
        ms = [sorted(times)[int(share * (len(times) - 1))] * 1000 for share in (0.5, 0.95, 1)]
        click.echo(
            "{}: {} times, median {:.0f} ms, 95% within {:.0f} ms, all within {:.0f} ms".format(what, len(times), *ms)
        )
    click.echo(f"Events heard on live sockets: {sum(listener.events for listener in crowd.listeners)}")
    return crowd.problems


async def _until_read(crowd: Crowd, workspace: Workspace) -> None:
    async def has_no_job() -> bool:
        return all(job["status"] == "done" for job in (await crowd.call(workspace, "GET", "jobs?limit=500"))["results"])

    if not await comes_true(has_no_job, seconds=900, every=3):
        crowd.problems.append("A document was not read.")


async def _until_heard(crowd: Crowd, workspace: Workspace) -> None:
    listeners = [each for each in crowd.listeners if each.workspace == workspace]

    async def are_level() -> bool:
        after = min(listener.position or 0 for listener in listeners)
        return not (await crowd.call(workspace, "GET", f"journal?after={after}"))["results"]

    if not await comes_true(are_level, seconds=10, every=1):
        crowd.problems.append("A live socket stayed behind its journal.")


@click.command(help=__doc__)
@click.option("--tenants", default=100, type=click.IntRange(2), show_default=True)
@click.option("--avatars", default=10, type=click.IntRange(2), show_default=True, help="For each tenant.")
@click.option("--sockets", default=1000, type=click.IntRange(8), show_default=True, help="Half live, half chat.")
@click.option("--rate", default=3.0, type=click.FloatRange(1), show_default=True, help="Questions a second.")
@click.option("--seconds", default=240, type=click.IntRange(8), show_default=True, help="Of steady load.")
@click.option("--home", type=click.Path(path_type=Path), help="A new folder in which to leave the data and logs.")
def main(tenants: int, avatars: int, sockets: int, rate: float, seconds: int, home: Path | None) -> None:
    if home and home.exists():
        raise click.BadParameter("it exists already.", param_hint="--home")
    if sockets < 4 * tenants:
        raise click.BadParameter(
            "each tenant needs four, to have both kinds on both processes.", param_hint="--sockets"
        )
    # A shell often allows 1,024 open files, and this process holds one end of every socket.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < sockets + 1024:
        resource.setrlimit(resource.RLIMIT_NOFILE, (sockets + 1024, hard))
    with (
        tempfile.TemporaryDirectory(prefix="brainhub-load-") as temporary,
        cluster_in(home or Path(temporary)) as cluster,
        services_of(cluster.env),
    ):
        with phase(f"Creating {tenants} tenants and {tenants * avatars} avatars", cluster):
            workspaces = [workspace_create(number, avatars=avatars) for number in range(tenants)]
        problems = asyncio.run(run(cluster, workspaces, sockets, rate, seconds))
        time_scheduled_tasks()
        problems += cluster.logged_errors()
    if problems:
        raise click.ClickException("\n".join([f"{len(problems)} problems", *problems[:30]]))
    click.echo("No errors, flat memory, and events and rollbacks reached every process.")


if __name__ == "__main__":
    main()

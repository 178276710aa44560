"""Whether anything is lost, doubled or stuck when processes are killed, the disk is full and a provider stalls.

    uv run python -m benchmarks.faults [--kills 20] [--tenants 2] [--without-keys]

It starts an installation of its own, needs Linux's prlimit and Chromium, and exits with 1 on any problem.
"""

import asyncio
import itertools
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable
from dataclasses import dataclass, field
from pathlib import Path
from uuid import UUID

import click

from benchmarks.faults.checks import problems_in
from benchmarks.faults.harm import family, fill_disk, kill, stalled_provider
from benchmarks.faults.pages import Pages, pages_open
from benchmarks.faults.traffic import Traffic, listen
from benchmarks.load.workspaces import (
    Workspace,
    comes_true,
    http_client,
    services_of,
    socket_ask,
    socket_open,
    workspace_create,
)
from tests.plugins.server import Server

VICTIMS = ("worker", "web", "valkey", "postgres")
FULL_DISKS = {"files full": ("web", "worker"), "disk full": ("supervisor",)}
FULL_SECONDS = 20  # Longer than a request waits for the database, so that writes fail rather than wait it out.
STALL_SECONDS = 20
STALLED_QUESTIONS = 20  # At each of two doors, and so more than a process has connections or threads.
QUESTION = "How long is the warranty of the kettle?"


@dataclass
class Trial:
    server: Server
    traffic: Traffic
    pages: Pages
    quiet: Workspace  # The pages' own, where no later event can make up for a lost one.
    recoveries: dict[str, dict[str, list[float]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(list))
    )

    async def kills(self, count: int) -> None:
        for number, name in zip(range(count), itertools.cycle(VICTIMS)):
            processes = family(self.server, name)
            news = await self.traffic.create_avatar(self.quiet)
            await asyncio.sleep(number % 5 / 10)  # The page is then at one or another step of showing it.
            # In every other round PostgreSQL's backends outlive it.
            kill(processes[:1] if number // len(VICTIMS) % 2 else processes)
            await self.recover(name, news)

    async def full_disks(self) -> None:
        for fault, names in FULL_DISKS.items():
            news = await self.traffic.create_avatar(self.quiet)
            refused = self._refusals()
            await fill_disk(self.server, names, FULL_SECONDS)
            if self._refusals() == refused:
                self.traffic.problems.append(f"No write failed with the {fault}, so that shows nothing.")
            await self.recover(fault, news)

    async def recover(self, fault: str, news: str) -> None:
        began = time.monotonic()

        async def timed(what: str, probe: Awaitable[object]) -> str:
            if not await probe:
                self.traffic.problems.append(f"After “{fault}”, no recovery of the {what}.")
            self.recoveries[fault][what].append(seconds := time.monotonic() - began)
            return f"{what} {seconds:.1f} s"

        probes = {
            "API": self.traffic.ask(self.quiet, QUESTION),
            "jobs": self._reads(),
            "live page": self._follows(news),
            "chat page": self.pages.answer(),
        }
        click.echo(f"{fault}: {', '.join(await asyncio.gather(*itertools.starmap(timed, probes.items())))}")

    async def stall(self, workspace: Workspace) -> None:
        traffic, url = self.traffic, self.server.url
        await self._reads(workspace)
        chat = f"/ws/avatars/{workspace.avatars[0]}/chat"
        sockets = [await socket_open(url, chat, workspace) for _ in range(STALLED_QUESTIONS)]
        async with stalled_provider() as (address, calls):
            provider = {"url": address, "model": "stalled"}
            reply = await traffic.http.put(f"{url}/api/v1/provider", json=provider, headers=workspace.authorization)
            reply.raise_for_status()
            began, waits = time.monotonic(), []
            asking = asyncio.gather(
                *(traffic.ask(workspace, QUESTION) for _ in sockets), *(socket_ask(each, QUESTION) for each in sockets)
            )
            # Taking in so many at once keeps the processor busy, which is not the provider's doing.
            arrived = 0
            while not asking.done() and (not calls or len(calls) > arrived):
                arrived = len(calls)
                await asyncio.sleep(2)
            while not (waits and asking.done()):
                asked = time.monotonic()
                await asyncio.gather(traffic.ask(self.quiet, QUESTION), self.pages.answer())
                waits.append(time.monotonic() - asked)
            answered = sum("three years" in reply.get("text", "") + reply.get("html", "") for reply in await asking)
        await asyncio.gather(*(socket.close() for socket in sockets))
        click.echo(
            f"stalled provider: {len(calls)} calls, {answered} of {2 * len(sockets)} questions answered within "
            f"{time.monotonic() - began:.0f} s; another tenant waited {statistics.median(waits):.1f} s "
            f"by the median and {max(waits):.1f} s at most"
        )
        if not calls or answered < 2 * len(sockets):
            traffic.problems.append("The provider was not called, or a question was not answered without it.")
        if max(waits) > STALL_SECONDS * 0.75:
            traffic.problems.append("One tenant's stalled provider held up another tenant.")

    async def _reads(self, workspace: Workspace | None = None) -> bool:
        workspace = workspace or self.quiet
        await self.traffic.upload(workspace, "kettle")

        async def is_read() -> bool:
            page = await self.traffic.get(workspace, f"avatars/{workspace.avatars[0]}/documents")
            return bool(page) and all(document["status"] == "ready" for document in page["results"])

        return await comes_true(is_read, every=0.5)

    async def _follows(self, news: str) -> bool:
        """The page shows what happened just before the fault, and then what happens after it."""
        return await self.pages.show(news) and await self.pages.show(await self.traffic.create_avatar(self.quiet))

    def _refusals(self) -> int:
        return sum(count for reply, count in self.traffic.replies.items() if reply.startswith("5"))


async def run(
    server: Server, workspaces: list[Workspace], kills: int, with_keys: bool
) -> tuple[Traffic, dict[UUID, list[int]]]:
    quiet, stalled, *busy = workspaces
    heard: dict[UUID, list[int]] = {workspace.id: [] for workspace in workspaces}
    async with http_client() as http, pages_open(server.url, quiet) as pages:
        trial = Trial(server, traffic := Traffic(server.url, http, with_keys), pages, quiet)
        listeners = [asyncio.create_task(listen(server.url, each, heard[each.id])) for each in workspaces]
        steady = asyncio.gather(*map(traffic.steady, busy))
        await trial.recover("no fault", await traffic.create_avatar(quiet))
        await trial.kills(kills)
        await trial.full_disks()
        await trial.stall(stalled)
        traffic.stopping = True
        await steady
        # With the scheduler stopped, no new job can appear between the last of the waiting and the checks.
        family(server, "scheduler")[0].suspend()
        await comes_true(lambda: asyncio.to_thread(_is_settled, heard), every=1)
        for listener in listeners:
            listener.cancel()
    click.echo("\nSeconds until it worked again: the median, and the most")
    for fault, probes in trial.recoveries.items():
        cells = (f"{what} {statistics.median(times):.1f} ({max(times):.1f})" for what, times in probes.items())
        click.echo(f"  {fault:<10}  {'  '.join(cells)}")
    return traffic, heard


def _is_settled(heard: dict[UUID, list[int]]) -> bool:
    from django.db import connection

    from brainhub.events.models import Job
    from brainhub.tenants.journal import journal_read
    from brainhub.tenants.scope import tenant_scope

    try:
        for tenant, positions in heard.items():
            with tenant_scope(tenant):
                if Job.objects.filter(finished_at=None).exists() or journal_read().count() > len(positions):
                    return False
        return True
    finally:
        connection.close()


@click.command(help=__doc__)
@click.option("--kills", default=20, type=click.IntRange(0), show_default=True)
@click.option("--tenants", default=2, type=click.IntRange(1), show_default=True, help="Those under steady load.")
@click.option("--without-keys", is_flag=True, help="Send no Idempotency-Key, to see the checks fail.")
@click.option("--home", type=click.Path(path_type=Path), help="A new folder in which to leave the data and logs.")
def main(kills: int, tenants: int, without_keys: bool, home: Path | None) -> None:
    if home and home.exists():
        raise click.BadParameter("it exists already.", param_hint="--home")
    env = {"BRAINHUB_ALLOW_PRIVATE_ADDRESSES": "1", "BRAINHUB_LLM_SECONDS": str(STALL_SECONDS)}
    with (
        tempfile.TemporaryDirectory(prefix="brainhub-faults-") as temporary,
        Server(home or temporary, env=env) as server,
        services_of(server.env),
    ):
        from django.db import connection

        workspaces = [workspace_create(number, avatars=1) for number in range(tenants + 2)]
        connection.close()
        traffic, heard = asyncio.run(run(server, workspaces, kills, not without_keys))
        for tenant, positions in heard.items():
            traffic.problems += problems_in(tenant, acknowledged=traffic.acknowledged, heard=positions)
    click.echo(f"Acknowledged: {dict(Counter(write.kind for write in traffic.acknowledged))}")
    click.echo(f"Replies: {dict(sorted(traffic.replies.items()))}")
    click.echo(f"Events heard on live sockets: {sum(map(len, heard.values()))}")
    if traffic.problems:
        raise click.ClickException("\n".join([f"{len(traffic.problems)} problems", *traffic.problems[:40]]))
    click.echo("Nothing was lost, applied twice or stuck, and the pages recovered by themselves.")


if __name__ == "__main__":
    main()

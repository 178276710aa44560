"""Brainhub beside Haystack on pgvector, with the same encoder and the same PostgreSQL: intake, search and memory.

    uv run python -m benchmarks.peers SET_FOLDER [--questions 600]

SET_FOLDER has passages.jsonl (id, title, text) and questions.jsonl (question, passage_id).
"""

import os
import statistics
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from uuid import UUID

import click
import httpx
import psutil

from benchmarks.passages import BATCH, Avatar, Row, read_rows
from benchmarks.peers.sides import Cost, peer_running, web_process
from brainhub.cli.support import django_ready
from brainhub.language.encoders import default_encoder
from brainhub.language.text import sentence_spans
from brainhub.runtime.database import connect
from brainhub.runtime.processes import find
from tests.plugins.server import Server

HITS = 10
QUESTIONS_A_TURN = 50

Searcher = Callable[[Sequence[str]], list[list[str]]]  # From questions to the ids of their passages, best first.


class Contest:
    def __init__(self, server: Server, client: httpx.Client, peer: httpx.Client, peer_process: psutil.Process) -> None:
        self.client, self.peer, self.installation = client, peer, server.installation
        self.ours, self.theirs = psutil.Process(server.process.pid), peer_process
        # PostgreSQL is among the server's children, so it is counted for whichever side is at work.
        self.servers = [self.ours, self.theirs]
        self.avatar = Avatar(client, "Contestant")

    def intake(self, passages: Sequence[Row]) -> None:
        bare, peer, many, one = Cost(), Cost(), Cost(), Cost()
        sentences = [row["text"][start:end] for row in passages for start, end in sentence_spans(row["text"])]
        whole = {"id": "all", "title": "All", "text": "\n\n".join(row["text"] for row in passages)}
        spare = Avatar(self.client, "Spare")
        spare.load(passages[:2])  # The worker loads its encoder.
        encoder = default_encoder()
        with bare.of([psutil.Process()]):
            encoder.encode(list(dict.fromkeys(sentences)))
        with peer.of(self.servers):
            self.peer.post("/documents", json=passages).raise_for_status()
        with many.of(self.servers):
            self.load(self.avatar, passages)
        with one.of(self.servers):
            self.load(spare, [whole])

        click.echo(f"Intake of {len(passages)} passages: seconds of processor and clock, then the rate by processor")
        sides = {"Bare encoder": bare, "Haystack": peer, "Brainhub, a document each": many, "Brainhub, as one": one}
        for name, cost in sides.items():
            rates = f"{bare.processor / cost.processor:.0%} of bare, {peer.processor / cost.processor:.0%} of the peer"
            click.echo(f"  {name:<28} {cost.processor:6.1f} {cost.clock:6.1f}  {rates}")

    def load(self, avatar: Avatar, passages: Sequence[Row]) -> None:
        """Unlike `Avatar.load` it asks after the last few documents only, since each asking costs the server."""
        documents = [{"title": row["title"], "text": row["text"]} for row in passages]
        added: list[Row] = []
        for first in range(0, len(documents), BATCH):
            batch = documents[first : first + BATCH]
            added += avatar._call("POST", f"{avatar.path}/documents/batch", documents=batch)["results"]
        for document in added[:-4:-1]:
            avatar._wait_for(document["id"])
        avatar.passage_of |= {document["id"]: row["id"] for document, row in zip(added, passages, strict=True)}

    def search(self, questions: Sequence[Row], collection_id: UUID) -> None:
        from knowledge.library.search import search

        def our_library(queries: Sequence[str]) -> list[list[str]]:
            searches = (search(collection_ids=[collection_id], query=query, k=HITS) for query in queries)
            return [[self.avatar.passage_of[str(hit.document_id)] for hit in hits] for hits in searches]

        def our_api(queries: Sequence[str]) -> list[list[str]]:
            replies = (self.avatar._call("POST", f"{self.avatar.path}/search", query=each, k=HITS) for each in queries)
            return [[self.avatar.passage_of[hit["document_id"]] for hit in reply["results"]] for reply in replies]

        def their_library(queries: Sequence[str]) -> list[list[str]]:
            searches = self.peer.post("/search", json=queries).raise_for_status().json()
            return [list(dict.fromkeys(hit["id"] for hit in hits)) for hits in searches]

        def their_api(queries: Sequence[str]) -> list[list[str]]:
            return [their_library([query])[0] for query in queries]

        click.echo(f"Search of {len(questions)} questions: ms of processor and clock, then recall at 1 and {HITS}")
        _race("as a function", our_library, their_library, questions, [*self.servers, psutil.Process()])
        encoding = Cost()
        with encoding.of([psutil.Process()]):
            for row in questions:
                default_encoder().encode([row["question"]])
        click.echo(f"  Of either side's time, the encoder takes {encoding.processor * 1000 / len(questions):.1f} ms")
        _race("over HTTP", our_api, their_api, questions, self.servers)

    def memory(self) -> None:
        ours, theirs = (
            web_process(root, client.base_url.port or 80).memory_info().rss / 2**20
            for root, client in ((self.ours, self.client), (self.theirs, self.peer))
        )
        click.echo(f"Resident memory of the web process: {ours:.0f} MB against {theirs:.0f} MB, or {ours / theirs:.0%}")
        if encoder := find(self.installation, "encoder"):
            click.echo(f"The encoder's process, shared with the worker: {encoder.memory_info().rss / 2**20:.0f} MB")


def _race(how: str, ours: Searcher, theirs: Searcher, questions: Sequence[Row], payers: list[psutil.Process]) -> None:
    """The sides take turns, so that a busy moment falls on both."""
    sides = {"Brainhub": ours, "Haystack": theirs}
    costs = {name: Cost() for name in sides}
    found: dict[str, list[list[str]]] = {name: [] for name in sides}
    queries = [row["question"] for row in questions]
    for searcher in sides.values():
        searcher(["Warming up."] * 5)
    for first in range(0, len(queries), QUESTIONS_A_TURN):
        for name, searcher in sides.items():
            with costs[name].of(payers):
                found[name] += searcher(queries[first : first + QUESTIONS_A_TURN])
    for name, cost in costs.items():
        pairs = list(zip(questions, found[name], strict=True))
        recalls = (statistics.mean(row["passage_id"] in ids[:k] for row, ids in pairs) for k in (1, HITS))
        times = (seconds * 1000 / len(queries) for seconds in (cost.processor, cost.clock))
        click.echo("  {:<28} {:6.1f} {:6.1f}  {:.1%} {:.1%}".format(f"{name} {how}", *times, *recalls))
    click.echo(f"  {costs['Haystack'].processor / costs['Brainhub'].processor:.2f} times as fast {how}, by processor")


@click.command(help=__doc__)
@click.argument("set_folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--questions", "most", default=600, type=click.IntRange(QUESTIONS_A_TURN), help="About how many to ask.")
def main(set_folder: Path, most: int) -> None:
    passages, questions = (read_rows(set_folder / name) for name in ("passages.jsonl", "questions.jsonl"))
    with tempfile.TemporaryDirectory(prefix="brainhub-benchmark-") as home, Server(home) as server:
        headers = {"Authorization": f"Bearer {server.create_tenant('Benchmark')['api_key']}"}
        # This process joins the server's installation, to call search as a function.
        os.environ.clear()
        os.environ.update(server.env, DJANGO_SETTINGS_MODULE="brainhub.settings")
        with (
            httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, timeout=120) as client,
            peer_running(server.installation) as peer,
            django_ready(migrated=False),
        ):
            from avatars.profiles.models import Avatar as Profile
            from brainhub.tenants.models import Tenant
            from brainhub.tenants.scope import tenant_scope

            contest = Contest(server, client, *peer)
            contest.intake(passages)
            with connect(server.installation) as database:
                database.execute("VACUUM (ANALYZE, SKIP_LOCKED)")  # For both sides, as PostgreSQL soon would.
            with tenant_scope(Tenant.objects.get(name="Benchmark").pk):
                collection_id = Profile.objects.get(name="Contestant").collection_id
                contest.search(questions[:: max(round(len(questions) / most), 1)], collection_id)
            contest.memory()


if __name__ == "__main__":
    main()

"""Whether search keeps its speed and its recall as a collection grows, and answers theirs during an intake.

    uv run python -m benchmarks.scale SET_FOLDER [--passages 100000] [--only growth|intake]

Growth is measured on made-up passages and vectors. Intake uses SET_FOLDER, which has passages.jsonl and
questions.jsonl, on a real server.
"""

import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice, product
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

import click
import httpx
import numpy as np
import psutil
from django.db import connection

from benchmarks.brain.installation import temporary_installation
from benchmarks.passages import BATCH, Avatar, read_rows
from tests.plugins.server import Server

QUESTIONS = 200
SMALL_AVATAR = 200
TOPICS, TOPIC_WORDS, SENTENCES, SENTENCE_WORDS = 500, 60, 3, 12
SLOW_INDEXES = ["postings_by_term", "passages_by_meaning_384"]


class Question(NamedTuple):
    text: str
    vector: np.ndarray
    passage_id: int


class World:
    """Made-up passages on topics. Half their words follow Zipf's law, and half belong to the topic."""

    def __init__(self, dimensions: int) -> None:
        self.random = np.random.default_rng(0)
        syllables = ["".join(pair) for pair in product("bdfgkmnprtvz", "aou")]
        self.words = self.random.permutation(["".join(parts) for parts in product(syllables, repeat=3)])
        self.zipf = np.cumsum(1 / np.arange(1, len(self.words) + 1))
        self.topic_words = self.random.integers(len(self.words), size=(TOPICS, TOPIC_WORDS))
        self.topics = _unit(self.random.normal(size=(TOPICS, dimensions)))

    def near(self, vector: np.ndarray, count: int = 1) -> np.ndarray:
        return _unit(vector + _unit(self.random.standard_normal((count, len(vector)), dtype=np.float32)))

    def passage(self) -> tuple[str, np.ndarray]:
        topic, shape = self.random.integers(TOPICS), (SENTENCES, SENTENCE_WORDS)
        common = np.searchsorted(self.zipf, self.random.random(shape) * self.zipf[-1])
        own = self.topic_words[topic, self.random.integers(TOPIC_WORDS, size=shape)]
        sentences = self.words[np.where(self.random.random(shape) < 0.5, common, own)]
        text = " ".join(f"{' '.join(words).capitalize()}." for words in sentences)
        return text, self.near(self.topics[topic])[0]

    def fill(self, collection: Any, count: int) -> list[Question]:
        """Adds passages through the index's own code, and gives questions to some of them."""
        from brainhub.language.encoders import default_encoder
        from knowledge.library.models import Document, Passage
        from knowledge.library.search import EncodedPassages, passages_index
        from knowledge.library.search.entries import STORED_FLOAT, Entry, passage_vector, read_wording

        questions = []
        for first in range(0, count, 200):
            document = Document.objects.create(collection=collection, title="", status=Document.Status.READY)
            passages, entries = [], []
            for position in range(min(200, count - first)):
                text, meaning = self.passage()
                wording = read_wording(title="", headings=[], text=text)
                vectors = self.near(meaning, 1 + len(wording.spans)).astype(STORED_FLOAT)
                entries.append(Entry(text, wording, False, vectors, passage_vector(wording, vectors)))
                place = {"position": position, "start": 0, "end": len(text)}
                passages.append(Passage(document=document, collection=collection, text=text, **place))
            Passage.objects.bulk_create(passages)
            passages_index(passages=passages, encoded=EncodedPassages(default_encoder().name, entries))
            for passage, entry in islice(zip(passages, entries, strict=True), 0, None, max(count // QUESTIONS, 1)):
                asked = " ".join(passage.text.split()[:SENTENCE_WORDS:2])
                questions.append(Question(asked, self.near(entry.vectors[1])[0], passage.pk))
        return questions[:QUESTIONS]


def _unit(rows: np.ndarray) -> np.ndarray:
    return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32)


@contextmanager
def bulk_load() -> Iterator[None]:
    """An index is built far sooner at once than row by row."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT indexdef FROM pg_indexes WHERE indexname = ANY(%s)", [SLOW_INDEXES])
        definitions = cursor.fetchall()
        cursor.execute(f"DROP INDEX {', '.join(SLOW_INDEXES)}")
        yield
        cursor.execute("SET maintenance_work_mem = '1GB'")
        for (definition,) in definitions:
            cursor.execute(definition)
    # Without the tenant's stamp, since VACUUM shares a message with nothing.
    connection.connection.execute("VACUUM ANALYZE")


def ask(name: str, collection_id: UUID, questions: Sequence[Question]) -> tuple[float, float]:
    """Processor time of a search, Python's and PostgreSQL's together, and the share that found their passage."""
    from knowledge.library.search import search

    def run() -> list[bool]:
        searches = (search(collection_ids=[collection_id], query=each.text, vector=each.vector) for each in questions)
        return [
            any(hit.passage_id == each.passage_id for hit in hits)
            for each, hits in zip(questions, searches, strict=True)
        ]

    recall = statistics.mean(run())
    backend = psutil.Process(connection.connection.info.backend_pid)
    before = time.thread_time() + sum(backend.cpu_times()[:2])
    run()
    seconds = (time.thread_time() + sum(backend.cpu_times()[:2]) - before) / len(questions)
    click.echo(f"{name:<40} {seconds * 1000:6.1f} ms a search, {recall:.1%} of {len(questions)} in the first ten")
    return seconds, recall


def measure_growth(passages: int) -> None:
    from brainhub.brain.models import Domain
    from brainhub.language.encoders import default_encoder
    from brainhub.tenants.models import Tenant
    from brainhub.tenants.scope import tenant_scope
    from knowledge.library.models import Collection

    world, tenth = World(default_encoder().dimensions), passages // 10
    with tenant_scope(Tenant.objects.create(name="Benchmark").pk):
        domain = Domain.objects.create(path="benchmark")
        small, huge = (Collection.objects.create(name=name, domain=domain) for name in ("Small", "Huge"))
        with bulk_load():
            to_small = world.fill(small, SMALL_AVATAR)
        _, alone = ask(f"{SMALL_AVATAR} passages alone", small.pk, to_small)
        with bulk_load():
            to_huge = world.fill(huge, tenth)
        before, _ = ask(f"{tenth:,} passages", huge.pk, to_huge)
        with bulk_load():
            world.fill(huge, passages - tenth)
        after, _ = ask(f"{passages:,} passages", huge.pk, to_huge)
        _, beside = ask(f"{SMALL_AVATAR} passages beside them", small.pk, to_small)
    click.echo(f"Ten times the passages take {after / before:.2f} times as long (at most 2).")
    click.echo(f"The small avatar loses {alone - beside:.1%} of its recall (none).")


def measure_intake(folder: Path, passages: int) -> None:
    texts, questions = (read_rows(folder / name) for name in ("passages.jsonl", "questions.jsonl"))
    known = {text["id"] for text in texts[:60]}
    # Each is asked once, so that no answer comes from the cache.
    asked = list(dict.fromkeys(row["question"] for row in questions if row["passage_id"] in known))
    with tempfile.TemporaryDirectory(prefix="brainhub-benchmark-") as home, Server(home) as server:
        headers = {"Authorization": f"Bearer {server.create_tenant('Benchmark')['api_key']}"}
        with httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, timeout=120) as client:
            answering, reading = Avatar(client, "Answering"), Avatar(client, "Reading")
            answering.load(texts[:60])

            def median(share: Sequence[str]) -> float:
                times = []
                for question in share:
                    start = time.perf_counter()
                    answering.ask(question)
                    times.append(time.perf_counter() - start)
                return statistics.median(times)

            quiet = median(asked[::2])
            documents = [{"title": text["title"], "text": text["text"]} for text in islice(cycle(texts), passages)]
            for first in range(0, passages, BATCH):
                batch = {"documents": documents[first : first + BATCH]}
                added = client.post(f"{reading.path}/documents/batch", json=batch).raise_for_status().json()["results"]
            busy = median(asked[1::2])
            if client.get(f"/documents/{added[-1]['id']}").json()["status"] == "ready":
                raise click.ClickException("The intake ended before the questions did. Raise --intake.")
    click.echo(f"An answer takes {quiet * 1000:.0f} ms, and {busy * 1000:.0f} ms while {passages:,} documents are read")
    click.echo(f"An intake makes it {busy / quiet:.2f} times as long (under 2), by medians of {len(asked) // 2}.")


@click.command(help=__doc__)
@click.argument("set_folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--passages", default=100_000, type=click.IntRange(100), help="The size that the collection grows to.")
@click.option("--intake", default=2000, type=click.IntRange(1), help="How many documents are added.")
@click.option("--only", type=click.Choice(["growth", "intake"]))
def main(set_folder: Path, passages: int, intake: int, only: str | None) -> None:
    if only != "growth":
        measure_intake(set_folder, intake)
    if only != "intake":
        with temporary_installation():
            measure_growth(passages)


if __name__ == "__main__":
    main()

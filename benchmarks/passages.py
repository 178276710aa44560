"""How often search puts the right passage first, and how well an avatar answers or says "I don't know".

    uv run python benchmarks/passages.py DATA_FOLDER [--url URL --key KEY]

DATA_FOLDER is a set, or has sets beneath it. A set is a folder with passages.jsonl (id, title, text) and
questions.jsonl (question, answers, passage_id). An FAQ is a folder with faq.jsonl (id, question, answer) and
questions.jsonl (question, faq_ids). Everything goes through the REST API, with default settings.
"""

import json
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
import httpx

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from brainhub.language.text import sentence_spans
from tests.plugins.server import Server

Row = dict[str, Any]

BATCH = 500
LEFT_OUT_EVERY = 5
PATIENCE = 600  # Seconds that reading may make no progress.


class Avatar:
    def __init__(self, client: httpx.Client, name: str) -> None:
        self.client = client
        self.path = f"/avatars/{self._call('POST', '/avatars', name=name, domain='benchmark')['id']}"
        self.passage_of: dict[str, str] = {}

    def load(self, passages: Sequence[Row]) -> None:
        for first in range(0, len(passages), BATCH):
            batch = passages[first : first + BATCH]
            documents = [{"title": passage["title"], "text": passage["text"]} for passage in batch]
            added = self._call("POST", f"{self.path}/documents/batch", documents=documents)["results"]
            for document, passage in zip(added, batch, strict=True):
                self._wait_for(document["id"])
                self.passage_of[document["id"]] = passage["id"]

    def first_passage(self, query: str) -> str | None:
        results = self._call("POST", f"{self.path}/search", query=query, k=1)["results"]
        return self.passage_of[results[0]["document_id"]] if results else None

    def ask(self, question: str) -> Row:
        return self._call("POST", f"{self.path}/ask", question=question)

    def _wait_for(self, document_id: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while (document := self._call("GET", f"/documents/{document_id}"))["status"] != "ready":
            if document["status"] == "failed" or time.monotonic() > deadline:
                raise click.ClickException(f"{document['title']} is {document['status']}. {document['error'] or ''}")
            time.sleep(0.5)

    def _call(self, method: str, path: str, **body: Any) -> Row:
        response = self.client.request(method, path, json=body or None)
        if response.is_error:
            raise click.ClickException(f"{method} {path} gave {response.status_code}: {response.text[:300]}")
        return response.json()


def measure(client: httpx.Client, folder: Path) -> Iterator[tuple[str, list[bool]]]:
    passages, questions = (read_rows(folder / name) for name in ("passages.jsonl", "questions.jsonl"))
    left_out = passages[LEFT_OUT_EVERY - 1 :: LEFT_OUT_EVERY]
    unknown_ids = {passage["id"] for passage in left_out}
    answerable = [question for question in questions if question["passage_id"] not in unknown_ids]
    others = [question for question in questions if question["passage_id"] in unknown_ids]

    avatar = Avatar(client, folder.name)
    avatar.load([passage for passage in passages if passage["id"] not in unknown_ids])
    yield "answered with the right words", [is_right(avatar.ask(row["question"]), row["answers"]) for row in answerable]
    yield '"I don\'t know" when left out', [avatar.ask(row["question"])["status"] == "unknown" for row in others]
    avatar.load(left_out)
    yield "right passage first", [avatar.first_passage(row["question"]) == row["passage_id"] for row in questions]


def measure_faq(client: httpx.Client, folder: Path) -> Iterator[tuple[str, list[bool]]]:
    entries, questions = (read_rows(folder / name) for name in ("faq.jsonl", "questions.jsonl"))
    forms = {
        "as titles": [{**row, "title": row["question"], "text": row["answer"]} for row in entries],
        "as text": [{**row, "title": "FAQ", "text": f"{row['question']}\n{row['answer']}"} for row in entries],
    }
    for form, passages in forms.items():
        avatar = Avatar(client, f"{folder.name} {form}")
        avatar.load(passages)
        yield f"right entry first, {form}", [avatar.first_passage(q["question"]) in q["faq_ids"] for q in questions]


def is_right(answer: Row, expected: Sequence[str]) -> bool:
    text = answer["text"]
    return (
        answer["status"] == "answered" and len(sentence_spans(text)) <= 3 and any(words in text for words in expected)
    )


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


@contextmanager
def installation(url: str | None, key: str | None) -> Iterator[tuple[str, str]]:
    """The given server, or a temporary one."""
    if url and key:
        yield url, key
    elif url or key:
        raise click.UsageError("Give --url and --key together.")
    else:
        with tempfile.TemporaryDirectory(prefix="brainhub-benchmark-") as home, Server(home) as server:
            yield server.url, server.create_tenant("Benchmark")["api_key"]


@click.command(help=__doc__)
@click.argument("data_folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--url", help="A running server. Without it, a temporary one is started.")
@click.option("--key", help="An API key of that server, with every scope.")
def main(data_folder: Path, url: str | None, key: str | None) -> None:
    measures = {"passages.jsonl": measure, "faq.jsonl": measure_faq}
    sets = sorted(path for name in measures for path in data_folder.resolve().rglob(name))
    if not sets:
        raise click.UsageError(f"There is no passages.jsonl or faq.jsonl in or beneath {data_folder}.")
    with installation(url, key) as (address, secret):
        headers = {"Authorization": f"Bearer {secret}"}
        with httpx.Client(base_url=f"{address.rstrip('/')}/api/v1", headers=headers, timeout=120) as client:
            for path in sets:
                for name, outcomes in measures[path.name](client, path.parent):
                    share = f"{sum(outcomes) / len(outcomes):.1%}" if outcomes else "-"
                    click.echo(f"{path.parent.name:<12} {name:<32} {share:>6} of {len(outcomes)}")


if __name__ == "__main__":
    main()

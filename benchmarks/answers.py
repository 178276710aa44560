"""What an answer over HTTP costs, as a ratio to its floor: encoding the question, plus its bare SQL.

    uv run python -m benchmarks.answers SET_FOLDER [--questions 150] [--passages 240]

SET_FOLDER has passages.jsonl and questions.jsonl. The server answers each question for the first time, so no cache
helps. For the floor, this process asks it of a twin avatar, notes the statements and rolls them back. Then it times the
encoder, and those very statements, commits included, sent through the driver alone.
"""

import json
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
import django
import httpx
from django.db import connection, transaction
from django.test import Client

from benchmarks.gateways import avatar_with
from benchmarks.passages import Row, read_rows
from brainhub.language.encoders import load_own_encoder
from brainhub.runtime.database import connect
from tests.plugins.server import Server

WARM_UP = 10
ASKERS: dict[str, Row] = {"No user": {}, "A named user": {"user": "regular"}}


def statements_of(action: Callable[[], object]) -> list[str]:
    """As they would be sent outside any transaction of ours. Nothing that they do is kept."""
    sent: list[str] = []
    depth = 0

    def note(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
        nonlocal depth
        verb = sql.rpartition("; ")[2].partition(" ")[0]
        depth += verb == "SAVEPOINT"
        outermost = {"SAVEPOINT": "BEGIN", "RELEASE": "COMMIT"}.get(verb) if depth == 1 else None
        sent.append(outermost or context["cursor"].mogrify(sql, params))
        depth -= verb == "RELEASE"
        return execute(sql, params, many, context)

    with transaction.atomic():
        with connection.execute_wrapper(note):
            action()
        transaction.set_rollback(True)
    return sent


def seconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def measure(server: Server, key: str, avatar: str, twin: str, questions: list[str]) -> None:
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    http, here = HTTPConnection(urlsplit(server.url).netloc), Client(SERVER_NAME="localhost")
    encoder, database = load_own_encoder(), connect(server.installation)

    def over_http(body: Row) -> None:
        http.request("POST", f"/api/v1/avatars/{avatar}/ask", json.dumps(body).encode(), headers)
        if (response := http.getresponse()).status != 200:
            raise click.ClickException(response.read().decode())
        response.read()

    def in_process(body: Row) -> list[str]:
        route = f"/api/v1/avatars/{twin}/ask"
        return statements_of(lambda: here.post(route, body, "application/json", HTTP_AUTHORIZATION=f"Bearer {key}"))

    def bare(statements: list[str]) -> None:
        for statement in statements:
            database.execute(statement.encode(), prepare=False)

    for number, (title, asker) in enumerate(ASKERS.items()):
        rows = []
        for question in questions[number :: len(ASKERS)]:
            body = {"question": question, **asker}
            statements = in_process(body)
            floor = seconds(encoder.encode, [question]), seconds(bare, statements)
            rows.append((*floor, seconds(over_http, body), len(statements)))
        rows = rows[WARM_UP:]
        encoding, sql, whole, count = (statistics.median(column) for column in zip(*rows, strict=True))
        ratio = statistics.median(row[2] / (row[0] + row[1]) for row in rows)
        click.echo(
            f"{title}: {ratio:.2f} times the floor (at most 2). Medians of {len(rows)}: {whole * 1000:.1f} ms over "
            f"HTTP, {encoding * 1000:.1f} ms to encode, {sql * 1000:.1f} ms for {count:g} statements."
        )


@click.command(help=__doc__)
@click.argument("set_folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--questions", default=150, type=click.IntRange(2 * WARM_UP), help="For each kind of asker.")
@click.option("--passages", default=240, type=click.IntRange(1), help="How many passages the avatar reads.")
def main(set_folder: Path, questions: int, passages: int) -> None:
    texts = read_rows(set_folder / "passages.jsonl")[:passages]
    known = {text["id"] for text in texts}
    rows = read_rows(set_folder / "questions.jsonl")
    asked = list(dict.fromkeys(row["question"] for row in rows if row["passage_id"] in known))
    with tempfile.TemporaryDirectory(prefix="brainhub-benchmark-") as home, Server(home) as server:
        key = server.create_tenant("Benchmark")["api_key"]
        headers = {"Authorization": f"Bearer {key}"}
        with httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, timeout=120, trust_env=False) as api:
            avatar, twin = avatar_with(api, "Expert", texts), avatar_with(api, "Twin", texts)
            while any(job["status"] in ("queued", "running") for job in api.get("/jobs").json()["results"]):
                time.sleep(1)
        os.environ.update(BRAINHUB_HOME=home, DJANGO_SETTINGS_MODULE="brainhub.settings")
        django.setup()
        measure(server, key, avatar, twin, asked[: questions * len(ASKERS)])


if __name__ == "__main__":
    main()

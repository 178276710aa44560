"""How long the same answer takes through each gateway, as a ratio to its time through REST.

    uv run python -m benchmarks.gateways SET_FOLDER [--questions 100] [--passages 60]

SET_FOLDER has passages.jsonl and questions.jsonl. Each question is first asked of a twin avatar, so that no door pays
for what the process remembers of a text. Then every door asks it of an avatar of its own, in an order that rotates.
These are first answers. The round is then repeated, for answers from the cache, where a gateway's share is largest.
Requests are plain HTTP on one connection, so the times leave out the work of the clients' SDKs.
"""

import json
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from uuid import uuid4

import click
import httpx

from benchmarks.passages import Avatar, Row, read_rows
from tests.plugins.server import Server

MCP_VERSION = "2026-07-28"
WARM_UP = "What can you help me with?"  # The first request to MCP or A2A loads its SDK.


def rest(http: httpx.Client, avatar: str, question: str) -> str:
    return _post(http, f"/api/v1/avatars/{avatar}/ask", {"question": question}).json()["text"]


def sse(http: httpx.Client, avatar: str, question: str) -> str:
    events = _post(http, f"/api/v1/avatars/{avatar}/ask/stream", {"question": question}).text
    return json.loads(events.rpartition("event: answer\ndata: ")[2])["text"]


def openai(http: httpx.Client, avatar: str, question: str) -> str:
    body = {"model": avatar, "messages": [{"role": "user", "content": question}]}
    return _post(http, "/v1/chat/completions", body).json()["choices"][0]["message"]["content"]


def mcp(http: httpx.Client, avatar: str, question: str) -> str:
    meta = {"io.modelcontextprotocol/protocolVersion": MCP_VERSION, "io.modelcontextprotocol/clientCapabilities": {}}
    call = _call("tools/call", name="ask", arguments={"avatar": avatar, "question": question}, _meta=meta)
    headers = {
        "Accept": "application/json, text/event-stream",
        "MCP-Protocol-Version": MCP_VERSION,
        "Mcp-Method": "tools/call",
        "Mcp-Name": "ask",
    }
    reply = _post(http, "/mcp", call, headers).text.rpartition("\ndata: ")[2]  # Plain JSON, or the last event.
    return json.loads(reply)["result"]["structuredContent"]["text"]


def a2a(http: httpx.Client, avatar: str, question: str) -> str:
    call = _call("SendMessage", message={"messageId": uuid4().hex, "role": "ROLE_USER", "parts": [{"text": question}]})
    task = _post(http, f"/a2a/{avatar}", call, {"A2A-Version": "1.0"}).json()["result"]["task"]
    return task["artifacts"][0]["parts"][0]["text"]


DOORS: dict[str, Callable[[httpx.Client, str, str], str]] = {
    "REST": rest,
    "OpenAI": openai,
    "SSE": sse,
    "MCP": mcp,
    "A2A": a2a,
}


def _call(method: str, **params: Any) -> Row:
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def _post(http: httpx.Client, path: str, body: Row, headers: dict[str, str] | None = None) -> httpx.Response:
    response = http.post(path, json=body, headers=headers)
    if response.is_error:
        raise click.ClickException(f"POST {path} gave {response.status_code}: {response.text[:300]}")
    return response


def avatar_with(api: httpx.Client, name: str, passages: Sequence[Row]) -> str:
    avatar = Avatar(api, name)
    avatar.load(passages)
    return avatar.path.rpartition("/")[2]


def measure(http: httpx.Client, avatars: dict[str, str], twin: str, questions: Sequence[str]) -> None:
    rounds: dict[str, list[dict[str, tuple[float, str]]]] = {"First answers": [], "Asked again": []}
    names = list(DOORS)
    for name, door in DOORS.items():
        door(http, avatars[name], WARM_UP)
    for question in questions:
        rest(http, twin, question)
        names.append(names.pop(0))
        for rows in rounds.values():
            rows.append({})
            for name in names:
                start = time.perf_counter()
                text = DOORS[name](http, avatars[name], question)
                rows[-1][name] = time.perf_counter() - start, text
    for title, rows in rounds.items():
        click.echo(f"{title}, by medians of {len(rows)} (a gateway should take under 1.2 times as long as REST)")
        for name in DOORS:
            seconds = statistics.median(row[name][0] for row in rows)
            ratio = statistics.median(row[name][0] / row["REST"][0] for row in rows)
            same = sum(row[name][1] == row["REST"][1] for row in rows)
            click.echo(f"  {name:<7} {seconds * 1000:6.1f} ms  {ratio:5.2f} times  {same} with the same text")


@click.command(help=__doc__)
@click.argument("set_folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--questions", default=100, type=click.IntRange(1), help="The most questions that are timed.")
@click.option("--passages", default=60, type=click.IntRange(1), help="How many passages each avatar reads.")
def main(set_folder: Path, questions: int, passages: int) -> None:
    texts = read_rows(set_folder / "passages.jsonl")[:passages]
    known = {text["id"] for text in texts}
    rows = read_rows(set_folder / "questions.jsonl")
    asked = list(dict.fromkeys(row["question"] for row in rows if row["passage_id"] in known))[:questions]
    if not asked:
        raise click.ClickException("No question is about those passages. Raise --passages.")
    with tempfile.TemporaryDirectory(prefix="brainhub-benchmark-") as home, Server(home) as server:
        headers = {"Authorization": f"Bearer {server.create_tenant('Benchmark')['api_key']}"}
        options: Row = {"headers": headers, "timeout": 120, "trust_env": False}
        with (
            httpx.Client(base_url=f"{server.url}/api/v1", **options) as api,
            httpx.Client(base_url=server.url, **options) as http,
        ):
            avatars = {name: avatar_with(api, name, texts) for name in DOORS}
            measure(http, avatars, avatar_with(api, "Twin", texts), asked)


if __name__ == "__main__":
    main()

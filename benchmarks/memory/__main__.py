"""How much of the evidence the first ten messages recalled hold, and how fast, beside Mem0 with the same encoder.

    uv run python -m benchmarks.memory SET_FOLDER [--timed 150]

SET_FOLDER has turns.jsonl (conversation, date, id, speaker, text, caption) and questions.jsonl (conversation,
question, evidence, category). `--timed 0` leaves Mem0 out.
"""

import json
import os
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from statistics import mean, median
from typing import Any

import click
from django.db import connection

from benchmarks.brain.installation import temporary_installation
from benchmarks.passages import Row, read_rows
from benchmarks.peers.sides import SAME_AS_OURS
from brainhub.language.encoders import prepare_encoder
from brainhub.tenants.actors import Actor

PEER = "mem0ai==2.2.1"
HITS = 10
UNANSWERABLE = 5
QUESTIONS_A_TURN = 10

Peer = Callable[..., Any]


@contextmanager
def peer_running() -> Iterator[Peer]:
    packages = [PEER, *(f"{name}=={version(name)}" for name in SAME_AS_OURS)]
    command = ["uv", "run", "--quiet", "--no-project", "--isolated", *(f"--with={each}" for each in packages), "python"]
    with tempfile.TemporaryDirectory() as store:
        command += [str(Path(__file__).with_name("mem0_peer.py")), str(prepare_encoder()), store]
        env = os.environ | {"MEM0_TELEMETRY": "False", "MEM0_DIR": store}
        env["PYTHONPATH"] = str(Path(__file__).resolve().parents[2])
        with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

            def call(**request: Any) -> Any:
                assert process.stdin
                assert process.stdout
                process.stdin.write(json.dumps(request) + "\n")
                process.stdin.flush()
                if not (reply := process.stdout.readline()):
                    raise click.ClickException("The peer has stopped.")
                return json.loads(reply)

            yield call


def load(actor: Actor, turns: Sequence[Row]) -> None:
    from avatars.memory.importing import MAX_MESSAGES, memories_import
    from brainhub.events.runner import job_run_next

    by_user = defaultdict(list)
    for turn in turns:
        text = f"{turn['text']} {turn.get('caption', '')}".strip()
        by_user[turn["conversation"]].append(turn | {"text": text, "at": datetime.fromisoformat(turn["date"])})
    for user, messages in by_user.items():
        for first in range(0, len(messages), MAX_MESSAGES):
            memories_import(actor=actor, user=user, messages=messages[first : first + MAX_MESSAGES])
    while job_run_next():
        pass
    connection.connection.execute("VACUUM ANALYZE")  # As PostgreSQL soon would.


def search(actor: Actor, question: Row) -> tuple[float, list[str]]:
    from avatars.memory.searching import memories_search

    start = time.perf_counter()
    found = memories_search(actor=actor, user=question["conversation"], query=question["question"], k=HITS)
    return time.perf_counter() - start, [message_id for each in found for message_id in each.message_ids]


def share(question: Row, message_ids: Sequence[str]) -> float:
    evidence = set(question["evidence"])
    return len(evidence.intersection(list(dict.fromkeys(message_ids))[:HITS])) / len(evidence)


def report_evidence(actor: Actor, questions: Sequence[Row]) -> None:
    shares = [share(question, search(actor, question)[1]) for question in questions]
    sizes = [len(set(question["evidence"])) for question in questions]
    pooled = sum(part * size for part, size in zip(shares, sizes, strict=True)) / sum(sizes)
    click.echo(f"Evidence in the first {HITS} messages, over {len(questions)} questions: {mean(shares):.1%}")
    click.echo(f"  with every message of evidence counted alike: {pooled:.1%}")
    for field in ("category", "conversation"):
        for value in sorted({question[field] for question in questions}):
            part = [each for each, question in zip(shares, questions, strict=True) if question[field] == value]
            click.echo(f"  {field} {value}: {mean(part):.1%} of {len(part)}")


def report_speed(actor: Actor, peer: Peer, questions: Sequence[Row]) -> None:
    from avatars.memory.models import Episode

    for user, *episode in Episode.objects.values_list("end_user__name", "message_id", "text", "vector"):
        peer(user=user, add=[episode])
    ours, theirs = [], []
    # In turns, so that a busy moment slows both alike.
    for first in range(0, len(questions), QUESTIONS_A_TURN):
        turn = questions[first : first + QUESTIONS_A_TURN]
        ours += [search(actor, question) for question in turn]
        theirs += [peer(user=question["conversation"], query=question["question"]) for question in turn]
    medians = []
    for name, results in (("Brainhub", ours), ("Mem0", theirs)):
        medians.append(median(seconds for seconds, _ in results))
        evidence = mean(share(question, ids) for question, (_, ids) in zip(questions, results, strict=True))
        click.echo(f"{name}: {medians[-1] * 1000:.1f} ms a search, {evidence:.1%} of the evidence")
    click.echo(f"Over {len(questions)} questions, Brainhub is {medians[1] / medians[0]:.2f} times as fast")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--timed", default=150, type=click.IntRange(min=0), help="How many questions both sides are timed on.")
def main(folder: Path, timed: int) -> None:
    turns = read_rows(folder / "turns.jsonl")
    questions = read_rows(folder / "questions.jsonl")
    questions = [each for each in questions if each["category"] != UNANSWERABLE and each["evidence"]]
    with temporary_installation():
        from brainhub.tenants.scope import tenant_scope
        from brainhub.tenants.services import tenant_create

        actor = Actor.system(tenant_create(name="Benchmark").pk)
        with tenant_scope(actor.tenant_id):
            load(actor, turns)
            report_evidence(actor, questions)
            if timed:
                with peer_running() as peer:
                    report_speed(actor, peer, questions[:: max(len(questions) // timed, 1)])


if __name__ == "__main__":
    main()

"""How well teams route and manage, and what routing costs among many members.

    uv run python -m benchmarks.teams INTENTS_FOLDER PASSAGES_FOLDER [--questions 600] [--vectors FOLDER]

INTENTS_FOLDER has train.jsonl and test.jsonl (text, intent, domain). PASSAGES_FOLDER has passages.jsonl
(id, title, text) and questions.jsonl (question, answers, passage_id).
"""

import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

import click

from benchmarks.brain.data import Intents, reply
from benchmarks.brain.installation import temporary_installation
from benchmarks.brain.vectors import fresh_vectors, remembered_vectors
from benchmarks.passages import read_rows

EXAMPLES = 10
READERS = 8
TIMED = 60
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


class Workspace:
    def __init__(self, actor: Any) -> None:
        self.actor = actor

    def avatar(self, name: str, *, skills: dict[str, list[str]] | None = None, passages: Sequence[dict] = ()) -> Any:
        from avatars.profiles.services import avatar_create
        from brainhub.brain.learning.skills import skill_teach
        from brainhub.events.runner import job_run_next
        from knowledge.library.services import document_add_text

        avatar = avatar_create(actor=self.actor, name=name, domain=name)
        for intent, examples in (skills or {}).items():
            skill_teach(actor=self.actor, mind=avatar.mind, examples=examples, response=reply(intent), scope="avatar")
        for row in passages:
            document_add_text(actor=self.actor, collection=avatar.collection, title=row["title"], text=row["text"])
        while job_run_next():
            pass
        return avatar

    def asker(self, *members: Any, pattern: str = "") -> Callable[[str], Any]:
        from avatars.chat.services import ask
        from avatars.teams.services import team_create

        ids = [member.pk for member in members]
        front = (
            team_create(actor=self.actor, name="Team", pattern=pattern, members=ids).front if pattern else members[0]
        )
        return lambda question: ask(actor=self.actor, avatar=front, question=question)


def measure_intents(workspace: Workspace, data: Intents, most: int) -> None:
    examples = {intent: texts[:EXAMPLES] for intent, texts in data.train.items()}
    members = {
        domain: workspace.avatar(
            domain, skills={i: texts for i, texts in examples.items() if data.domains[i] == domain}
        )
        for domain in sorted(set(data.domains.values()))
    }
    requests = [(text, members[data.domains[intent]].pk) for intent, texts in data.test.items() for text in texts]
    Random(0).shuffle(requests)
    ask, asked = workspace.asker(*members.values(), pattern="route"), requests[: 2 * most]
    right = mean(ask(text).speaker_id == member for text, member in asked)
    click.echo(f"Routing picks the right one of {len(members)} avatars for {right:.1%} of {len(asked)} requests.")

    # The added members each know three skills, from other examples, and have a document.
    intents = list(data.train)
    more = [
        workspace.avatar(
            f"more-{number}",
            skills={
                intent: data.train[intent][EXAMPLES:][number % 3 :: 3] for intent in Random(number).sample(intents, 3)
            },
            passages=[{"title": "Notes", "text": reply(intents[number])}],
        )
        for number in range(100 - len(members))
    ]
    sides = [(ask, []), (workspace.asker(*members.values(), *more, pattern="route"), [])]
    for team, _ in sides:
        team("Warming up")
    with fresh_vectors():
        for number, (text, _) in enumerate(requests[-2 * TIMED :]):
            team, times = sides[number % 2]  # Each question is asked once, so no answer comes from the cache.
            began = time.perf_counter()
            team(text)
            times.append(time.perf_counter() - began)
    click.echo(
        f"Among 100 avatars an answer takes {mean(sides[1][1]) / mean(sides[0][1]):.2f} times as long as among 10."
    )


def measure_passages(workspace: Workspace, folder: Path, most: int) -> None:
    passages, questions = (read_rows(folder / name) for name in ("passages.jsonl", "questions.jsonl"))
    home = {row["id"]: number % READERS for number, row in enumerate(passages)}
    members = [workspace.avatar(f"reader-{number}", passages=passages[number::READERS]) for number in range(READERS)]
    Random(0).shuffle(questions)
    asked = questions[:most]

    def holds(answer: Any, row: dict) -> bool:
        return any(words in answer.text for words in row["answers"])

    alone, team = (
        workspace.asker(workspace.avatar("all", passages=passages)),
        workspace.asker(*members, pattern="route"),
    )
    one, routed = (mean(holds(ask(row["question"]), row) for row in asked) for ask in (alone, team))
    click.echo(f"Of {len(asked)} questions, one avatar answers {one:.1%} and a routing team of {READERS} {routed:.1%}.")

    manager = workspace.asker(*members, pattern="manager")
    pairs = [
        (a, b) for a, b in zip(asked[::2], asked[1::2], strict=False) if home[a["passage_id"]] != home[b["passage_id"]]
    ]
    joints = [lambda a, b: f"{a} {b}", lambda a, b: f"{a.rstrip('? ')}, and {b[0].lower()}{b[1:]}"]
    answers = ((manager(joints[n % 2](a["question"], b["question"])), a, b) for n, (a, b) in enumerate(pairs))
    both = mean(holds(answer, a) and holds(answer, b) for answer, a, b in answers)
    click.echo(f"A manager answers both halves of {both:.1%} of {len(pairs)} two-part questions.")


@click.command(help=__doc__)
@click.argument("intents_folder", type=FOLDER)
@click.argument("passages_folder", type=FOLDER)
@click.option("--questions", "most", default=600, type=click.IntRange(10), help="Twice as many requests are routed.")
@click.option("--vectors", type=click.Path(path_type=Path), help="Keeps the encoder's vectors between runs.")
def main(intents_folder: Path, passages_folder: Path, most: int, vectors: Path | None) -> None:
    with (
        temporary_installation(),
        tempfile.TemporaryDirectory() as scratch,
        remembered_vectors(vectors or Path(scratch)),
    ):
        from brainhub.tenants.actors import Actor
        from brainhub.tenants.scope import tenant_scope
        from brainhub.tenants.services import tenant_create

        with tenant_scope(tenant := tenant_create(name="Intents").pk):
            measure_intents(Workspace(Actor.system(tenant)), Intents.read(intents_folder), most)
        with tenant_scope(tenant := tenant_create(name="Passages").pk):
            measure_passages(Workspace(Actor.system(tenant)), passages_folder, most)


if __name__ == "__main__":
    main()

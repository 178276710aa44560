"""What a step's handler can decide. It reads and decides; the engine writes, once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from avatars.teams.models import Step


@dataclass(frozen=True, slots=True)
class Part:
    kind: str
    task: str
    constraints: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class _Move:
    state: dict[str, Any] = field(default_factory=dict)  # Added to the step's. The root's becomes the goal's result.
    who: str = ""
    effect: Callable[[], object] | None = None  # Runs in the transaction that records the move, so exactly once.


@dataclass(frozen=True, slots=True)
class Done(_Move):
    result: str
    evidence: Sequence[dict[str, Any]] = ()


@dataclass(frozen=True, slots=True)
class Fail(_Move):
    reason: str


@dataclass(frozen=True, slots=True)
class Split(_Move):
    """The parts run side by side, and then the handler is called again. Parts in order are split off singly."""

    parts: Sequence[Part]


@dataclass(frozen=True, slots=True)
class AskPerson(_Move):
    """The handler is called again with `step.reply`, which is empty if they pass."""

    question: str


Move = Done | Fail | Split | AskPerson
Handler = Callable[[Step, Sequence[Step]], Move]  # It gets the step, and its children so far, oldest first.

HANDLERS: dict[str, Handler] = {}


def handles(kind: str) -> Callable[[Handler], Handler]:
    """A goal's first step is of the goal's own kind. A handler runs outside any transaction, and may run twice."""

    def register(handler: Handler) -> Handler:
        HANDLERS[kind] = handler
        return handler

    return register

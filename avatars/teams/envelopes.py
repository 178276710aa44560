"""What members hand to each other."""

from dataclasses import asdict, dataclass, field
from typing import Any

from avatars.chat.answering.inquiry import Candidate
from brainhub.brain.models import Experience


@dataclass(frozen=True, slots=True, kw_only=True)
class Hearsay(Candidate):
    """What an outside agent said. Its `text` says whose words they are."""

    words: str
    origin: str


@dataclass(slots=True)
class Envelope:
    """A task for one member, and what came of it. A team's answer is a tree of these."""

    kind: str
    task: str
    who: str = ""
    constraints: dict[str, Any] = field(default_factory=dict)
    result: Candidate | None = None
    parts: list["Envelope"] = field(default_factory=list)
    seconds: float = 0

    @property
    def is_answered(self) -> bool:
        return self.result is not None and self.result.status == Experience.Status.ANSWERED

    @property
    def text(self) -> str:
        return self.result.text if self.result else ""

    @property
    def evidence(self) -> list[dict[str, Any]]:
        return [asdict(each) for each in self.result.citations] if self.result else []

"""The four kinds of question about a topic, and the answers that were found to them."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _

from avatars.expertise.vocabulary import fold
from avatars.teams.goals.writing.pieces import Citation
from brainhub.brain.texts import substance


class Ask(StrEnum):
    DIMENSIONS = "dimensions"
    STATES = "states"
    IMPLIES = "implies"
    FURTHER = "further"


@dataclass(frozen=True, slots=True)
class Finding:
    """A dimension; one of its states; what that state implies; or, with only `further`, a question to ask next."""

    dimension: str = ""
    state: str = ""
    implies: str = ""
    outcome: str = ""  # What `implies` is a value of, where a table's column names that.
    further: str = ""
    said: str = ""  # The sentence that it was read from.
    source: str = ""
    kind: str = ""  # Of its source, where that is neither the library nor the vocabulary.
    document_id: str = ""
    citations: Sequence[Citation] = field(default_factory=list)
    aside: str = ""  # Why it is not taken up.

    @property
    def subject(self) -> tuple[frozenset[str], str]:
        return key_of(self.dimension), fold(self.state)

    @property
    def question(self) -> "Question":
        if self.further:
            return Question(Ask.FURTHER)
        if self.implies:
            return Question(Ask.IMPLIES, self.dimension, self.state)
        return Question(Ask.STATES, self.dimension) if self.state else Question(Ask.DIMENSIONS)

    @property
    def answer(self) -> str:
        implied = f"{self.outcome}: {self.implies}" if self.outcome else self.implies
        return self.further or implied or self.state or self.dimension

    @property
    def sentence(self) -> str:
        return self.said or ": ".join(filter(None, (self.dimension, self.state, self.implies, self.further)))


@dataclass(frozen=True, slots=True)
class Question:
    ask: Ask
    dimension: str = ""
    state: str = ""

    def worded(self, topic: str) -> str:
        about = {"topic": topic, "dimension": self.dimension, "state": self.state}
        match self.ask:
            case Ask.DIMENSIONS:
                return _("What are the dimensions of %(topic)s?") % about
            case Ask.STATES:
                return _("In %(topic)s, what states can “%(dimension)s” take?") % about
            case Ask.IMPLIES if self.dimension:
                return _("In %(topic)s, what follows if %(dimension)s is %(state)s?") % about
            case Ask.IMPLIES:
                return _("In %(topic)s, what follows if %(state)s?") % about
        return _("What else should be asked about %(topic)s?") % about


def key_of(name: str) -> frozenset[str]:
    """Equal for "The soils" and "soil"."""
    return substance(name) or frozenset({fold(name)})


def unanswered(findings: Sequence[Finding]) -> list[Question]:
    """Each dimension that has no state, and each state from which nothing follows."""
    sound = [each for each in findings if each.dimension and not each.aside]
    if not sound:
        return [Question(Ask.DIMENSIONS)]
    stated = {each.subject[0] for each in sound if each.state}
    implied = {each.subject for each in sound if each.implies}
    questions: dict[object, Question] = {}
    for each in sound:
        if each.subject[0] not in stated:
            questions.setdefault(each.subject, Question(Ask.STATES, each.dimension))
        elif each.state and each.subject not in implied:
            questions.setdefault(each.subject, Question(Ask.IMPLIES, each.dimension, each.state))
    return list(questions.values())


def findings_in(state: dict[str, Any]) -> list[Finding]:
    return [Finding(**each) for each in state.get("findings", [])]


def state_of(findings: Iterable[Finding]) -> dict[str, Any]:
    return {"findings": [asdict(each) for each in findings]}

"""What a message or a record says about a case."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from avatars.expertise.vocabulary import Kind, Role, Unreadable, Value, Vocabulary, fold


@dataclass(frozen=True)
class Reading:
    findings: dict[str, Value | None] = field(default_factory=dict)
    outcomes: dict[str, Value] = field(default_factory=dict)
    is_question: bool = False
    restarts: bool = False
    finishes: bool = False


class Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def read(self, text: str, *, asked: str | None = None) -> Reading:
        return Reading(self.read_record(f"{asked}: {text}").findings | self.read_record(text).findings)

    def read_record(self, text: str) -> Reading:
        reading = Reading()
        for line in re.split(r"[\n。]|\. ", text):
            name, _, given = line.replace("：", ":").partition(":")
            if given and (term := self.vocabulary.get(name.strip())):
                with suppress(Unreadable):
                    value = term.read(given)
                    if term.role != Role.OUTCOME:
                        reading.findings[term.name] = value
                    elif value is not None:
                        reading.outcomes[term.name] = value
                continue
            for clause in re.split(r"[,;]", fold(line)):
                for term in self.vocabulary.findings:
                    if term.kind == Kind.FLAG and (at := clause.find(fold(term.name))) >= 0:
                        reading.findings[term.name] = not re.search(r"\bnot?\b|[不没无]", clause[:at])
        return reading

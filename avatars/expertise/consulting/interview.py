"""Where a consultation in a chat stands. Each answer stores it, and the next message carries it on."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from avatars.expertise.vocabulary import Findings, Unreadable, Vocabulary


def values_read(vocabulary: Vocabulary, stored: Iterable[tuple[str, Any]]) -> Findings:
    """The expert may have changed the vocabulary since. What no longer fits it is left out."""
    findings = {}
    for name, value in stored:
        with suppress(Unreadable):
            if term := vocabulary.get(name):
                findings[term.name] = term.read(value)
    return findings


@dataclass(frozen=True)
class Interview:
    findings: Findings = field(default_factory=dict)  # None for one that was asked for and is not known.
    mentions: tuple[str, ...] = ()  # The phrases said so far that a red flag watches for.
    language: str = ""  # Set once it has begun, since a reply such as "39" has none.
    pending: str | None = None  # The finding that was asked for last.
    finished: bool = False  # The user wants no more questions.
    recorded: str | None = None  # The id of the consultation that these findings came to.

    @classmethod
    def from_json(cls, stored: Mapping[str, Any] | None, vocabulary: Vocabulary) -> "Interview":
        if not stored:
            return cls()
        findings = values_read(vocabulary, stored["findings"])
        pending = stored["pending"] if stored["pending"] in findings else None
        return cls(**{**stored, "findings": findings, "mentions": tuple(stored["mentions"]), "pending": pending})

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "findings": list(self.findings.items())}  # Pairs, as jsonb keeps no order of keys.

    @property
    def has_begun(self) -> bool:
        return bool(self.language)

    @property
    def known(self) -> Findings:
        return {name: value for name, value in self.findings.items() if value is not None}

    def asking(self, name: str | None) -> "Interview":
        """A question counts as answered with "I don't know" until it is, so that none is asked twice."""
        return replace(self, pending=name, findings={**self.findings, name: None} if name else self.findings)

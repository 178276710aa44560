"""What the steps of the answer path hand to each other."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from django.utils import translation

from avatars.profiles.models import Avatar
from brainhub.brain.models import Experience
from brainhub.language.encoders import default_encoder
from brainhub.language.text import language_of

# Told of each step as it ends, and of the answer's text as it is worded: (step, detail) or ("text", words).
Listener = Callable[[str, str], None]


@dataclass
class Inquiry:
    avatar: Avatar
    question: str
    listener: Listener | None = None
    trace: list[dict[str, str]] = field(default_factory=list)

    @cached_property
    def vector(self) -> np.ndarray:
        return default_encoder().encode([self.question])[0]

    def note(self, step: str, detail: str) -> None:
        self.trace.append({"step": step, "detail": detail})
        self.tell(step, detail)

    def tell(self, kind: str, words: str) -> None:
        if self.listener:
            self.listener(kind, words)

    def in_its_language(self) -> translation.override:
        """An avatar speaks the language of the question, whatever the page around it speaks."""
        return translation.override("zh-hans" if language_of(self.question) == "zh" else "en")


@dataclass(frozen=True, slots=True)
class Citation:
    document_id: str
    title: str
    quote: str
    page: int | None
    start: int  # Where the quote lies in the document's text.
    end: int


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    confidence: float
    reason: str  # Plain enough for an outsider.
    status: Experience.Status = Experience.Status.ANSWERED
    citations: tuple[Citation, ...] = ()

"""What the steps of the answer path hand to each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast
from uuid import UUID

import numpy as np
from django.utils import translation

from avatars.character.hearing import Heard, hear
from avatars.character.models import Character
from avatars.character.mood import Mood, mood_after
from avatars.character.selectors import character_of
from avatars.chat.answering.history import Turn, events_in, history_of
from avatars.chat.models import Message
from avatars.expertise.consulting.advice import Advice
from avatars.expertise.consulting.interview import Interview
from avatars.expertise.practice import Practice, practice_of
from avatars.expertise.reading import Reading
from avatars.expertise.selectors import expertise_of
from avatars.memory.facts import facts_current
from avatars.memory.models import Fact
from avatars.memory.owners import Owner
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_collection_ids
from brainhub.brain.manner import request_features
from brainhub.brain.models import Domain, Experience
from brainhub.brain.repertoire import Repertoire, repertoire_of
from brainhub.brain.shelves import Lesson, Match
from brainhub.language.encoders import default_encoder
from brainhub.language.text import language_of, normalize
from knowledge.beliefs.answering.outlook import Outlook
from knowledge.beliefs.answering.stances import Stance

# Told of each step as it ends, and of the answer's text as it is worded: (step, detail) or ("text", words).
Listener = Callable[[str, str], None]


def outlook_of(avatar: Avatar, *, public: bool = False) -> Outlook:
    def experts() -> set[str]:
        return {normalize(name) for name in (avatar.replica_of, expertise_of(avatar).expert) if name}

    return Outlook(cast(Domain, avatar.mind.domain), lambda: avatar_collection_ids(avatar=avatar), experts, public)


@dataclass
class Inquiry:
    avatar: Avatar
    question: str
    listener: Listener | None = None
    public: bool = False  # Asked by someone who is no member.
    owner: Owner | None = None  # Whose memory it uses. None where nobody is asking, as in a rehearsal.
    awaits_person: bool = False  # The conversation is in the inbox.
    turn: int = 1
    last_question: str = ""  # As it was completed.
    last_status: str | None = None
    last_options: Sequence[str] = ()
    last_answer: Message | None = None
    sees_trace: bool = False  # Whoever reads the reply may see how answers came about.
    last_interview: dict[str, Any] | None = None
    interview: Interview = field(default_factory=Interview)  # With what this message adds.
    reading: Reading | None = None  # Only where the avatar consults.
    tier: Experience.Tier = Experience.Tier.FULL
    trace: list[dict[str, Any]] = field(default_factory=list)
    afterwards: list[Callable[[Message], None]] = field(default_factory=list)  # Run as its answer is recorded.
    said: str = field(init=False)  # The message as it was written, before anything completed it.

    def __post_init__(self) -> None:
        self.said = self.question

    @cached_property
    def vector(self) -> np.ndarray:
        return default_encoder().encode([self.question])[0]

    @cached_property
    def repertoire(self) -> Repertoire:
        return repertoire_of(self.avatar.mind_id)

    @cached_property
    def character(self) -> Character:
        return character_of(self.avatar)

    @cached_property
    def heard(self) -> Heard:
        return hear(self.said)

    @cached_property
    def history(self) -> list[Turn]:
        return history_of(self.owner, self.avatar.mind_id) if self.owner else []

    @cached_property
    def mood(self) -> Mood:
        """Towards this user. An avatar that was given no character has none."""
        events = () if self.character.is_plain else events_in(self.history)
        return mood_after(events, neuroticism=self.character.neuroticism, rumination=self.character.rumination)

    @cached_property
    def practice(self) -> Practice | None:
        return practice_of(self.avatar, self.repertoire)

    @cached_property
    def facts(self) -> list[Fact]:
        """What holds of the user now, oldest first."""
        return list(facts_current(self.owner)) if self.owner else []

    @cached_property
    def features(self) -> list[str]:
        return request_features(self.question, turn=self.turn, last_status=self.last_status)

    @cached_property
    def skill(self) -> Match | None:
        """The likeliest skill or intuition, whether or not it fits."""
        return self.repertoire.replies.match(self.question, lambda: self.vector)

    @cached_property
    def outlook(self) -> Outlook:
        return outlook_of(self.avatar, public=self.public)

    @cached_property
    def stance(self) -> Stance | None:
        """On the belief whose question this is."""
        return self.outlook.stance_on(self.question, lambda: self.vector)

    def restate(self, question: str) -> None:
        """Goes on with the question that the message stands for."""
        self.question = question
        for worked_out in ("vector", "features", "skill", "stance"):
            vars(self).pop(worked_out, None)

    def note(self, step: str, detail: str) -> None:
        self.trace.append({"step": step, "detail": detail})
        self.tell(step, detail)

    def tell(self, kind: str, words: str) -> None:
        if self.listener:
            self.listener(kind, words)

    def in_its_language(self) -> translation.override:
        """An avatar speaks the language of the question, whatever the page around it speaks."""
        language = self.interview.language or language_of(self.question)
        return translation.override("zh-hans" if language == "zh" else "en")


@dataclass(frozen=True, slots=True)
class Citation:
    document_id: str
    title: str
    quote: str
    page: int | None
    start: int  # Where the quote lies in the document's text.
    end: int
    headings: tuple[str, ...] = ()  # Above the quote. For a spreadsheet, the last names the sheet and the rows.
    is_row: bool = False


@dataclass(frozen=True, slots=True)
class Used:
    holding_id: UUID
    version_id: UUID
    insight_id: UUID
    layer: str
    name: str
    closeness: float | None  # Only for the lesson that was matched to the request.

    @classmethod
    def of(cls, lesson: Lesson, closeness: float | None = None) -> "Used":
        return cls(lesson.holding_id, lesson.version_id, lesson.insight_id, lesson.layer, lesson.name, closeness)


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    confidence: float
    reason: str  # Plain enough for an outsider.
    status: Experience.Status = Experience.Status.ANSWERED
    citations: tuple[Citation, ...] = ()
    used: tuple[Used, ...] = ()
    options: tuple[str, ...] = ()  # What the user can pick as their next message.
    precedence: int = 0  # Comes before confidence; see `choosing`.
    overrules: tuple[str, ...] = ()  # Replies that an expert corrected to this one.
    weak: bool = False  # Good only for taking the place of a reply that it overrules.
    preference: float = 0  # What principles add to its confidence when candidates are compared.
    interview: Interview | None = None  # Where it is part of a consultation: how that stands after it.
    advice: Advice | None = None
    stances: tuple[Stance, ...] = ()  # On the beliefs that it tells.
    speaker: Inquiry | None = None  # In a team: that of the member whose answer it is.
    is_final: bool = False  # No language model rewords it.
    hands_off: str = ""  # The reason for which it sends the conversation to a person.
    is_personal: bool = False  # From the user's memory, so the brain learns nothing of it.
    recalled: tuple[UUID, ...] = ()  # The facts that it tells.
    forgotten: tuple[UUID, ...] | None = None  # The facts and episodes that the user asked it to forget.
    dissent: str = ""  # What others hold. It follows the reply, and is no part of it.

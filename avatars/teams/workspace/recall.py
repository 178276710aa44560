"""What a workspace already says to a question: the briefing first, and then earlier answers that still stand."""

import json
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import Q

from avatars.chat.answering.inquiry import Candidate
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_collection_ids
from avatars.teams.models import Note, Seat
from avatars.teams.workspace.keys import question_key
from avatars.teams.workspace.services import members_of
from brainhub.brain.repertoire import holdings_in_use, repertoire_of
from brainhub.brain.texts import text_key, vector_of
from brainhub.language.questions import subject_terms
from knowledge.beliefs.models import Belief
from knowledge.library.models import Document

COVERED = 0.75  # Of a question's terms, by the paragraph of a briefing that answers it.


@dataclass(frozen=True, slots=True)
class Recalled:
    text: str
    briefing: str = ""  # The title of the read-only note, if it is from one.
    citations: list[dict[str, Any]] = field(default_factory=list)


def recall(avatar: Avatar, question: str) -> Recalled | None:
    """An avatar also reads the read-only and shared areas of the teams in which it has a seat."""
    notes = Note.objects.filter(Q(avatar=avatar) | Q(avatar__in=Seat.objects.filter(avatar=avatar).values("team")))
    notes = notes.select_related("avatar").order_by("-created_at")
    if briefed := _briefed(list(notes.filter(area=Note.Area.READ_ONLY)), question):
        return briefed
    readable = Q(area=Note.Area.SHARED) | Q(area=Note.Area.PRIVATE, avatar=avatar, member__in=members_of(avatar))
    standing = (note for note in notes.filter(readable, key=question_key(question)) if stands(note, avatar))
    return next((Recalled(note.text, citations=note.citations) for note in standing), None)


def grounds_of(answer: Candidate) -> dict[str, Any] | None:
    """None for advice from rules and cases, which is always worked out afresh."""
    if answer.advice:
        return None
    beliefs = [str(stance.belief_id) for stance in answer.stances]
    return {
        "quotes": [[str(each.document_id), each.quote] for each in answer.citations],
        "lessons": [[str(each.holding_id), str(each.version_id)] for each in answer.used],
        "beliefs": beliefs,
        "ranking": _ranking(beliefs),
    }


def stands(note: Note, reader: Avatar) -> bool:
    """Whether all that it rests on is unchanged and still a member's, and no lesson has overtaken it."""
    grounds, members = note.grounds, list(members_of(note.avatar))
    if not grounds:
        return True
    minds = {each.mind_id for each in (*members, reader)}
    collections = [pk for each in members for pk in avatar_collection_ids(avatar=each)]
    documents = Document.objects.filter(collection__in=collections, status=Document.Status.READY)
    held = holdings_in_use().filter(mind__in=minds)
    return (
        all(documents.filter(pk=pk, text__contains=quote).exists() for pk, quote in grounds["quotes"])
        and all(held.filter(pk=pk, version=version).exists() for pk, version in grounds["lessons"])
        and _ranking(grounds["beliefs"]) == grounds["ranking"]
        and not any(_is_overtaken(note, mind_id) for mind_id in minds)
    )


def _is_overtaken(note: Note, mind_id: UUID) -> bool:
    """By a boundary, or by a skill or a correction that has been taught or changed since."""
    repertoire = repertoire_of(mind_id)
    boundary, skill = (
        shelf.match(note.title, lambda: vector_of(note.title)) for shelf in (repertoire.boundaries, repertoire.replies)
    )
    newer = holdings_in_use().filter(changed_at__gt=note.created_at)
    return bool(boundary and boundary.fits) or bool(
        skill and skill.fits and newer.filter(pk=skill.lesson.holding_id).exists()
    )


def _ranking(belief_ids: list[str]) -> str:
    rows = Belief.objects.filter(pk__in=belief_ids).order_by("pk").values_list("status", "truth", "ranking")
    return text_key(json.dumps(list(rows)))


def _briefed(notes: list[Note], question: str) -> Recalled | None:
    key, asked = question_key(question), set(subject_terms(question))
    if titled := next((note for note in notes if note.key == key), None):
        return Recalled(titled.text, titled.title)
    scored = [
        (len(asked & set(subject_terms(f"{note.title}\n{paragraph}"))), Recalled(paragraph.strip(), note.title))
        for note in notes
        for paragraph in note.text.replace("\r", "").split("\n\n")
        if paragraph.strip()
    ]
    shared, best = max(scored, key=lambda pair: pair[0], default=(0, None))
    return best if shared >= max(2, COVERED * len(asked)) else None

"""Character in the answer path: the expert's stories, and the manner that goes around an answer."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from avatars.character.hearing import hear
from avatars.character.manner import Manner, Situation, manner_for
from avatars.character.models.character import label_of
from avatars.character.stories import Story, stories_about, story_asked_for, story_fitting, story_told
from avatars.character.wording import MOODS
from avatars.chat.answering.attending import admission, line_of_thought
from avatars.chat.answering.choosing import OWN_DOCUMENTS
from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.chat.answering.wording import word
from avatars.memory.models import Preferences
from brainhub.brain.growth.styles import STYLES
from brainhub.brain.models import Experience, Layer
from brainhub.language.text import language_of

Status = Experience.Status


def from_stories(inquiry: Inquiry) -> Iterator[Candidate]:
    if not inquiry.character.stories or (subject := story_asked_for(inquiry.question)) is None:
        return
    fitting = stories_about(inquiry.character.stories, subject)
    fitting.sort(key=lambda story: language_of(story["text"]) != language_of(inquiry.question))
    story = next(iter(_untold(inquiry, fitting) or fitting), None)
    with inquiry.in_its_language():
        text = story_told(story) if story else _("My expert left me no story about that, and I do not make them up.")
    if story:
        reason = _("The story “%(title)s” is told as the expert supplied it.") % {"title": story["title"]}
        yield Candidate(text, 1, reason, precedence=OWN_DOCUMENTS, is_final=True)
    else:
        yield Candidate(text, 0, _("None of the expert's stories is about that."), Status.UNKNOWN, precedence=-1)


def in_character(inquiry: Inquiry, candidate: Candidate) -> Candidate:
    """Words the answer and tells it to the listener, with the avatar's manner before and after it."""
    manner = _manner(inquiry, candidate)
    if manner.form and _can_be_laid_out(candidate):
        candidate = replace(candidate, text=STYLES[manner.form](candidate.text), is_final=True)
    with inquiry.in_its_language():
        owned_up = admission() if inquiry.heard.asks_if_real and admission() != candidate.text else ""
    explains = inquiry.heard.asks_why and candidate.is_final and candidate.status == Status.ANSWERED
    before, after = [manner.before], [manner.after, line_of_thought(inquiry) if explains else ""]
    # Nothing stands before a warning.
    (after if candidate.status == Status.HANDED_OFF else before).insert(0, owned_up)
    return word(
        inquiry,
        candidate,
        opening="".join(f"{each}\n\n" for each in before if each),
        closing="".join(f"\n\n{each}" for each in after if each),
    )


def _manner(inquiry: Inquiry, candidate: Candidate) -> Manner:
    character, heard = inquiry.character, inquiry.heard
    if character.is_plain or candidate.status in (Status.REFUSED, Status.HANDED_OFF):
        return Manner()
    earlier = (hear(turn.request).form for turn in inquiry.history if turn.is_here)
    tells = candidate.citations or candidate.used or candidate.advice or candidate.stances
    is_direct = heard.direct or bool(inquiry.owner and Preferences.of(inquiry.owner.end_user).direct)
    situation = Situation(
        language=inquiry.interview.language or language_of(inquiry.question),
        is_answer=candidate.status == Status.ANSWERED and bool(tells),
        is_unknown=candidate.status == Status.UNKNOWN,
        is_first=inquiry.turn == 1,
        confidence=candidate.confidence,
        source=candidate.citations[0].title if candidate.citations else "",
        abusive=heard.abusive,
        wants_it_plain=is_direct or heard.upset or bool(candidate.advice),
        form_asked=heard.form,
        form_asked_before=next(filter(None, earlier), ""),
        story=story_fitting(_untold(inquiry, character.stories), inquiry.question),
        mood=inquiry.mood,
    )
    with inquiry.in_its_language():
        manner = manner_for(character, situation)
    if manner.causes:
        causes = ", ".join(_cause(inquiry, cause) for cause in manner.causes)
        inquiry.note("word", _("Its manner comes from: %(causes)s.") % {"causes": causes})
    return manner


def _cause(inquiry: Inquiry, cause: str) -> str:
    if cause == "mood":
        return _("Mood (%(mood)s)") % {"mood": MOODS[inquiry.mood.name]}
    return _("Voice") if cause == "voice" else label_of(cause)


def _can_be_laid_out(candidate: Candidate) -> bool:
    """Conclusions, the sides of a belief and a rule's notes have a layout of their own, and must stay whole."""
    is_whole = bool(candidate.is_final or candidate.advice or candidate.stances or candidate.dissent)
    is_whole = is_whole or any(each.layer in (Layer.THOUGHT, Layer.RULE) for each in candidate.used)
    return candidate.status == Status.ANSWERED and bool(candidate.citations or candidate.used) and not is_whole


def _untold(inquiry: Inquiry, stories: list[Story]) -> list[Story]:
    return [story for story in stories if not any(story["text"] in turn.told for turn in inquiry.history)]

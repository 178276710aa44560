"""Answers from what the avatar was taught: its boundaries, reflexes and skills."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from avatars.chat.answering.choosing import OWN_EXPERT
from avatars.chat.answering.inquiry import Candidate, Inquiry, Used
from brainhub.brain.models import Experience, Layer
from brainhub.brain.repertoire import Repertoire
from brainhub.brain.shelves import Lesson, Match
from brainhub.language.matching import FITS, SURE

FOLLOW_UPS = 3


def refusal(inquiry: Inquiry) -> Candidate | None:
    match = inquiry.repertoire.boundaries.match(inquiry.question, lambda: inquiry.vector)
    if not match or not match.fits:
        return None
    inquiry.note("guard", _("The question falls under the boundary “%(topic)s”.") % {"topic": match.lesson.name})
    with inquiry.in_its_language():
        text = match.lesson.text or _("I am sorry, but that is not something I can help with.")
    reason = _("This avatar does not speak about that subject.")
    return Candidate(
        text, match.confidence, reason, Experience.Status.REFUSED, used=(Used.of(match.lesson, match.closeness),)
    )


def reflex(inquiry: Inquiry) -> Candidate | None:
    """A well-worn skill or an intuition that surely fits, which then needs no search."""
    match = inquiry.skill
    if not match or match.confidence < SURE:
        return None
    skill = match.lesson
    intuitions = [each for each in inquiry.repertoire.of(Layer.INTUITION) if skill.insight_id in each.derived_from]
    if not (quick := next((lesson for lesson in (*intuitions, skill) if lesson.is_reflex), None)):
        return None
    inquiry.note("reflex", _("“%(name)s” is well proven, so nothing was searched.") % {"name": quick.name})
    return _candidate(inquiry.repertoire, match, beside=[quick] if quick is not skill else [])


def from_skills(inquiry: Inquiry) -> Iterator[Candidate]:
    if not (match := inquiry.skill):
        return
    lesson = match.lesson
    about = {"name": lesson.name, "confidence": f"{match.confidence:.0%}", "origin": lesson.origin_name}
    if not match.fits:
        inquiry.note("gather", _("No skill fits. The nearest is “%(name)s”, at %(confidence)s.") % about)
    elif lesson.own or lesson.layer == Layer.INTUITION:
        inquiry.note("gather", _("The skill “%(name)s” fits, at %(confidence)s.") % about)
    else:
        inquiry.note("gather", _("The skill “%(name)s”, learned by %(origin)s, fits, at %(confidence)s.") % about)
    if match.confidence >= FITS / 2:
        yield _candidate(inquiry.repertoire, match)


def _candidate(repertoire: Repertoire, match: Match, beside: list[Lesson] | None = None) -> Candidate:
    lesson = match.lesson
    first = _prerequisites(repertoire, lesson, {lesson.insight_id})
    linked = (repertoire.by_holding.get(holding_id) for holding_id in lesson.leads_to)
    if lesson.own:
        reason = _("This avatar's expert taught it this answer.")
    else:
        reason = _("An expert taught this answer to another avatar here, and it passed the tests for sharing.")
    return Candidate(
        text="\n\n".join(each.text for each in (*first, lesson)),
        confidence=match.confidence,
        reason=reason,
        used=(Used.of(lesson, match.closeness), *map(Used.of, [*(beside or ()), *first])),
        options=tuple(each.name for each in linked if each)[:FOLLOW_UPS],
        precedence=OWN_EXPERT if lesson.own and match.confidence >= SURE else 0,
        overrules=tuple({phrase.overruled for phrase in lesson.phrases if phrase.overruled}),
        weak=not match.fits,
    )


def _prerequisites(repertoire: Repertoire, lesson: Lesson, seen: set) -> list[Lesson]:
    """The skills that this one needs, in the order in which to say them."""
    ordered = []
    for need in lesson.needs:
        if need not in seen and (needed := repertoire.by_insight.get(need)):
            seen.add(need)
            ordered += [*_prerequisites(repertoire, needed, seen), needed]
    return ordered

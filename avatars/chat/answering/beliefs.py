"""The provider that answers from beliefs, and what beliefs add to an answer that comes from elsewhere."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from avatars.chat.answering.choosing import OWN_DOCUMENTS, OWN_EXPERT
from avatars.chat.answering.inquiry import Candidate, Citation, Inquiry
from avatars.chat.answering.telling import dissent_text, stance_reason, stance_step, stance_text
from knowledge.beliefs.answering.stances import Footing, Stance


def from_beliefs(inquiry: Inquiry) -> Iterator[Candidate]:
    if not (stance := inquiry.stance) or stance.is_only_written:
        return
    about = {"question": stance.question}
    if stance.footing == Footing.DOUBTED:
        inquiry.note("gather", _("The belief about “%(question)s” is doubted, so it is not stated.") % about)
        return
    inquiry.note("gather", _("A belief answers the question."))
    with inquiry.in_its_language():
        text = stance_text(stance)
    yield Candidate(
        text,
        stance.confidence,
        stance_reason(stance),
        citations=citations_of(stance),
        precedence=OWN_DOCUMENTS,
        stances=(stance,),
    )


def citations_of(stance: Stance) -> tuple[Citation, ...]:
    excerpts = dict.fromkeys(side.excerpt for side in stance.sides if side.excerpt)
    return tuple(Citation(str(e.document_id), e.title, e.text, e.page, e.start, e.end) for e in excerpts)


def follow_own_expert(inquiry: Inquiry, candidates: list[Candidate]) -> list[Candidate]:
    """In a matter of judgement, what the avatar's own expert taught comes first, with the dissent beside it."""
    match = inquiry.skill if any(each.used for each in candidates) else None
    if not match or not match.fits or not match.lesson.own:
        return candidates
    stances = (*(stance for each in candidates for stance in each.stances), inquiry.stance)
    if not (opinion := next((stance for stance in stances if stance and stance.judgement), None)):
        return candidates

    def followed(skill: Candidate) -> Candidate:
        with inquiry.in_its_language():
            return replace(skill, precedence=OWN_EXPERT, dissent=dissent_text(opinion, skill.text), stances=(opinion,))

    taught = match.lesson.holding_id
    return [followed(each) if each.used and each.used[0].holding_id == taught else each for each in candidates]


def disclose(inquiry: Inquiry, worded: Candidate) -> Candidate:
    """Adds the dissent to the answer, and the beliefs behind it to the trace."""
    inquiry.trace += map(stance_step, worded.stances)
    return replace(worded, text=f"{worded.text}\n\n{worded.dissent}") if worded.dissent else worded

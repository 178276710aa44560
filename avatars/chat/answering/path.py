"""The answer path: the one function through which every door gets its answer."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from avatars.chat.answering import cache
from avatars.chat.answering.attending import about_itself, listening, take_up
from avatars.chat.answering.beliefs import disclose, follow_own_expert
from avatars.chat.answering.character import in_character
from avatars.chat.answering.choosing import choose
from avatars.chat.answering.consulting import continuation, listen, opening, red_flag
from avatars.chat.answering.curiosity import fact_taken, wonder
from avatars.chat.answering.handing import after_repeated_failure, person_asked_for
from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.chat.answering.manner import rank, reword
from avatars.chat.answering.skills import reflex, refusal
from avatars.chat.initiative.replies import wish_granted
from brainhub.brain.learning.feedback import WORD_FOR_WORD
from brainhub.brain.models import Experience
from brainhub.language.encoders import default_encoder
from brainhub.language.followups import complete
from brainhub.language.text import normalize


@dataclass(frozen=True, slots=True)
class Outcome:
    chosen: Candidate
    worded: Candidate  # As the user gets it.


def answer(inquiry: Inquiry) -> Outcome:
    said = inquiry.question
    _recall(inquiry)
    if (
        guarded := red_flag(inquiry)
        or person_asked_for(inquiry, said)
        or about_itself(inquiry)
        or refusal(inquiry)
        or _attend(inquiry)
    ):
        outcome = Outcome(guarded, guarded)
    elif continued := wish_granted(inquiry) or fact_taken(inquiry) or continuation(inquiry):
        outcome = decide(inquiry, [continued])
    else:
        known = follow_own_expert(inquiry, _candidates(inquiry))
        outcome = decide(inquiry, [*known, *opening(inquiry), *_gather(inquiry, settings.BRAINHUB_UNCACHED_PROVIDERS)])
        outcome = Outcome(outcome.chosen, disclose(inquiry, outcome.worded))
    told = in_character(inquiry, after_repeated_failure(inquiry, outcome.worded))
    return Outcome(outcome.chosen, wonder(inquiry, told))


def opinion(inquiry: Inquiry) -> Candidate:
    """What the avatar knows of a question, under its own guards. For colleagues and goals, who need no manner."""
    if inquiry.practice:
        listen(inquiry, inquiry.practice)
    if guarded := red_flag(inquiry) or refusal(inquiry):
        return guarded
    if continued := continuation(inquiry):
        return decide(inquiry, [continued]).worded
    candidates = [*follow_own_expert(inquiry, _candidates(inquiry)), *opening(inquiry)]
    return disclose(inquiry, decide(inquiry, candidates).worded)


def decide(inquiry: Inquiry, candidates: list[Candidate]) -> Outcome:
    if chosen := choose(rank(inquiry, candidates)):
        sureness = _("Confidence: %(confidence)s.") % {"confidence": f"{chosen.confidence:.0%}"}
        inquiry.note("choose", f"{chosen.reason} {sureness}")
    else:
        chosen = _unknown(inquiry)
        inquiry.note("choose", chosen.reason)
    worded = reword(inquiry, chosen)
    # A rule's own reply is no rewording of what was chosen.
    return Outcome(chosen if worded.reason == chosen.reason else worded, worded)


def _recall(inquiry: Inquiry) -> None:
    if inquiry.practice:
        listen(inquiry, inquiry.practice)
    if not inquiry.interview.pending:
        _pick_option(inquiry)
        _follow_up(inquiry)


def _attend(inquiry: Inquiry) -> Candidate | None:
    """Someone upset is listened to. A question that is taken up in other words passes the guards again."""
    if listened := listening(inquiry):
        return listened
    return (red_flag(inquiry) or refusal(inquiry)) if take_up(inquiry) else None


def _follow_up(inquiry: Inquiry) -> None:
    """Unless it tells of findings, or the avatar was taught these very words."""
    if not inquiry.last_question or (inquiry.reading and inquiry.reading.findings):
        return
    completed = complete(inquiry.question, inquiry.last_question, default_encoder().encode)
    if completed and not (inquiry.skill and inquiry.skill.closeness >= WORD_FOR_WORD):
        inquiry.restate(completed)
        inquiry.note(
            "recall", _("With the question before it, the message asks: %(question)s") % {"question": completed}
        )


def _pick_option(inquiry: Inquiry) -> None:
    """Completes a message that picks one of the options that were just offered, by its name or its number."""
    said = normalize(inquiry.question)
    for number, option in enumerate(inquiry.last_options, 1):
        numbered = inquiry.last_status == Experience.Status.ASKING and said.strip(".)") == str(number)
        if numbered or said == normalize(option):
            skill = next((each for each in inquiry.repertoire.replies.lessons if each.name == option), None)
            inquiry.question = skill.requests[0].text if skill and skill.requests else option
            inquiry.note("recall", _("The message picks the option “%(name)s”.") % {"name": option})
            return


def _candidates(inquiry: Inquiry) -> list[Candidate]:
    """From the quickest of three tiers that has any."""
    if quick := reflex(inquiry):
        inquiry.tier = Experience.Tier.REFLEX
        return [quick]
    if (remembered := cache.recall(inquiry)) is not None:
        inquiry.tier = Experience.Tier.CACHE
        return remembered
    steps_before = len(inquiry.trace)
    gathered = _gather(inquiry, settings.BRAINHUB_PROVIDERS)
    cache.keep(inquiry, gathered, inquiry.trace[steps_before:])
    return gathered


def _gather(inquiry: Inquiry, providers: list[str]) -> list[Candidate]:
    return [candidate for name in providers for candidate in import_string(name)(inquiry)]


def _unknown(inquiry: Inquiry) -> Candidate:
    reason = _("Nothing that this avatar knows answers the question, and it does not guess.")
    with inquiry.in_its_language():
        text = _("I don't know. Nothing that I have read or been taught answers that.")
    return Candidate(text, 0, reason, status=Experience.Status.UNKNOWN)

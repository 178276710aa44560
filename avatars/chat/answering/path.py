"""The answer path: the one function through which every door gets its answer."""

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from avatars.chat.answering.inquiry import Candidate, Inquiry
from brainhub.brain.models import Experience


def answer(inquiry: Inquiry) -> Candidate:
    candidates = _gather(inquiry)
    chosen = _choose(inquiry, candidates)
    _word(inquiry, chosen)
    return chosen


def _gather(inquiry: Inquiry) -> list[Candidate]:
    return [candidate for name in settings.BRAINHUB_PROVIDERS for candidate in import_string(name)(inquiry)]


def _choose(inquiry: Inquiry, candidates: list[Candidate]) -> Candidate:
    if not candidates:
        reason = _("Nothing that this avatar knows answers the question, and it does not guess.")
        inquiry.note("choose", reason)
        with inquiry.in_its_language():
            text = _("I don't know. Nothing that I have read or been taught answers that.")
        return Candidate(text, 0, reason, status=Experience.Status.UNKNOWN)
    best = max(candidates, key=lambda candidate: candidate.confidence)
    sureness = _("Confidence: %(confidence)s.") % {"confidence": f"{best.confidence:.0%}"}
    inquiry.note("choose", f"{best.reason} {sureness}")
    return best


def _word(inquiry: Inquiry, chosen: Candidate) -> None:
    # With no language model the words are the source's own, so there is nothing to check them against.
    inquiry.tell("text", chosen.text)

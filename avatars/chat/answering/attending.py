"""Replies that attend to the person first: listening to distress, owning up to being a replica, and explaining."""

from django.utils import translation
from django.utils.translation import gettext as _

from avatars.character.hearing import hear
from avatars.chat.answering.consulting import listen
from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.memory.models import Preferences
from brainhub.brain.models import Experience
from brainhub.language.questions import subject_terms
from brainhub.language.text import language_of

LEAST_SUBJECT = 3  # Terms. Fewer, beside "are you real?", are no question of their own.


def about_itself(inquiry: Inquiry) -> Candidate | None:
    """Before boundaries, skills and rules, so that nothing that it was taught stands in the way."""
    heard = inquiry.heard
    with inquiry.in_its_language():
        confession, preface = admission(), _("This is how I came to my last answer.")
    if heard.asks_if_real and len(subject_terms(heard.rest)) < LEAST_SUBJECT:
        text, reason = confession, _("It always says that it is a replica.")
    elif heard.asks_why and inquiry.last_answer:
        text, reason = preface, _("The message asks how the last answer came about.")
    else:
        return None
    inquiry.restate(inquiry.said)  # It follows up on no earlier question.
    inquiry.note("guard", reason)
    return Candidate(text, 1, reason, is_final=True)


def admission() -> str:
    return _("I am not a real person. I am a replica: a program that answers from what an expert wrote and taught.")


def line_of_thought(inquiry: Inquiry) -> str:
    """As it was recorded. Outsiders get the plain reason."""
    if not (last := inquiry.last_answer):
        return ""
    steps = [step["detail"] for step in last.trace] if inquiry.sees_trace else []
    return "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)) or last.reason


def listening(inquiry: Inquiry) -> Candidate | None:
    """Someone upset is heard and asked before any advice, once in a conversation."""
    heard, owner = inquiry.heard, inquiry.owner
    if not owner or not heard.upset or heard.direct or Preferences.of(owner.end_user).direct:
        return None
    if _is_holding(inquiry) or inquiry.interview.pending:
        return None
    if any(turn.is_here and hear(turn.request).upset for turn in inquiry.history):
        return None
    reason = _("The user sounds upset, so it listens and asks before it advises.")
    inquiry.note("guard", reason)
    with inquiry.in_its_language():
        text = _("I am sorry. That sounds hard, and I am listening.")
        question = _("What troubles you most about it? Or say “just tell me”, and I will go straight to the answer.")
        options = (_skip(),)
    return Candidate(f"{text}\n\n{question}", 1, reason, Experience.Status.ASKING, options=options, is_final=True)


def take_up(inquiry: Inquiry) -> bool:
    """Goes on with the question that was held, or else without the message's asides. Whether the question changed."""
    heard, owner = inquiry.heard, inquiry.owner
    holding = _is_holding(inquiry)
    # A key that names no user speaks for many, and "just tell me when it leaves" is only a question.
    if heard.direct and owner and not owner.is_anonymous and (holding or heard.upset or not heard.rest):
        Preferences.objects.update_or_create(end_user=owner.end_user, defaults={"direct": True})
        inquiry.note("recall", _("The user asks to be told directly, now and from now on."))
    if holding and inquiry.last_answer and inquiry.last_answer.experience:
        return _resume(inquiry, hear(inquiry.last_answer.experience.request).rest)
    has_asides = heard.upset or heard.asks_if_real or (not inquiry.character.is_plain and (heard.form or heard.abusive))
    if not has_asides or inquiry.question != inquiry.said or (inquiry.reading and inquiry.reading.findings):
        return False
    if question := heard.rest or (inquiry.last_question if heard.form else ""):
        inquiry.restate(question)
    return bool(question)


def _resume(inquiry: Inquiry, held: str) -> bool:
    added = inquiry.heard.rest
    if not subject_terms(held) or _asks(added):
        return False
    # What the user adds may hold findings. To a search it is only noise, unless nothing was asked yet.
    joins = added and language_of(added) == language_of(held) and (inquiry.practice or not _asks(held))
    inquiry.restate(f"{held}. {added}" if joins else held)
    inquiry.note("recall", _("The question that was held is taken up: %(question)s") % {"question": inquiry.question})
    if inquiry.practice:
        listen(inquiry, inquiry.practice)
    return True


def _asks(text: str) -> bool:
    return ("?" in text or "？" in text) and bool(subject_terms(text))


def _skip() -> str:
    return _("Just tell me")


def _is_holding(inquiry: Inquiry) -> bool:
    """Only the reply that listens offers this option."""
    if inquiry.last_status != Experience.Status.ASKING:
        return False
    for language in ("en", "zh-hans"):
        with translation.override(language):
            if list(inquiry.last_options) == [_skip()]:
                return True
    return False

"""Consultations by rules and cases. They lean on the conversation, so nothing here is cached."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from avatars.chat.answering.choosing import CONSULTATION, URGENT
from avatars.chat.answering.inquiry import Candidate, Inquiry, Used
from avatars.expertise.consulting.advice import Advice, Alarm, Step, advise, alarm_for
from avatars.expertise.consulting.interview import Interview
from avatars.expertise.consulting.proposing import findings_proposed
from avatars.expertise.consulting.selectors import similar_cases
from avatars.expertise.consulting.telling import conclusion_text, step_text, verdict_text
from avatars.expertise.practice import Practice
from avatars.expertise.selectors import shared_lessons
from avatars.expertise.wording import findings_text, label, options_for, question_for
from avatars.memory.facts.standing import standing
from avatars.memory.reading.questions import question_in
from avatars.memory.reading.words import is_of_another
from brainhub.brain.growth.logic import mentioned
from brainhub.brain.models import Experience
from brainhub.language.text import language_of

Status = Experience.Status
OF_MEMORY = ("forget", "everything", "told", "topic")


def listen(inquiry: Inquiry, practice: Practice) -> None:
    """Adds the findings in the message to those that the conversation has brought so far."""
    interview = Interview.from_json(inquiry.last_interview, practice.vocabulary)
    if (about_memory := question_in(inquiry.said, timezone.now())) and about_memory.wish in OF_MEMORY:
        inquiry.interview = interview  # "Forget that I have asthma" tells of no asthma.
        return
    reading = practice.reader.read(inquiry.question, asked=interview.pending)
    understood = reading.findings or reading.is_question or reading.restarts or reading.finishes
    if not understood and (proposed := findings_proposed(practice, inquiry.question, asked=interview.pending)):
        # What the user has said plainly stands.
        reading = replace(reading, findings={key: proposed[key] for key in proposed if key not in interview.known})
        inquiry.note("recall", _("The language model proposed the findings, from the message's own words."))
    inquiry.reading = reading
    if reading.restarts:
        interview = Interview()
    inquiry.interview = replace(
        interview,
        findings={**interview.findings, **reading.findings},
        mentions=tuple(dict.fromkeys([*interview.mentions, *mentioned(practice.watched, inquiry.question)])),
        finished=interview.finished or (interview.has_begun and reading.finishes),
    )
    if reading.findings:
        read = findings_text(practice.vocabulary, reading.findings)
        inquiry.note("recall", _("Findings read from the message: %(findings)s.") % {"findings": read})
    raises = reading.findings or reading.raised or inquiry.interview.mentions
    if raises and not interview.has_begun and not is_of_another(inquiry.said):
        _add_remembered(inquiry, practice)


def _add_remembered(inquiry: Inquiry, practice: Practice) -> None:
    """Opens a consultation with what is known of the user. What they say now stands."""
    interview, facts = inquiry.interview, standing(inquiry.facts, timezone.now())
    remembered = {name: value for fact in facts for name, value in practice.reader.read(fact.text).findings.items()}
    added = {name: value for name, value in remembered.items() if value is not None and name not in interview.findings}
    phrases = [phrase for fact in facts if not fact.denied for phrase in mentioned(practice.watched, fact.text)]
    inquiry.interview = replace(
        interview,
        findings={**added, **interview.findings},
        mentions=tuple(dict.fromkeys([*interview.mentions, *phrases])),
    )
    if added:
        known = findings_text(practice.vocabulary, added)
        inquiry.note("recall", _("Findings remembered from earlier: %(findings)s.") % {"findings": known})


def red_flag(inquiry: Inquiry) -> Candidate | None:
    """What a message only asks about is not remembered as a finding, but is reason enough to hand it off."""
    practice, interview = inquiry.practice, inquiry.interview
    if not practice or not inquiry.reading:
        return None
    with inquiry.in_its_language():
        alarm = alarm_for(practice, {**inquiry.reading.raised, **interview.known}, interview.mentions)
    return _handing_off(inquiry, practice, alarm) if alarm else None


def continuation(inquiry: Inquiry) -> Candidate | None:
    """The reply to a message that only makes sense within a consultation."""
    practice, reading, interview = inquiry.practice, inquiry.reading, inquiry.interview
    if not practice or not reading:
        return None
    if reading.restarts and not reading.findings and inquiry.last_interview:
        with inquiry.in_its_language():
            text = _("Let us start again. Tell me about the case.")
        return Candidate(text, 1, _("The findings so far were set aside."), Status.ASKING, interview=Interview())
    replies = interview.pending and inquiry.last_status == Status.ASKING and not reading.is_question
    if not (interview.has_begun and (reading.findings or reading.finishes or replies)):
        return None
    candidate = _consult(inquiry, practice)
    if not (reading.findings or reading.finishes):
        with inquiry.in_its_language():
            preface = _("I could not read an answer in that, so I will go on without it.")
        candidate = replace(candidate, text=f"{preface}\n\n{candidate.text}")
    # The completed request is what is recorded, since a bare "yes" says nothing by itself.
    inquiry.question = findings_text(practice.vocabulary, interview.known) or inquiry.question
    return candidate


def opening(inquiry: Inquiry) -> Iterator[Candidate]:
    """A consultation, where the message tells of a case. Anything else that can answer a question comes first."""
    practice, reading = inquiry.practice, inquiry.reading
    if practice and reading and practice.vocabulary.outcomes and inquiry.interview.known and reading.findings:
        candidate = _consult(inquiry, practice)
        yield (
            replace(candidate, precedence=-1)
            if reading.is_question and candidate.status != Status.HANDED_OFF
            else candidate
        )


def _consult(inquiry: Inquiry, practice: Practice) -> Candidate:
    interview = inquiry.interview
    with inquiry.in_its_language():
        advice = advise(practice, interview.findings, mentions=interview.mentions, finish=interview.finished)
    if advice.alarm:
        return _handing_off(inquiry, practice, advice.alarm)
    _explain(inquiry, advice)
    with inquiry.in_its_language():
        text, options = _reply(advice)
    if advice.declined:
        status, reason = Status.UNKNOWN, _("These findings are unlike its expert's rules and cases, so it declines.")
    elif advice.ask_next:
        status, reason = Status.ASKING, _("It is not sure yet, and the answer to this question would tell it the most.")
    else:
        status, reason = Status.ANSWERED, _("Concluded from your findings, by its expert's rules and cases.")
    return Candidate(
        text,
        confidence=next((verdict.ranking[0][1] for verdict in advice.released if verdict.ranking), 0),
        reason=reason,
        status=status,
        used=_shared(inquiry, practice, advice.derivation),
        options=options,
        precedence=CONSULTATION,
        interview=_begun(inquiry).asking(advice.ask_next.name if advice.ask_next else None),
        advice=advice,
    )


def _reply(advice: Advice) -> tuple[str, tuple[str, ...]]:
    if advice.declined:
        return _("This is unlike the cases and rules that I know, so I will not guess."), (_("Start over"),)
    if term := advice.ask_next:
        return question_for(term), (*options_for(term), _("I don't know"), _("That's all"))
    return conclusion_text(advice), (_("Start over"),)


def _handing_off(inquiry: Inquiry, practice: Practice, alarm: Alarm) -> Candidate:
    for step in alarm.steps:
        inquiry.note("guard", step_text(step))
    with inquiry.in_its_language():
        options = (_("Start over"),)
    return Candidate(
        alarm.message,
        confidence=1,
        reason=_("Something in this conversation is a red flag, which comes before everything else."),
        status=Status.HANDED_OFF,
        used=_shared(inquiry, practice, alarm.steps),
        options=options,
        precedence=URGENT,
        interview=_begun(inquiry).asking(None),
    )


def _begun(inquiry: Inquiry) -> Interview:
    return replace(inquiry.interview, language=inquiry.interview.language or language_of(inquiry.question))


def _explain(inquiry: Inquiry, advice: Advice) -> None:
    for step in advice.derivation:
        inquiry.note("consult", step_text(step))
    for verdict in advice.verdicts:
        inquiry.note("consult", verdict_text(advice.practice.vocabulary, verdict))
    if advice.ask_next:
        inquiry.note("consult", _("Asking about “%(name)s” would help most.") % {"name": label(advice.ask_next.name)})
        return
    for like in similar_cases(advice):
        about = {
            "case": like.case.reference or like.case.pk,
            "similarity": f"{like.similarity:.0%}",
            "outcomes": findings_text(advice.practice.vocabulary, like.case.outcomes),
        }
        inquiry.note("consult", _("Case %(case)s is %(similarity)s similar: %(outcomes)s.") % about)


def _shared(inquiry: Inquiry, practice: Practice, steps: list[Step]) -> tuple[Used, ...]:
    lessons = shared_lessons(inquiry.repertoire)
    origins = dict.fromkeys(practice.skeleton.origins[step.index] for step in steps)
    return tuple(Used.of(lessons[origin]) for origin in origins if origin is not None)

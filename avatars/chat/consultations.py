"""What a conversation keeps of a consultation, and how the expert's decision gets back into it."""

from dataclasses import replace
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.chat.models import Message
from avatars.chat.posting import message_post
from avatars.expertise.consulting.interview import Interview
from avatars.expertise.consulting.services import UNDECIDED, consultation_record
from avatars.expertise.consulting.telling import outcomes_text
from avatars.expertise.models import Consultation
from avatars.expertise.practice import practice_of
from avatars.expertise.wording import finding_text, options_for
from brainhub.tenants.actors import Actor


def interview_keep(*, actor: Actor, inquiry: Inquiry, chosen: Candidate, answer: Message) -> None:
    """Every answer carries the interview on. One that is part of it shows the findings, and may end it."""
    if not (practice := inquiry.practice):
        return
    interview, vocabulary = chosen.interview or inquiry.interview, practice.vocabulary
    if interview.recorded and interview.known != Interview.from_json(inquiry.last_interview, vocabulary).known:
        # Its findings have changed, so what was concluded from them is not for the expert to sign.
        Consultation.objects.filter(pk=interview.recorded, status__in=UNDECIDED).delete()
        interview = replace(interview, recorded=None)
    if chosen.advice and chosen.advice.is_final and not interview.recorded:
        record = consultation_record(
            actor=actor,
            avatar=inquiry.avatar,
            advice=chosen.advice,
            end_user=answer.conversation.end_user,
            experience=answer.experience,
        )
        interview = replace(interview, recorded=str(record.pk))
    answer.interview = interview.to_json() if interview.findings or interview.mentions else None
    with inquiry.in_its_language():
        answer.findings = [
            {"name": name, "value": value, "text": finding_text(vocabulary, name, value), "options": options_for(term)}
            for name, value in (interview.known if chosen.interview else {}).items()
            if (term := vocabulary.get(name))
        ]


def decision_deliver(*, consultation: Consultation, **kwargs: Any) -> None:
    answer = Message.objects.filter(experience__consultation=consultation).first()
    if not answer:
        return
    practice = practice_of(consultation.avatar)
    order = (
        [term.name for term in practice.vocabulary.outcomes if term.name in consultation.outcomes] if practice else []
    )
    outcomes = dict.fromkeys(order) | consultation.outcomes
    with translation.override("zh-hans" if (answer.interview or {}).get("language") == "zh" else "en"):
        if consultation.status == Consultation.Status.CONFIRMED:
            text = "\n".join([_("The expert has reviewed this consultation."), outcomes_text(outcomes)])
        else:
            text = _("The expert has reviewed this consultation and does not agree. Please do not rely on it.")
    message_post(
        id=consultation.pk,
        conversation=answer.conversation,
        role=Message.Role.EXPERT,
        text=f"{text}\n\n{consultation.note}".strip(),
    )

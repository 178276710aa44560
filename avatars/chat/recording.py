"""The last step of the answer path: the turn, and all that follows from it, in one transaction."""

from dataclasses import asdict
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from avatars.chat.answering.impressions import impressions_form
from avatars.chat.answering.inquiry import Inquiry
from avatars.chat.answering.path import Outcome
from avatars.chat.answering.remembering import is_worth_keeping, remember, vector_of_message
from avatars.chat.assertions import message_hear_soon
from avatars.chat.consultations import interview_keep
from avatars.chat.inbox.triggers import handoff_after_answer
from avatars.chat.initiative.learning import curiosity_note
from avatars.chat.initiative.services import follow_ups_note
from avatars.chat.models import Conversation, Message
from avatars.profiles.models import Respondent
from brainhub.brain.manner import reply_manners
from brainhub.brain.models import Experience, Use
from brainhub.brain.texts import text_key
from brainhub.language.privacy import PLACEHOLDER
from brainhub.tenants.actors import Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.prepared import prepared


@transaction.atomic
def turn_record(actor: Actor, asked: Message, inquiry: Inquiry, outcome: Outcome, previous: Message | None) -> Message:
    held, chosen = asked.conversation, outcome.worded
    speaker = chosen.speaker or inquiry  # In a team, the member who answered learns from how it turns out.
    if is_worth_keeping(inquiry):
        vector_of_message(inquiry)  # Remembered, so that nothing is encoded under the lock.
    # Locked, so that a deletion either waits for this answer and takes it too, or has already happened.
    if not _respondent_locked(held.respondent_id):
        raise Http404
    held.updated_at = timezone.now()
    if held._state.adding:
        held.save()
    elif not Conversation.objects.filter(pk=held.pk).update(updated_at=held.updated_at):
        raise Http404
    request = inquiry.question if outcome.chosen.forgotten is None else PLACEHOLDER
    experience = Experience.objects.create(
        mind_id=speaker.avatar.mind_id,
        end_user=held.end_user,
        previous_id=previous.pk if previous else None,
        request=request,
        request_key=text_key(request),
        reply=PLACEHOLDER if outcome.chosen.is_personal else outcome.chosen.text,
        status=chosen.status,
        confidence=chosen.confidence,
        tier=inquiry.tier,
        features=inquiry.features,
        manners=reply_manners(chosen.text, cited=bool(chosen.citations)),
    )
    Use.objects.bulk_create(
        Use(experience=experience, holding_id=each.holding_id, version_id=each.version_id, closeness=each.closeness)
        for each in chosen.used
    )
    reply = Message(
        id=experience.pk,
        conversation=held,
        role=Message.Role.AVATAR,
        experience=experience,
        text=chosen.text,
        citations=[asdict(citation) for citation in chosen.citations],
        used=[{"insight_id": str(each.insight_id), "layer": each.layer, "name": each.name} for each in chosen.used],
        options=list(chosen.options),
        reason=chosen.reason,
        hands_off=bool(chosen.hands_off),
        trace=inquiry.trace,
    )
    interview_keep(actor=actor, inquiry=speaker, chosen=chosen, answer=reply)
    Message.objects.bulk_create([asked, reply])
    reply.asked = asked
    impressions_form(inquiry, chosen, remember(inquiry, asked, outcome.chosen))
    handoff_after_answer(inquiry=inquiry, chosen=chosen, answer=reply, previous=previous)
    curiosity_note(inquiry=inquiry, asked=asked, reply=reply, previous=previous)
    follow_ups_note(inquiry=inquiry, asked=asked, reply=reply, previous=previous)
    message_hear_soon(actor=actor, message=asked, inquiry=inquiry)
    for keep in inquiry.afterwards:
        keep(reply)
    emit(
        "answer.given", subject=reply, actor=actor, name=inquiry.avatar.name, status=chosen.status, conversation=held.pk
    )
    return reply


@prepared
def _respondent_locked(respondent_id: UUID) -> QuerySet:
    return Respondent.objects.select_for_update(no_key=True).filter(pk=respondent_id).values_list("pk")

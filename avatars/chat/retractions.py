"""Corrections to the people who were given a lesson that has since been recalled. Each is a draft until it is sent."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from avatars.chat.models import Message, Retraction
from avatars.chat.posting import message_post
from brainhub.brain.selectors import STEWARDS
from brainhub.language.text import language_of
from brainhub.tenants.actors import Actor
from brainhub.tenants.journal import emit


def retractions_draft(*, experience_ids: Sequence[UUID], correction: str, **kwargs: Any) -> None:
    """One for each person and avatar, in the conversation where they last got the lesson."""
    answers = Message.objects.filter(pk__in=experience_ids).select_related("conversation", "experience")
    latest = {
        (each.conversation.end_user_id, each.conversation.respondent_id): each
        for each in answers.order_by("created_at")
    }
    drafts = [Retraction(answer=answer, text=_draft(answer, correction)) for answer in latest.values()]
    Retraction.objects.bulk_create(drafts, ignore_conflicts=True)


def _draft(answer: Message, correction: str) -> str:
    request = answer.experience.request if answer.experience else answer.text
    with translation.override("zh-hans" if language_of(request) == "zh" else "en"):
        words = _("A correction: my earlier answer, “%(answer)s”, was wrong. Please do not rely on it.")
    return f"{words % {'answer': Truncator(answer.text).chars(120)}} {correction}".strip()


def retraction_list(*, actor: Actor) -> QuerySet[Retraction]:
    actor.require_tenant_wide(*STEWARDS)
    return Retraction.objects.select_related("answer__conversation__end_user__user", "answer__conversation__respondent")


@transaction.atomic
def retraction_send(*, actor: Actor, retraction: Retraction, text: str | None = None) -> Message | None:
    """Puts it in the conversation, as drafted or reworded. Gives None if someone else just has."""
    actor.require_tenant_wide(*STEWARDS)
    if not Retraction.objects.filter(pk=retraction.pk).delete()[0]:
        return None
    conversation = retraction.answer.conversation
    emit("answer.retracted", subject=retraction.answer, actor=actor, name=conversation.respondent.name)
    return message_post(conversation=conversation, role=Message.Role.RETRACTION, text=text or retraction.text)


def retraction_discard(*, actor: Actor, retraction: Retraction) -> None:
    actor.require_tenant_wide(*STEWARDS)
    retraction.delete()

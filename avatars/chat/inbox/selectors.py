from django.db.models import Q, QuerySet

from avatars.chat.inbox.requests import asks_for_person
from avatars.chat.models import Handoff, Message, Reply
from avatars.chat.selectors import conversation_list
from brainhub.tenants.actors import Ability, Actor

LOOK_BACK = 10  # Messages searched for the question that a reply answers.


def handoff_list(*, actor: Actor) -> QuerySet[Handoff]:
    actor.require(Ability.TEACH)
    return Handoff.objects.filter(conversation__in=conversation_list(actor=actor)).select_related(
        "conversation__respondent", "conversation__end_user__user", "answer__experience", "user"
    )


def held_by(actor: Actor) -> Q:
    return Q(status=Handoff.Status.JOINED, user=actor.user_id, key_id=actor.key_id)


def reply_list(*, handoff: Handoff) -> QuerySet[Reply]:
    return handoff.replies.select_related("message").order_by("created_at")


def reply_question(reply: Reply) -> str:
    """What a reply is offered as a skill for: the question that failed, or else what the user last said."""
    failed = reply.handoff.answer
    # A consultation's findings make a poor skill: by wording, "no fever" looks much like "fever".
    if failed and failed.experience and not failed.findings and reply.handoff.reason != Handoff.Reason.RED_FLAG:
        return failed.experience.request
    said = Message.objects.filter(
        conversation=reply.handoff.conversation_id,
        role=Message.Role.USER,
        created_at__range=(reply.handoff.created_at, reply.created_at),
    )
    latest = said.order_by("-created_at").values_list("text", flat=True)[:LOOK_BACK]
    return next((text for text in latest if not asks_for_person(text)), "")

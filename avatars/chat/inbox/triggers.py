"""Where a recorded answer or a thumb down sends its conversation to the inbox."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import translation

from avatars.chat.answering.handing import is_fresh_warning, since_last_handoff
from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.chat.inbox.services import handoff_lapse, handoff_open, has_lapsed
from avatars.chat.models import Conversation, Handoff, Message
from brainhub.brain.models import Experience, Feedback
from brainhub.tenants.models import EndUser
from brainhub.tenants.prepared import prepared

THUMBS_DOWN = 2
Reason, Status = Handoff.Reason, Experience.Status


def handoff_current(*, conversation: Conversation) -> Handoff | None:
    """The open one. A silence that is over its time ends here, without waiting for the worker."""
    handoff = _open_handoff.first(conversation.pk)
    if handoff and has_lapsed(handoff):
        handoff = handoff_lapse(handoff=handoff)
    return handoff if handoff and handoff.status != Handoff.Status.DONE else None


@prepared
def _open_handoff(conversation_id: UUID) -> QuerySet[Handoff]:
    return Handoff.objects.filter(conversation=conversation_id).exclude(status=Handoff.Status.DONE)


def handoff_after_answer(*, inquiry: Inquiry, chosen: Candidate, answer: Message, previous: Message | None) -> None:
    if chosen.hands_off:
        reason = chosen.hands_off
    elif chosen.status == Status.HANDED_OFF and is_fresh_warning(inquiry, chosen, previous):
        reason = Reason.RED_FLAG
    else:
        return
    with inquiry.in_its_language():
        language = translation.get_language() or ""
    handoff_open(
        conversation=answer.conversation,
        reason=reason,
        answer=_before_the_request(answer.conversation) if reason == Reason.REQUESTED else answer,
        language=language,
        tell=reason == Reason.RED_FLAG,  # A warning's words stay as they are. The other answers say it themselves.
    )


def handoff_after_feedback(*, answer: Message, feedback: Feedback) -> None:
    """Only the user's own thumbs count, or those that a partner passes on without a name."""
    if feedback.helpful or feedback.by_expert:
        return
    conversation = answer.conversation
    rejections = Feedback.objects.filter(
        Q(author=conversation.end_user_id) | Q(author__kind=EndUser.Kind.KEY), helpful=False, by_expert=False
    )
    rejected = since_last_handoff(conversation.pk).filter(pk__in=rejections.values("experience"))
    if rejected.exclude(experience__status__in=(Status.REFUSED, Status.HANDED_OFF)).count() >= THUMBS_DOWN:
        handoff_open(conversation=conversation, reason=Reason.UNHELPFUL, answer=answer)


def _before_the_request(conversation: Conversation) -> Message | None:
    """The latest answer that failed, or else the latest of all."""
    answers = since_last_handoff(conversation.pk).exclude(experience__status=Status.HANDED_OFF)
    failed = Q(experience__status=Status.UNKNOWN) | Q(experience__feedback__helpful=False)
    return answers.filter(failed).first() or answers.first()

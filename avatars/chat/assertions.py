"""What users assert in chat becomes their claims, and leaves with their conversation."""

import re
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from avatars.chat.answering.inquiry import Inquiry, outlook_of
from avatars.chat.models import Conversation, Message
from avatars.profiles.models import Avatar, Respondent
from brainhub.events.queue import job_enqueue
from brainhub.language.questions import subject_terms
from brainhub.language.text import normalize
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.models import EndUser
from knowledge.beliefs.answering.conflicts import sentences_of
from knowledge.beliefs.answering.hearing import claims_erase, remark_in, remarks_claim
from knowledge.beliefs.models import Claim

HEAR_JOB = "chat.hear"
MAX_SENTENCE = 500
MAX_STATEMENTS = 5

# A question, with or without its mark, a supposition, or a request.
_NO_ASSERTION = re.compile(
    r"\?|^(?:(?:and|but|so|hi|hello|please),? )*(?:what|which|who|whom|whose|when|where|why|how|is|are|was|were|do|does"
    r"|did|can|could|will|would|should|may|has|have|if|suppose|tell|show|explain|give)\b|\b(?:whether|wonder(?:ing)?)\b"
    r"|[吗呢吧]。?$|什么|多少|多久|怎[么样]|如何|哪|谁|是否|是不是|有没有|能不能|请问|如果|假如"
)


def statements_in(message: str) -> list[str]:
    sentences = (each for each in sentences_of(message) if len(each) <= MAX_SENTENCE)
    plain = (each for each in sentences if not _NO_ASSERTION.search(normalize(each)) and len(subject_terms(each)) > 2)
    return list(plain)[:MAX_STATEMENTS]


def message_hear_soon(*, actor: Actor, message: Message, inquiry: Inquiry) -> None:
    """What someone tells of their own case is no claim about the world."""
    if (inquiry.reading and inquiry.reading.findings) or not statements_in(message.text):
        return
    is_member = message.conversation.end_user.kind == EndUser.Kind.MEMBER
    job_enqueue(HEAR_JOB, subject=message.pk, by_expert=is_member and actor.can(Ability.TEACH))


def message_hear(*, message_id: UUID, by_expert: bool) -> None:
    message = Message.objects.filter(pk=message_id).select_related("conversation__end_user").first()
    avatars = Avatar.objects.select_related("mind__domain")
    if not message or not (avatar := avatars.filter(respondent_id=message.conversation.respondent_id).first()):
        return
    outlook = outlook_of(avatar)
    if not (remarks := [remark for each in statements_in(message.text) if (remark := remark_in(outlook, each))]):
        return
    with transaction.atomic():
        # Locked, so that a deletion either waits for these claims and takes them too, or has already happened.
        if Message.objects.select_for_update().filter(pk=message_id).exists():
            end_user = message.conversation.end_user
            remarks_claim(remarks=remarks, end_user=end_user, by_expert=by_expert, as_of=message.created_at)


def assertions_erase(*, conversations: QuerySet[Conversation]) -> None:
    """Call it in the transaction that deletes them."""
    said = Message.objects.filter(conversation__in=conversations, role=Message.Role.USER)
    list(said.select_for_update(of=["self"]).values_list("pk"))
    # A claim is as of the message that it was read from.
    origin = said.filter(conversation__end_user=OuterRef("source__end_user"), created_at=OuterRef("as_of"))
    claims_erase(claims=Claim.objects.filter(Exists(origin), source__end_user__in=conversations.values("end_user")))


def respondent_assertions_erase(instance: Respondent, origin: Any, **kwargs: Any) -> None:
    if origin is instance:  # Otherwise the whole tenant goes.
        assertions_erase(conversations=instance.conversations.all())

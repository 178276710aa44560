"""Erases an end user. Most rows cascade from theirs; this reaches the ones that do not."""

import logging
from collections.abc import Sequence
from uuid import UUID

from django.conf import settings
from django.core.cache import cache
from django.db.models import Q
from redis import Redis, RedisError

from avatars.chat.models import Conversation, Message
from avatars.chat.privacy.cases import cases_unlearn
from avatars.chat.privacy.lessons import lessons_unlearn
from avatars.chat.privacy.selectors import require_reach
from avatars.chat.privacy.signals import end_user_erasing
from avatars.expertise.changes import expertise_lock
from avatars.expertise.models import Case
from avatars.profiles.models import Avatar, Respondent
from brainhub.brain.minds import changing, revise
from brainhub.brain.models import Mind
from brainhub.custody.exports import exports_drop
from brainhub.events.models import Job
from brainhub.language.encoders import default_encoder
from brainhub.tenants.actors import Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.models import EndUser
from brainhub.tenants.receipts import replies_forget
from knowledge.beliefs.answering.hearing import claims_erase
from knowledge.beliefs.models import Claim

logger = logging.getLogger(__name__)


def end_user_erase(*, actor: Actor, end_user: EndUser) -> None:
    """All or nothing, and harmless to repeat."""
    require_reach(actor=actor, end_user=end_user, to_change=True)
    with changing():
        if not EndUser.objects.filter(pk=end_user.pk).exists():
            return
        conversations = Conversation.objects.filter(end_user=end_user)
        messages = Message.objects.filter(conversation__in=conversations)
        # Answers and claims that are being stored finish first, and later ones find their conversation gone.
        respondents = Respondent.objects.filter(pk__in=conversations.values("respondent")).order_by("pk")
        list(respondents.select_for_update(no_key=True))
        list(messages.select_for_update(of=["self"]).values_list("pk"))
        # Expertise and beliefs are locked before any mind.
        cases = Case.objects.filter(end_user=end_user)
        taught = [expertise_lock(each) for each in Avatar.objects.filter(pk__in=cases.values("avatar")).order_by("pk")]
        claims_erase(claims=Claim.objects.filter(source__end_user=end_user))
        revise(Mind.objects.values_list("pk", flat=True))

        end_user_erasing.send(EndUser, end_user=end_user)
        for expertise in taught:
            cases_unlearn(expertise, cases.filter(avatar=expertise.avatar))
        lessons_unlearn(end_user)
        about = (
            Q(subject=end_user.pk) | Q(subject__in=conversations.values("pk")) | Q(subject__in=messages.values("pk"))
        )
        Job.objects.filter(about).exclude(finished_at=None).update(arguments={}, result=None, error="")
        experience_ids = list(end_user.experiences.values_list("pk", flat=True))
        exports_drop()
        replies_forget()
        emit("user.erased", actor=actor)
        EndUser.objects.filter(pk=end_user.pk).delete()
    _caches_empty(actor.tenant_id, experience_ids)


def _caches_empty(tenant_id: UUID, experience_ids: Sequence[UUID]) -> None:
    """The revised minds already keep cached answers from being served, but Valkey would hold them until they expire."""
    try:
        cache.delete_many([f"gap-vector:{default_encoder().name}:{each}" for each in experience_ids])
        with Redis.from_url(str(settings.CACHES["default"]["LOCATION"])) as valkey:
            if keys := list(valkey.scan_iter(cache.make_key(f"answer:{tenant_id}:*"), count=1000)):
                valkey.unlink(*keys)
    except RedisError:
        logger.warning("Valkey is away, so the cached answers of tenant %s are left to expire.", tenant_id)

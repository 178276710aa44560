"""Everything that is kept of an end user, as one JSON file."""

from typing import Any

from django.db.models import F, Prefetch
from django.http import JsonResponse
from django.utils import timezone

from avatars.chat.models import Message
from avatars.chat.privacy.selectors import episode_list, fact_list, require_reach
from avatars.chat.privacy.serializers import UserEpisodeSerializer, UserFactSerializer, UserPreferencesSerializer
from avatars.expertise.models import Consultation
from avatars.memory.models import Preferences
from brainhub.brain.models import Example, Feedback
from brainhub.tenants.actors import Actor
from brainhub.tenants.models import EndUser
from knowledge.beliefs.models import Claim


def end_user_export(*, actor: Actor, end_user: EndUser) -> dict[str, Any]:
    """It holds no trace, and no outcome that the user was not shown."""
    require_reach(actor=actor, end_user=end_user)
    facts, episodes = fact_list(actor=actor, end_user=end_user), episode_list(actor=actor, end_user=end_user)
    messages = Prefetch("messages", Message.objects.defer("trace", "interview").order_by("created_at"))
    conversations = end_user.conversations.select_related("respondent").prefetch_related(messages)
    feedback = Feedback.objects.filter(author=end_user).order_by("created_at")
    consultations = Consultation.objects.filter(end_user=end_user).order_by("created_at")
    claims = Claim.objects.filter(source__end_user=end_user).order_by("created_at")
    return {
        "user": str(end_user),
        "exported_at": timezone.now(),
        "preferences": UserPreferencesSerializer(Preferences.of(end_user)).data,
        "facts": UserFactSerializer(facts.order_by("valid_from"), many=True).data,
        "episodes": UserEpisodeSerializer(episodes.order_by("at"), many=True).data,
        "conversations": [
            {
                "id": conversation.pk,
                "avatar": conversation.respondent.name,
                "messages": [
                    {"id": each.pk, "role": each.role, "text": each.text, "at": each.created_at}
                    for each in conversation.messages.all()
                ],
            }
            for conversation in conversations.order_by("created_at")
        ],
        "feedback": list(feedback.values("helpful", "correction", answer=F("experience"), at=F("created_at"))),
        "consultations": list(consultations.values("findings", "status", at=F("created_at"))),
        "claims": list(claims.values("value", "evidence", question=F("belief__question"), at=F("as_of"))),
        "examples": sorted(set(Example.objects.filter(end_user=end_user).values_list("text", flat=True))),
    }


def export_response(*, actor: Actor, end_user: EndUser) -> JsonResponse:
    return JsonResponse(
        end_user_export(actor=actor, end_user=end_user),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="my-data.json"', "Cache-Control": "no-store"},
    )

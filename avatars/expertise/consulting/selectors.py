from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from avatars.expertise.consulting.advice import Advice
from avatars.expertise.models import Case, Consultation
from avatars.profiles.selectors import INSIDERS
from brainhub.tenants.actors import Actor

SIMILAR = 3


@dataclass(frozen=True, slots=True)
class Likeness:
    case: Case
    similarity: float


def similar_cases(advice: Advice) -> list[Likeness]:
    """Only for those who may read cases."""
    nearest = advice.practice.replica.similar(advice.findings, k=SIMILAR)
    cases = Case.objects.filter(status=Case.Status.ACTIVE).in_bulk([case_id for case_id, _ in nearest])
    return [Likeness(cases[case_id], round(score, 3)) for case_id, score in nearest if case_id in cases and score > 0]


def consultation_list(*, actor: Actor) -> QuerySet[Consultation]:
    """A key that may only chat sees those that it began."""
    consultations = Consultation.objects.select_related("avatar__mind__domain", "end_user__user")
    if not actor.can(*INSIDERS):
        consultations = consultations.filter(key_id=actor.key_id) if actor.key_id else consultations.none()
    return consultations.filter(avatar=actor.avatar_id) if actor.avatar_id else consultations


def consultation_get(*, actor: Actor, consultation_id: UUID) -> Consultation:
    return get_object_or_404(consultation_list(actor=actor), pk=consultation_id)

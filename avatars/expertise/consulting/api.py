from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.expertise.consulting.selectors import consultation_get, consultation_list
from avatars.expertise.consulting.serializers import (
    ConfirmationSerializer,
    ConsultationFilter,
    ConsultationSerializer,
    ConsultRequestSerializer,
    OpinionSerializer,
    RejectionSerializer,
    advice_of,
)
from avatars.expertise.consulting.services import consult, consultation_confirm, consultation_reject
from avatars.profiles.selectors import avatar_get
from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists


class Consult(Endpoint):
    @extend_schema(request=ConsultRequestSerializer, responses=OpinionSerializer)
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Conclude from findings. With `user`, or a key that may only chat, what needs sign-off is left out."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        consulted = consult(actor=self.actor, avatar=avatar, **self.valid(ConsultRequestSerializer))
        return self.reply(advice_of(consulted, self.actor), OpinionSerializer)


class Consultations(Endpoint):
    @lists(ConsultationSerializer, filters=ConsultationFilter)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """Consultations that came to an end, newest first."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        consultations = consultation_list(actor=self.actor).filter(avatar=avatar, **self.valid(ConsultationFilter))
        return self.page(consultations, ConsultationSerializer, order="-created_at")


class ConsultationDetail(Endpoint):
    @extend_schema(responses=ConsultationSerializer)
    def get(self, request: Request, consultation_id: UUID) -> Response:
        """A consultation with its findings."""
        return self.reply(consultation_get(actor=self.actor, consultation_id=consultation_id), ConsultationSerializer)


class ConsultationConfirm(Endpoint):
    @extend_schema(request=ConfirmationSerializer, responses=ConsultationSerializer)
    def post(self, request: Request, consultation_id: UUID) -> Response:
        """Sign a consultation off, as it is or corrected."""
        consultation = consultation_get(actor=self.actor, consultation_id=consultation_id)
        decided = consultation_confirm(
            actor=self.actor, consultation=consultation, **self.valid(ConfirmationSerializer)
        )
        return self.reply(decided, ConsultationSerializer)


class ConsultationReject(Endpoint):
    @extend_schema(request=RejectionSerializer, responses=ConsultationSerializer)
    def post(self, request: Request, consultation_id: UUID) -> Response:
        """Reject a consultation, and tell its user so."""
        consultation = consultation_get(actor=self.actor, consultation_id=consultation_id)
        decided = consultation_reject(actor=self.actor, consultation=consultation, **self.valid(RejectionSerializer))
        return self.reply(decided, ConsultationSerializer)

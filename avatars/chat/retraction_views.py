"""The drafted corrections, on a page and through the API."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.chat.forms import RetractionForm
from avatars.chat.models import Retraction
from avatars.chat.retractions import retraction_discard, retraction_list, retraction_send
from avatars.chat.serializers import AnswerSerializer
from avatars.chat.services import MAX_CORRECTION
from brainhub.brain.selectors import STEWARDS
from brainhub.tenants.access import ActorRequest, Endpoint, requires
from brainhub.web.paging import page_of
from brainhub.web.schema import lists


@requires(*STEWARDS)
def index(request: ActorRequest) -> HttpResponse:
    page = page_of(request, retraction_list(actor=request.actor).order_by("created_at"), 25)
    return render(request, "chat/retractions.html", {"page": page, "max_length": MAX_CORRECTION})


@require_POST
@requires(*STEWARDS)
def settle(request: ActorRequest, retraction_id: UUID) -> HttpResponse:
    retraction, form = (
        get_object_or_404(retraction_list(actor=request.actor), pk=retraction_id),
        RetractionForm(request.POST),
    )
    if "discard" in request.POST:
        retraction_discard(actor=request.actor, retraction=retraction)
    elif form.is_valid():
        retraction_send(actor=request.actor, retraction=retraction, **form.cleaned_data)
        messages.success(request, _("Sent."))
    else:
        messages.error(request, str(form.errors["text"][0]))
    return redirect("chat:retractions")


@require_POST
@requires(*STEWARDS)
def send_all(request: ActorRequest) -> HttpResponse:
    for retraction in retraction_list(actor=request.actor):
        retraction_send(actor=request.actor, retraction=retraction)
    messages.success(request, _("Sent."))
    return redirect("chat:retractions")


class RetractionSerializer(serializers.ModelSerializer):
    conversation = serializers.UUIDField(source="answer.conversation_id", read_only=True)
    text = serializers.CharField(required=False, max_length=MAX_CORRECTION)

    class Meta:
        model = Retraction
        fields = ["id", "answer", "conversation", "text", "created_at"]
        read_only_fields = ["answer"]


class Retractions(Endpoint):
    @lists(RetractionSerializer)
    def get(self, request: Request) -> Response:
        """The corrections that a recall has drafted, and that have not been sent or discarded."""
        return self.page(retraction_list(actor=self.actor), RetractionSerializer)


class RetractionDetail(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, retraction_id: UUID) -> Response:
        """Discard a retraction."""
        retraction_discard(
            actor=self.actor, retraction=get_object_or_404(retraction_list(actor=self.actor), pk=retraction_id)
        )
        return Response(status=204)


class RetractionSend(Endpoint):
    @extend_schema(request=RetractionSerializer, responses={201: AnswerSerializer})
    def post(self, request: Request, retraction_id: UUID) -> Response:
        """Put it in its conversation, as drafted or with other `text`."""
        retraction = get_object_or_404(retraction_list(actor=self.actor), pk=retraction_id)
        if not (
            message := retraction_send(actor=self.actor, retraction=retraction, **self.valid(RetractionSerializer))
        ):
            raise NotFound
        return self.reply(message, AnswerSerializer, status=201)

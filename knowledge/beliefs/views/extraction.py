"""The button and the route that have the language model look for a document's claims."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.events.api import JobStartedSerializer, job_started
from brainhub.events.models import Job
from brainhub.tenants.access import ActorRequest, Endpoint, requires
from brainhub.tenants.actors import Ability, Actor
from knowledge.beliefs.intake.proposing import extraction_start
from knowledge.library.models import Document


def _start(actor: Actor, document_id: UUID) -> Job:
    actor.require_tenant_wide(Ability.BUILD)
    document = get_object_or_404(Document.objects.defer("text", "blocks"), pk=document_id)
    return extraction_start(actor=actor, document=document)


@require_POST
@requires(Ability.BUILD)
def extract(request: ActorRequest, document_id: UUID) -> HttpResponse:
    try:
        _start(request.actor, document_id)
        messages.success(request, _("The language model is reading it. What it finds will appear under Beliefs."))
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
    return redirect("documents:detail", document_id)


class DocumentClaims(Endpoint):
    @extend_schema(request=None, responses={202: JobStartedSerializer})
    def post(self, request: Request, document_id: UUID) -> Response:
        """Have the language model look for the document's claims. Only those that its words bear out are added."""
        return job_started(_start(self.actor, document_id))

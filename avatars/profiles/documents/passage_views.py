"""How a document was split, and correcting a passage."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from avatars.profiles.documents.forms import PassageForm
from avatars.profiles.documents.selectors import document_get, document_owner, passage_get
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into, posted
from knowledge.library.corrections import passage_correct
from knowledge.library.selectors import DOCUMENT_READERS, passage_list

PAGE_SIZE = 50


@require_safe
@requires(*DOCUMENT_READERS)
def passages(request: ActorRequest, document_id: UUID) -> HttpResponse:
    document = document_get(actor=request.actor, document_id=document_id)
    page = page_of(request, passage_list(actor=request.actor, document=document), PAGE_SIZE)
    avatar = document_owner(actor=request.actor, document=document)
    context = {"document": document, "avatar": avatar, "page": page, "is_open": True}
    return render(request, "documents/passages.html", context)


@require_http_methods(["GET", "POST"])
@requires(Ability.BUILD)
def correct(request: ActorRequest, document_id: UUID, number: int) -> HttpResponse:
    passage = passage_get(actor=request.actor, document_id=document_id, number=number)
    form = PassageForm(posted(request), initial={"text": passage.text})
    back = f"{reverse('documents:passages', args=[document_id])}?page={passage.position // PAGE_SIZE + 1}#p{number}"
    if form.is_valid():
        with errors_into(form):
            passage_correct(actor=request.actor, passage=passage, **form.cleaned_data)
            messages.success(request, _("Corrected. Answers use the new words from now on."))
            return redirect(back)
    avatar = document_owner(actor=request.actor, document=passage.document)
    context = {"document": passage.document, "avatar": avatar, "passage": passage, "form": form, "back": back}
    return render(request, "documents/correct.html", context)

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import trigger_client_event

from avatars.profiles.documents.downloads import download_response
from avatars.profiles.documents.forms import FilterForm, PasswordForm, TextForm, UploadForm
from avatars.profiles.documents.reader import reader_page
from avatars.profiles.documents.selectors import document_get
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_get, avatar_list
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from knowledge.library.models import Document
from knowledge.library.readers import MAX_FILE_BYTES, Kind
from knowledge.library.selectors import DOCUMENT_READERS, document_list
from knowledge.library.services import (
    MAX_BATCH,
    UNFINISHED,
    document_add_file,
    document_add_text,
    document_delete,
    document_retry,
)

PAGE_SIZE = 25


@require_safe
@vary_on_headers("HX-Request")
@requires(*DOCUMENT_READERS)
def documents(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    return _render_list(request, avatar_get(actor=request.actor, avatar_id=avatar_id), TextForm(auto_id="text_%s"))


def _render_list(request: ActorRequest, avatar: Avatar, text_form: TextForm) -> HttpResponse:
    filters = FilterForm(request.GET)
    filters.full_clean()  # A filter that makes no sense is left out.
    everything = document_list(actor=request.actor, collection=avatar.collection)
    matching = document_list(actor=request.actor, collection=avatar.collection, **filters.cleaned_data)
    context = {
        "avatar": avatar,
        "page": Paginator(matching.order_by("-created_at", "pk"), PAGE_SIZE).get_page(request.GET.get("page")),
        "filters": filters.cleaned_data,
        "statuses": Document.Status.choices,
        "unfinished": everything.filter(status__in=UNFINISHED).count(),
        "upload_form": UploadForm(),
        "text_form": text_form,
        "max_bytes": MAX_FILE_BYTES,
        "max_megabytes": MAX_FILE_BYTES // 2**20,
        "max_files": MAX_BATCH,
    }
    return render(request, "documents/_list.html" if request.htmx else "documents/list.html", context)


@require_POST
@requires(Ability.BUILD)
def upload(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    form, files = UploadForm(request.POST), request.FILES.getlist("file")
    if not files or not form.is_valid():
        return _changed(_errors(form) or _("Choose at least one file."), "error")
    added, refusals = 0, []
    for file in files:
        try:
            document_add_file(actor=request.actor, collection=avatar.collection, file=file, **form.cleaned_data)
            added += 1
        except ValidationError as refusal:
            refusals += refusal.messages
    message = ngettext("Added %(count)d document.", "Added %(count)d documents.", added) % {"count": added}
    return _changed(" ".join([message, *refusals]), "error" if refusals else "success")


@require_POST
@requires(Ability.BUILD)
def paste(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    form = TextForm(request.POST, auto_id="text_%s")
    if not form.is_valid():
        return _render_list(request, avatar, form)
    document = document_add_text(actor=request.actor, collection=avatar.collection, **form.cleaned_data)
    messages.success(request, _("Added “%(title)s”.") % {"title": document.title})
    return redirect("documents:list", avatar.pk)


@require_safe
@vary_on_headers("HX-Request")
@requires(*DOCUMENT_READERS)
def detail(request: ActorRequest, document_id: UUID) -> HttpResponse:
    document = document_get(actor=request.actor, document_id=document_id)
    reader = reader_page(text=document.text, blocks=document.blocks, number=request.GET.get("page"))
    context = {
        "document": document,
        "avatar": _owner(request, document),
        "reader": reader,
        "outline": [segment for segment in reader if segment.kind == Kind.HEADING],
        "passages": document.passages.count(),
        "pages": document.blocks[-1]["page"] if document.blocks else None,
        "password_form": PasswordForm(),
    }
    return render(request, "documents/_detail.html" if request.htmx else "documents/detail.html", context)


@require_safe
@requires(*DOCUMENT_READERS)
def download(request: ActorRequest, document_id: UUID) -> HttpResponseBase:
    return download_response(document_get(actor=request.actor, document_id=document_id))


@require_POST
@requires(Ability.BUILD)
def retry(request: ActorRequest, document_id: UUID) -> HttpResponse:
    document = document_get(actor=request.actor, document_id=document_id, to_change=True)
    form = PasswordForm(request.POST)
    if form.is_valid():
        document_retry(actor=request.actor, document=document, **form.cleaned_data)
    else:
        messages.error(request, _errors(form))
    if request.htmx:
        return _changed(_("“%(title)s” will be read again.") % {"title": document.title})
    return redirect("documents:detail", document.pk)


@require_POST
@requires(Ability.BUILD)
def delete(request: ActorRequest, document_id: UUID) -> HttpResponse:
    document = document_get(actor=request.actor, document_id=document_id, to_change=True)
    document_delete(actor=request.actor, document=document)
    message = _("Deleted “%(title)s”.") % {"title": document.title}
    if request.htmx:
        return _changed(message)
    messages.success(request, message)
    avatar = _owner(request, document)
    return redirect("documents:list", avatar.pk) if avatar else redirect("profiles:list")


def _owner(request: ActorRequest, document: Document) -> Avatar | None:
    return avatar_list(actor=request.actor).filter(collection=document.collection_id).first()


def _errors(form: PasswordForm) -> str:
    return " ".join(f"{field.label}: {error}" for field in form for error in field.errors)


def _changed(message: str, level: str = "success") -> HttpResponse:
    """Tells the list to refresh itself, and says what happened."""
    response = trigger_client_event(HttpResponse(status=204), "documents:changed")
    return trigger_client_event(response, "toast", {"text": message, "level": level})

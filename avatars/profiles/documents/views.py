from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import trigger_client_event

from avatars.profiles.documents.downloads import download_response
from avatars.profiles.documents.forms import (
    SCHEDULES,
    AccessForm,
    FeedForm,
    FilterForm,
    PasswordForm,
    ScheduleForm,
    TextForm,
    UploadForm,
)
from avatars.profiles.documents.reader import reader_page
from avatars.profiles.documents.selectors import document_get, document_owner, feed_get
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_get
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into
from knowledge.library.feeds.selectors import feed_list
from knowledge.library.feeds.services import feed_add, feed_delete, feed_refresh, feed_update
from knowledge.library.models import Archive, Document
from knowledge.library.readers import MAX_FILE_BYTES, Kind
from knowledge.library.selectors import DOCUMENT_READERS, document_is_open, document_list
from knowledge.library.services import (
    MAX_BATCH,
    UNFINISHED,
    document_add_text,
    document_delete,
    document_retry,
    document_update,
    upload_add,
)

PAGE_SIZE = 25


@require_safe
@vary_on_headers("HX-Request")
@requires(*DOCUMENT_READERS)
def documents(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    return _render_list(request, avatar_get(actor=request.actor, avatar_id=avatar_id))


def _render_list(request: ActorRequest, avatar: Avatar, **refused_forms: BaseForm) -> HttpResponse:
    filters = FilterForm(request.GET)
    filters.full_clean()  # A filter that makes no sense is left out.
    everything = document_list(actor=request.actor, collection=avatar.collection)
    matching = document_list(actor=request.actor, collection=avatar.collection, **filters.cleaned_data)
    feeds = list(feed_list(actor=request.actor, collection=avatar.collection).order_by("created_at"))
    context = {
        "avatar": avatar,
        "feeds": feeds,
        "fetching": any(getattr(feed, "fetching", False) for feed in feeds),
        "schedules": SCHEDULES,
        "page": page_of(request, matching.order_by("-created_at", "pk"), PAGE_SIZE),
        "filters": filters.cleaned_data,
        "statuses": Document.Status.choices,
        "unfinished": everything.filter(status__in=UNFINISHED).count(),
        "upload_form": UploadForm(),
        "text_form": TextForm(auto_id="text_%s"),
        "feed_form": FeedForm(auto_id="feed_%s"),
        "max_bytes": MAX_FILE_BYTES,
        "max_megabytes": MAX_FILE_BYTES // 2**20,
        "max_files": MAX_BATCH,
        **refused_forms,
    }
    return render(request, "documents/_list.html" if request.htmx else "documents/list.html", context)


@require_POST
@requires(Ability.BUILD)
def upload(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    form, files = UploadForm(request.POST), request.FILES.getlist("file")
    if not files or not form.is_valid():
        return _changed(_errors(form) or _("Choose at least one file."), "error")
    began, taken, refusals = timezone.now(), [], []
    for file in files:
        try:
            upload = upload_add(actor=request.actor, collection=avatar.collection, file=file, **form.options())
            taken += upload.document_ids if isinstance(upload, Archive) else [upload.pk]
        except ValidationError as refusal:
            refusals += refusal.messages
    same = Document.objects.filter(pk__in=taken, created_at__lt=began).count()
    added = len(taken) - same
    said = [ngettext("Added %(count)d document.", "Added %(count)d documents.", added) % {"count": added}]
    if same:
        said.append(ngettext("%(count)d has not changed.", "%(count)d have not changed.", same) % {"count": same})
    return _changed(" ".join([*said, *refusals]), "error" if refusals else "success")


@require_POST
@requires(Ability.BUILD)
def paste(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    form = TextForm(request.POST, auto_id="text_%s")
    if not form.is_valid():
        return _render_list(request, avatar, text_form=form)
    document = document_add_text(actor=request.actor, collection=avatar.collection, **form.options())
    messages.success(request, _("Added “%(title)s”.") % {"title": document.title})
    return redirect("documents:list", avatar.pk)


@require_safe
@vary_on_headers("HX-Request")
@requires(*DOCUMENT_READERS)
def detail(request: ActorRequest, document_id: UUID) -> HttpResponse:
    document = document_get(actor=request.actor, document_id=document_id)
    is_open = document_is_open(actor=request.actor, document=document)
    reader = reader_page(text=document.text, blocks=document.blocks if is_open else [], number=request.GET.get("page"))
    context = {
        "document": document,
        "avatar": document_owner(actor=request.actor, document=document),
        "is_open": is_open,
        "successor": document_list(actor=request.actor).filter(replaces=document).first(),
        "access_form": AccessForm(
            initial={"members_only": document.members_only, "quote_only": not document.downloadable}
        ),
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
    return download_response(actor=request.actor, document=document_get(actor=request.actor, document_id=document_id))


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
    avatar = document_owner(actor=request.actor, document=document)
    return redirect("documents:list", avatar.pk) if avatar else redirect("profiles:list")


@require_POST
@requires(Ability.BUILD)
def access(request: ActorRequest, document_id: UUID) -> HttpResponse:
    document = document_get(actor=request.actor, document_id=document_id, to_change=True)
    form = AccessForm(request.POST)
    if form.is_valid():
        members_only, quote_only = form.cleaned_data["members_only"], form.cleaned_data["quote_only"]
        document_update(actor=request.actor, document=document, members_only=members_only, downloadable=not quote_only)
        messages.success(request, _("Saved."))
    return redirect("documents:detail", document.pk)


@require_POST
@requires(Ability.BUILD)
def replace(request: ActorRequest, document_id: UUID) -> HttpResponse:
    document = document_get(actor=request.actor, document_id=document_id, to_change=True)
    try:
        if not (file := request.FILES.get("file")):
            raise ValidationError(_("Choose at least one file."))
        new = upload_add(actor=request.actor, collection=document.collection, file=file, replaces=document.pk)
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
        return redirect("documents:detail", document.pk)
    if new == document:
        messages.success(request, _("This file has not changed."))
    return redirect("documents:detail", new.pk)


@require_POST
@requires(Ability.BUILD)
def add_feed(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    form = FeedForm(request.POST, auto_id="feed_%s")
    if form.is_valid():
        with errors_into(form):
            feed = feed_add(actor=request.actor, collection=avatar.collection, **form.options())
            messages.success(request, _("Added “%(title)s”.") % {"title": feed.url})
            return redirect("documents:list", avatar.pk)
    return _render_list(request, avatar, feed_form=form)


@require_POST
@requires(Ability.BUILD)
def schedule_feed(request: ActorRequest, feed_id: UUID) -> HttpResponse:
    feed, form = feed_get(actor=request.actor, feed_id=feed_id, to_change=True), ScheduleForm(request.POST)
    if not form.is_valid():
        return _changed(_errors(form), "error")
    feed_update(actor=request.actor, feed=feed, **form.cleaned_data)
    return _changed(_("Saved."))


@require_POST
@requires(Ability.BUILD)
def refresh_feed(request: ActorRequest, feed_id: UUID) -> HttpResponse:
    feed = feed_refresh(actor=request.actor, feed=feed_get(actor=request.actor, feed_id=feed_id, to_change=True))
    return _changed(_("“%(title)s” will be read again.") % {"title": feed.url})


@require_POST
@requires(Ability.BUILD)
def delete_feed(request: ActorRequest, feed_id: UUID) -> HttpResponse:
    feed = feed_get(actor=request.actor, feed_id=feed_id, to_change=True)
    feed_delete(actor=request.actor, feed=feed)
    return _changed(_("Deleted “%(title)s”.") % {"title": feed.url})


def _errors(form: BaseForm) -> str:
    return " ".join(f"{field.label}: {error}" for field in form for error in field.errors)


def _changed(message: str, level: str = "success") -> HttpResponse:
    """Tells the list to refresh itself, and says what happened."""
    response = trigger_client_event(HttpResponse(status=204), "documents:changed")
    return trigger_client_event(response, "toast", {"text": message, "level": level})

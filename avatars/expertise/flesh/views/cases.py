from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from avatars.expertise.flesh import selectors, services
from avatars.expertise.flesh.exports import export_response
from avatars.expertise.flesh.forms import AuthorsForm, FilterForm, UploadForm
from avatars.expertise.flesh.messages import KINDS
from avatars.expertise.flesh.services.common import WRITERS
from avatars.expertise.models import Case
from avatars.expertise.selectors import case_list, expertise_get, skeleton_get
from avatars.expertise.vocabulary import Vocabulary
from avatars.expertise.wording import findings_text, value_text
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS, avatar_get
from brainhub.events.models import Job
from brainhub.tenants.access import ActorRequest, requires
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_as_toasts, errors_into

PAGE_SIZE = 25
UPLOADS_SHOWN = 3


@require_http_methods(["GET", "HEAD", "POST"])
@requires(*INSIDERS)
def cases(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    actor, avatar = request.actor, avatar_get(actor=request.actor, avatar_id=avatar_id)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        with errors_into(form):
            services.cases_upload(actor=actor, avatar=avatar, **form.cleaned_data)
            return redirect("expertise:cases", avatar.pk)

    expertise, filters = expertise_get(actor=actor, avatar=avatar), FilterForm(request.GET)
    filters.full_clean()  # A filter that makes no sense is left out.
    matching = selectors.cases_matching(actor=actor, avatar=avatar, **filters.cleaned_data)
    page = page_of(request, matching.order_by("-pk"), PAGE_SIZE)
    vocabulary, authorship = skeleton_get(expertise).vocabulary, selectors.authorship_of(expertise)
    counts = dict(case_list(actor=actor, avatar=avatar).values_list("status").annotate(Count("pk")))
    context = {
        "form": form,
        "page": page,
        "rows": [_row(case, vocabulary) for case in page],
        "filters": filters.cleaned_data,
        "counts": counts,
        "statuses": [(status, status.label, counts.get(status, 0)) for status in Case.Status],
        "origins": Case.Origin.choices,
        "authorship": authorship,
        "authors_form": AuthorsForm(authorship=authorship),
    }
    return render(request, "expertise/flesh/cases.html", context | _uploads(request, avatar))


def _row(case: Case, vocabulary: Vocabulary) -> dict[str, Any]:
    findings, outcomes = selectors.values_of(case, vocabulary)
    present_first = dict(sorted(findings.items(), key=lambda item: item[1] is False))
    concluded = [value_text(vocabulary.get(name), value) for name, value in outcomes.items()]
    return {"case": case, "findings": findings_text(vocabulary, present_first), "outcomes": concluded}


def _uploads(request: ActorRequest, avatar: Avatar) -> dict[str, Any]:
    uploads = selectors.upload_list(actor=request.actor, avatar=avatar).order_by("-created_at")
    shown = list(uploads if request.GET.get("uploads") == "all" else uploads[: UPLOADS_SHOWN + 1])
    more = request.GET.get("uploads") != "all" and len(shown) > UPLOADS_SHOWN
    return {
        "avatar": avatar,
        "may_write": request.actor.can(*WRITERS),
        "uploads": shown[:UPLOADS_SHOWN] if more else shown,
        "more_uploads": more,
        "unfinished": Job.objects.filter(subject__in=[upload.pk for upload in shown], finished_at=None).exists(),
        "kinds": KINDS.items(),
    }


@require_safe
@requires(*INSIDERS)
def uploads(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    """What the page asks for while a file is being read. Once that is done, the whole page is drawn again."""
    context = _uploads(request, avatar_get(actor=request.actor, avatar_id=avatar_id))
    return (
        render(request, "expertise/flesh/_uploads.html", context)
        if context["unfinished"]
        else HttpResponseClientRefresh()
    )


@require_POST
@requires(*WRITERS)
def undo(request: ActorRequest, avatar_id: UUID, upload_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    upload = get_object_or_404(selectors.upload_list(actor=request.actor, avatar=avatar), pk=upload_id)
    with errors_as_toasts(request):
        services.upload_undo(actor=request.actor, upload=upload)
        messages.success(request, _("The cases of this upload have been set aside."))
    return redirect("expertise:cases", avatar.pk)


@require_POST
@requires(*WRITERS)
def authors(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    form = AuthorsForm(
        request.POST, authorship=selectors.authorship_of(expertise_get(actor=request.actor, avatar=avatar))
    )
    if form.is_valid():
        services.authors_choose(actor=request.actor, avatar=avatar, **form.cleaned_data)
        messages.success(request, _("Saved."))
    else:
        messages.error(request, " ".join(map(str, form.errors["expert"])))
    return redirect("expertise:cases", avatar.pk)


@require_safe
@requires(*INSIDERS)
def export(request: ActorRequest, avatar_id: UUID) -> HttpResponseBase:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    return export_response(actor=request.actor, avatar=avatar, format=request.GET.get("format", ""))

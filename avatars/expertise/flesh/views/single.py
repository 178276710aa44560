from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from avatars.expertise.flesh import selectors, services
from avatars.expertise.flesh.forms import CaseForm, RecordsForm
from avatars.expertise.flesh.services.common import WRITERS
from avatars.expertise.models import Case
from avatars.expertise.wording import label, value_text
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS, avatar_get
from brainhub.tenants.access import ActorRequest, requires
from brainhub.web.submit import errors_as_toasts, errors_into

shows_a_form = require_http_methods(["GET", "HEAD", "POST"])


@shows_a_form
@requires(*WRITERS)
def new(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    vocabulary = selectors.vocabulary_get(actor=request.actor, avatar=avatar)
    form = CaseForm(request.POST or None, vocabulary=vocabulary, values={})
    if form.is_valid():
        with errors_into(form):
            services.case_add(actor=request.actor, avatar=avatar, **form.cleaned_data)
            messages.success(request, _("The case has been added."))
            return redirect("expertise:case-new" if "another" in request.POST else "expertise:cases", avatar.pk)
    return render(request, "expertise/flesh/case.html", {"avatar": avatar, "form": form})


@shows_a_form
@requires(*INSIDERS)
def case(request: ActorRequest, avatar_id: UUID, case_id: int) -> HttpResponse:
    """A draft opens as a form, and any other case does with `?edit`."""
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    case = selectors.case_get(actor=request.actor, avatar=avatar, case_id=case_id)
    vocabulary = selectors.vocabulary_get(actor=request.actor, avatar=avatar)
    findings, outcomes = selectors.values_of(case, vocabulary)
    is_draft, may_write, form = case.status == Case.Status.DRAFT, request.actor.can(*WRITERS), None
    if request.method == "POST" or (may_write and (is_draft or "edit" in request.GET)):
        initial = {"author": case.author, "reference": case.reference}
        form = CaseForm(request.POST or None, vocabulary=vocabulary, values=findings | outcomes, initial=initial)
        if form.is_valid():
            with errors_into(form):
                saved = services.case_edit(actor=request.actor, case=case, **form.cleaned_data)
                messages.success(request, _("The case has been added.") if is_draft else _("Saved."))
                return _next_draft(request, avatar) if is_draft else redirect("expertise:case", avatar.pk, saved.pk)
    sides = {
        side: [(label(name), value_text(vocabulary.get(name), value)) for name, value in values.items()]
        for side, values in {"findings": findings, "outcomes": outcomes}.items()
    }
    context = {"avatar": avatar, "case": case, "form": form, "may_write": may_write, **sides}
    return render(request, "expertise/flesh/case.html", context)


def _next_draft(request: ActorRequest, avatar: Avatar) -> HttpResponse:
    draft = selectors.cases_matching(actor=request.actor, avatar=avatar, status=Case.Status.DRAFT).first()
    return redirect("expertise:case", avatar.pk, draft.pk) if draft else redirect("expertise:cases", avatar.pk)


@require_POST
@requires(*WRITERS)
def set_aside(request: ActorRequest, avatar_id: UUID, case_id: int) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    case = selectors.case_get(actor=request.actor, avatar=avatar, case_id=case_id)
    services.case_set_aside(actor=request.actor, case=case)
    messages.success(request, _("The case has been set aside."))
    if case.status == Case.Status.DRAFT:
        return _next_draft(request, avatar)
    return redirect("expertise:case", avatar.pk, case.pk)


@require_POST
@requires(*WRITERS)
def bring_back(request: ActorRequest, avatar_id: UUID, case_id: int) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    case = selectors.case_get(actor=request.actor, avatar=avatar, case_id=case_id)
    with errors_as_toasts(request):
        services.case_bring_back(actor=request.actor, case=case)
        messages.success(request, _("The case has been brought back."))
    return redirect("expertise:case", avatar.pk, case.pk)


@shows_a_form
@requires(*WRITERS)
def records(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    form = RecordsForm(request.POST, request.FILES) if request.method == "POST" else RecordsForm()
    if form.is_valid():
        with errors_into(form):
            _drafts, known = services.records_add(actor=request.actor, avatar=avatar, **form.cleaned_data)
            if known:
                message = ngettext(
                    "%(count)d record was there already.", "%(count)d records were there already.", known
                )
                messages.info(request, message % {"count": known})
            return _next_draft(request, avatar)
    return render(request, "expertise/flesh/records.html", {"avatar": avatar, "form": form})

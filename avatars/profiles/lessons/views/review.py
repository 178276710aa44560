"""What waits for an expert: unanswered questions, and end users' corrections."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from avatars.profiles.lessons.forms import CorrectionForm
from avatars.profiles.lessons.gaps import REVIEWERS, gap_list
from avatars.profiles.selectors import avatar_get
from brainhub.brain.learning.feedback import correction_accept, correction_dismiss
from brainhub.brain.models import Feedback
from brainhub.brain.selectors import correction_list
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_as_toasts, errors_into

PAGE_SIZE = 20


@require_safe
@vary_on_headers("HX-Request")
@requires(*REVIEWERS)
def gaps(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    if not request.htmx:
        return render(request, "lessons/gaps.html", {"avatar": avatar})
    page = page_of(request, gap_list(actor=request.actor, mind=avatar.mind), PAGE_SIZE)
    return render(request, "lessons/_gaps.html", {"avatar": avatar, "page": page})


@require_safe
@requires(*REVIEWERS)
def corrections(request: ActorRequest) -> HttpResponse:
    return _render_corrections(request, {})


def _render_corrections(request: ActorRequest, sent: dict[UUID, CorrectionForm]) -> HttpResponse:
    review = request.GET.get("review") if request.GET.get("review") in Feedback.Review.values else "waiting"
    rows = correction_list(actor=request.actor).filter(review=review).order_by("-created_at", "pk")
    page = page_of(request, rows, PAGE_SIZE)
    can_review = review == Feedback.Review.WAITING and request.actor.can(Ability.TEACH)
    listed = [(each, (sent.get(each.pk) or _form(each)) if can_review else None) for each in page]
    context = {"page": page, "corrections": listed, "review": review, "reviews": Feedback.Review.choices}
    return render(request, "lessons/corrections.html", context)


def _form(feedback: Feedback, data: QueryDict | None = None) -> CorrectionForm:
    return CorrectionForm(data, initial={"correction": feedback.correction}, auto_id=f"%s-{feedback.pk}")


@require_POST
@requires(Ability.TEACH)
def accept(request: ActorRequest, feedback_id: UUID) -> HttpResponse:
    feedback = get_object_or_404(correction_list(actor=request.actor), pk=feedback_id)
    form = _form(feedback, request.POST)
    if form.is_valid():
        with errors_into(form):
            correction_accept(actor=request.actor, feedback=feedback, **form.cleaned_data)
            messages.success(request, _("%(name)s has learned the correction.") % {"name": feedback.experience.mind})
            return _back(request)
    if feedback.review != Feedback.Review.WAITING:
        messages.error(request, _("This correction has been reviewed already."))
        return _back(request)
    return _render_corrections(request, {feedback.pk: form})


@require_POST
@requires(Ability.TEACH)
def dismiss(request: ActorRequest, feedback_id: UUID) -> HttpResponse:
    feedback = get_object_or_404(correction_list(actor=request.actor), pk=feedback_id)
    with errors_as_toasts(request):
        correction_dismiss(actor=request.actor, feedback=feedback)
        messages.success(request, _("The correction was dismissed."))
    return _back(request)


def _back(request: ActorRequest) -> HttpResponse:
    return redirect(reverse("lessons:corrections", query=request.GET))

"""The review queue. Every decision offers its undoing at once."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from brainhub.tenants.access import ActorRequest, requires
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_as_toasts
from knowledge.beliefs import forms
from knowledge.beliefs.intake.skills import skill_review_decide, skill_review_undo
from knowledge.beliefs.models import Review
from knowledge.beliefs.selectors.beliefs import READERS, belief_get
from knowledge.beliefs.selectors.reviews import disputes_of, review_get, review_list
from knowledge.beliefs.services.verifying import JUDGES, belief_decide, review_decide, review_undo
from knowledge.beliefs.views.shared import show

PAGE_SIZE = 20


@require_safe
@requires(*READERS)
def reviews(request: ActorRequest) -> HttpResponse:
    filters = {"status": "open"} | forms.ReviewFilter(request.GET).chosen()
    rows = review_list(actor=request.actor, **filters).order_by("-decided_at", "-created_at", "pk")
    page = page_of(request, rows, PAGE_SIZE)
    disputes = disputes_of(list(page)) if filters["status"] == "open" else []
    return show(request, "reviews", page=page, disputes=disputes, filters=filters)


@require_safe
@requires(*READERS)
def review(request: ActorRequest, review_id: UUID) -> HttpResponse:
    """Where the journal's entries about a review lead."""
    review = review_get(actor=request.actor, review_id=review_id)
    if review.belief_id:
        return redirect("beliefs:belief", review.belief_id)
    return redirect(reverse("beliefs:reviews", query={"status": "settled" if review.decision else "open"}))


@require_POST
@requires(*JUDGES)
def decide(request: ActorRequest, review_id: UUID) -> HttpResponse:
    review = review_get(actor=request.actor, review_id=review_id)
    with errors_as_toasts(request):
        fields = _decision(request)
        if review.skill_id:
            skill_review_decide(actor=request.actor, review=review, decision=fields["decision"])
        else:
            review_decide(actor=request.actor, review=review, **fields)
        _offer_undo(request, review)
    return redirect(reverse("beliefs:reviews", query=request.GET))


@require_POST
@requires(*JUDGES)
def decide_belief(request: ActorRequest, belief_id: UUID) -> HttpResponse:
    belief = belief_get(actor=request.actor, belief_id=belief_id)
    with errors_as_toasts(request):
        _offer_undo(request, belief_decide(actor=request.actor, belief=belief, **_decision(request)))
    return redirect("beliefs:belief", belief.pk)


@require_POST
@requires(*JUDGES)
def undo(request: ActorRequest, review_id: UUID) -> HttpResponse:
    review = review_get(actor=request.actor, review_id=review_id)
    with errors_as_toasts(request):
        (skill_review_undo if review.skill_id else review_undo)(actor=request.actor, review=review)
        messages.success(request, _("The decision was undone."))
    return HttpResponseClientRefresh() if request.htmx else redirect("beliefs:reviews")


def _decision(request: ActorRequest) -> dict[str, Any]:
    if not (form := forms.DecisionForm(request.POST)).is_valid():
        raise ValidationError(form.errors.as_data())
    return form.cleaned_data


def _offer_undo(request: ActorRequest, review: Review) -> None:
    messages.success(request, render_to_string("beliefs/_settled_toast.html", {"review": review}))

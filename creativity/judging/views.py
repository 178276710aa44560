from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_stubs_ext import StrOrPromise

from avatars.profiles.selectors import INSIDERS
from brainhub.events.models import Job
from brainhub.providers.services import has_provider
from brainhub.tenants.access import ActorRequest, requires
from brainhub.web.submit import errors_into
from creativity.judging import services
from creativity.judging.selectors import Panel, ballot_next, scores_get
from creativity.judging.statistics import MARKS, Score
from creativity.models import Idea


def _mark(label: StrOrPromise, question: StrOrPromise) -> forms.Field:
    choices = [(mark, mark) for mark in MARKS]
    return forms.TypedChoiceField(
        label=label, help_text=question, choices=choices, coerce=int, widget=forms.RadioSelect
    )


class RatingForm(forms.Form):
    ticket = forms.CharField(max_length=64, widget=forms.HiddenInput)
    novelty = _mark(_("Novelty"), _("Is it new to you?"))
    usefulness = _mark(_("Usefulness"), _("Would it help with the problem?"))
    feasibility = _mark(_("Feasibility"), _("Could it be done?"))


class SkipForm(forms.Form):
    after = forms.CharField(max_length=64)


@require_http_methods(["GET", "POST"])
@requires(*INSIDERS)
def rate(request: ActorRequest) -> HttpResponse:
    given = RatingForm(request.POST or None)
    if given.is_valid():
        with errors_into(given):
            services.rating_give(actor=request.actor, **given.cleaned_data)
            return redirect(request.get_full_path())
    if given.errors:
        messages.error(request, str(next(iter(given.non_field_errors()), _("Give all three marks."))))
    skipped = SkipForm(request.GET)
    ballot, left = ballot_next(actor=request.actor, **(skipped.cleaned_data if skipped.is_valid() else {}))
    # Marks that were meant for another idea must not be carried over to this one.
    marks = given.cleaned_data if ballot and request.POST.get("ticket") == ballot.ticket else {}
    form = RatingForm(initial={**marks, "ticket": ballot and ballot.ticket})
    return render(request, "creativity/judging/rate.html", {"ballot": ballot, "left": left, "form": form})


@require_safe
@requires(*INSIDERS)
def scores(request: ActorRequest) -> HttpResponse:
    found = scores_get(actor=request.actor)
    context = {
        "scores": found,
        "own": found.people.methods[Idea.Method.COLLISION],
        "rows": _rows(found.people) if any(each.rated for each in found.people.methods.values()) else [],
        "models": [(panel.model, _rows(panel)) for panel in found.models],
        "may_ask_model": request.actor.can(*services.MODEL_ASKERS) and has_provider(),
        "job": Job.objects.filter(kind=services.MODEL_JOB).order_by("-created_at").first(),
    }
    return render(request, "creativity/judging/scores.html", context)


def _rows(panel: Panel) -> list[tuple[Idea.Method, Score]]:
    return [(method, panel.methods[method]) for method in Idea.Method]


@require_POST
@requires(*services.MODEL_ASKERS)
def ask_model(request: ActorRequest) -> HttpResponse:
    try:
        services.model_ratings_request(actor=request.actor)
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
    return redirect("creativity:scores")

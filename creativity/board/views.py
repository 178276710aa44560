from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from avatars.profiles.selectors import INSIDERS, avatar_list
from brainhub.tenants.access import ActorRequest, requires
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into
from creativity.board.forms import AskForm, IdeaFilter
from creativity.board.wording import KINDS
from creativity.models import Attempt, Idea
from creativity.runs import services
from creativity.runs.selectors import adoption_of, idea_list, run_list
from creativity.shapes import band

RUNS_SHOWN = 8
IDEAS_A_PAGE = 12


@dataclass(frozen=True, slots=True)
class Card:
    idea: Idea
    adoption: str
    verb: str  # Of its mechanism.


@require_http_methods(["GET", "POST"])
@requires(*INSIDERS)
def board(request: ActorRequest) -> HttpResponse:
    actor, avatars = request.actor, avatar_list(actor=request.actor)
    form = AskForm(request.POST or None, avatars=avatars)
    if form.is_valid():
        with errors_into(form):
            return redirect("creativity:run", services.run_start(actor=actor, **form.cleaned_data).pk)
    filters = IdeaFilter(request.GET, avatars=avatars)
    ideas = _shown(filters.narrow(idea_list(actor=actor))).order_by("-run__created_at", "-relevance", "pk")
    page = page_of(request, ideas, IDEAS_A_PAGE)
    kept = Count("ideas", filter=Q(ideas__method=Idea.Method.COLLISION, ideas__flaw=""))
    runs = run_list(actor=actor).select_related("avatar").annotate(kept=kept).order_by("-created_at")
    context = {
        "form": form,
        "filters": filters,
        "has_avatars": avatars.exists(),
        "page": page,
        "cards": _cards(page),
        "runs": runs[:RUNS_SHOWN],
    }
    return render(request, "creativity/board/board.html", context)


@require_safe
@requires(*INSIDERS)
def run(request: ActorRequest, ideation_id: UUID) -> HttpResponse:
    run = get_object_or_404(run_list(actor=request.actor).select_related("avatar__mind__domain"), pk=ideation_id)
    ideas = list(_shown(idea_list(actor=request.actor)).filter(run=run).order_by("-relevance", "pk"))
    attempts = Attempt.objects.filter(run=run).select_related("source", "collision")
    tried = list(attempts.order_by(F("collision__score").desc(nulls_last=True), "source__path"))
    context = {
        "run": run,
        "band": band(run.entropy),
        "attempts": tried,
        "settled": sum(each.status != Attempt.Status.WAITING for each in tried),
        "cards": _cards(idea for idea in ideas if not idea.flaw),
        "dropped": [idea for idea in ideas if idea.flaw],
    }
    return render(request, "creativity/board/run.html", context)


@require_POST
@requires(*INSIDERS)
def cancel(request: ActorRequest, ideation_id: UUID) -> HttpResponse:
    run = get_object_or_404(run_list(actor=request.actor), pk=ideation_id)
    try:
        services.run_cancel(actor=request.actor, run=run)
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
    return redirect("creativity:run", run.pk)


@require_POST
@requires(*INSIDERS)
def adopt(request: ActorRequest, idea_id: UUID) -> HttpResponse:
    return _change(request, idea_id, services.idea_adopt, _("Adopted. The idea is now a lesson on trial."))


@require_POST
@requires(*INSIDERS)
def roll_back(request: ActorRequest, idea_id: UUID) -> HttpResponse:
    return _change(request, idea_id, services.idea_roll_back, _("Undone. The avatar no longer uses the idea."))


def _change(request: ActorRequest, idea_id: UUID, service: Callable[..., Any], done: str) -> HttpResponse:
    idea = get_object_or_404(idea_list(actor=request.actor), pk=idea_id)
    try:
        service(actor=request.actor, idea=idea)
        messages.success(request, done)
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
    back = request.POST.get("next", "")
    if back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None):
        return redirect(f"{back}#idea-{idea.pk}")
    return redirect("creativity:run", idea.run_id)


def _shown(ideas: QuerySet[Idea]) -> QuerySet[Idea]:
    return ideas.select_related("run__avatar", "attempt__collision").defer("vector")


def _cards(ideas: Iterable[Idea]) -> list[Card]:
    return [Card(idea, adoption_of(idea), str(KINDS[idea.mechanism["kind"]])) for idea in ideas]

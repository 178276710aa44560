from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from avatars.chat.selectors import REVIEWERS
from avatars.teams.forms import GoalForm, ReplyForm, goal_arguments
from avatars.teams.goals import services
from avatars.teams.goals.downloads import MARKDOWN, download_response
from avatars.teams.models import Goal, Step
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into
from knowledge.library.models import Document


@dataclass(frozen=True, slots=True)
class Node:
    step: Step
    parts: list["Node"]


@requires(*REVIEWERS)
def index(request: ActorRequest) -> HttpResponse:
    goals = services.goal_list(actor=request.actor).defer("result").order_by("-created_at")
    shows_answers = "answers" in request.GET
    goals = goals.filter(kind=Goal.Kind.ASK) if shows_answers else goals.exclude(kind=Goal.Kind.ASK)
    goals = goals.annotate(asks=Exists(Step.objects.filter(goal=OuterRef("pk"), status=Step.Status.ASKING)))
    context = {"page": page_of(request, goals), "shows_answers": shows_answers}
    return render(request, "teams/goals.html", context)


@requires(Ability.TEACH)
def start(request: ActorRequest) -> HttpResponse:
    form = GoalForm(request.POST or None, actor=request.actor, initial={"avatar": request.GET.get("avatar")})
    if form.is_valid():
        with errors_into(form):
            goal = services.goal_start(actor=request.actor, **goal_arguments(form.cleaned_data))
            return redirect("teams:goal", goal.pk)
    return render(request, "teams/start.html", {"form": form})


@requires(*REVIEWERS)
def detail(request: ActorRequest, goal_id: UUID) -> HttpResponse:
    return _show(request, _goal(request, goal_id))


@require_POST
@requires(Ability.TEACH, Ability.OPERATE)
def cancel(request: ActorRequest, goal_id: UUID) -> HttpResponse:
    services.goal_cancel(actor=request.actor, goal=_goal(request, goal_id))
    return redirect("teams:goal", goal_id)


@require_POST
@requires(Ability.TEACH)
def resume(request: ActorRequest, goal_id: UUID) -> HttpResponse:
    with _refusal_as_message(request):
        services.goal_resume(actor=request.actor, goal=_goal(request, goal_id))
    return redirect("teams:goal", goal_id)


@require_POST
@requires(Ability.TEACH)
def reply(request: ActorRequest, goal_id: UUID, step_id: UUID) -> HttpResponse:
    step = get_object_or_404(_goal(request, goal_id).steps, pk=step_id)
    form = ReplyForm({} if "pass" in request.POST else request.POST)
    if form.is_valid():
        with errors_into(form):
            services.step_reply(actor=request.actor, step=step, reply=form.cleaned_data["reply"])
            return redirect("teams:goal", goal_id)
    return _show(request, _goal(request, goal_id), refused=form)


@require_safe
@requires(*REVIEWERS)
def export(request: ActorRequest, goal_id: UUID) -> HttpResponseBase:
    with _refusal_as_message(request):
        return download_response(_goal(request, goal_id), file_type=request.GET.get("type", MARKDOWN))
    return redirect("teams:goal", goal_id)


def _goal(request: ActorRequest, goal_id: UUID) -> Goal:
    return get_object_or_404(services.goal_list(actor=request.actor), pk=goal_id)


@contextmanager
def _refusal_as_message(request: ActorRequest) -> Iterator[None]:
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])


def _show(request: ActorRequest, goal: Goal, refused: ReplyForm | None = None) -> HttpResponse:
    steps = list(goal.steps.order_by("created_at"))
    cited = {each["document_id"] for step in steps for each in step.evidence if each.get("document_id")}
    context = {
        "goal": goal,
        "is_open": goal.status in Goal.OPEN,
        "nodes": _tree(steps),
        "asking": [step for step in steps if step.status == Step.Status.ASKING],
        "documents": {str(pk) for pk in Document.objects.filter(pk__in=cited).values_list("pk", flat=True)},
        "refused": refused,
        "max_reply": services.MAX_TEXT,
    }
    return render(request, "teams/_run.html" if request.htmx else "teams/goal.html", context)


def _tree(steps: Sequence[Step]) -> list[Node]:
    parts = defaultdict[UUID | None, list[Node]](list)
    for step in steps:
        parts[step.parent_id].append(Node(step, parts[step.pk]))
    return parts[None]

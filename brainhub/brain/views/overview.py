"""The brain's first page, and the parts of it that refresh themselves."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from brainhub.brain.flows import flow_start, policy_update
from brainhub.brain.minds import brain_get
from brainhub.brain.models import Insight
from brainhub.brain.reports import words
from brainhub.brain.reports.advice import advise
from brainhub.brain.reports.answers import Source
from brainhub.brain.reports.catalogue import WATCHERS
from brainhub.brain.reports.history import PERIODS, History, history_get
from brainhub.brain.reports.layout import ONE_RING, places
from brainhub.brain.reports.logs import transfers_find
from brainhub.brain.reports.measures import checkup_get
from brainhub.brain.reports.status import flow_jobs, minds_watched, standings_of, status_get
from brainhub.brain.selectors import STEWARDS
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability, Actor
from brainhub.web.charts import Series, daily_chart
from brainhub.web.submit import errors_as_toasts

MAX_NODES = 160
LATEST = 7
MAX_ADVICE = 4
LAYER_COLOURS = {
    "L2": "series-1",
    "L1": "series-5",
    "L3": "series-2",
    "L4": "series-3",
    "L5": "series-4",
    "L6": "series-6",
}
SOURCE_COLOURS = {"shared": "series-1", "own": "series-2", "other": "line-control", "unknown": "series-3"}


@dataclass(frozen=True, slots=True)
class Chart:
    id: str
    title: str
    url: str
    days: list[date]
    series: list[Series]

    def figure(self) -> str:
        return daily_chart(self.days, self.series)

    def rows(self) -> list[tuple[date, list[tuple[float | None, str]]]]:
        """The same figures for a table, newest first."""
        cells = ([(each.values[index], each.links[index]) for each in self.series] for index in range(len(self.days)))
        return list(zip(self.days, cells, strict=True))[::-1]


@require_safe
@requires(*WATCHERS)
def overview(request: ActorRequest) -> HttpResponse:
    context = {**_now(request.actor), **_figures(request), "flows": words.FLOWS, "periods": PERIODS}
    return render(request, "brain/overview.html", context)


@require_safe
@requires(*WATCHERS)
def now(request: ActorRequest) -> HttpResponse:
    context = _now(request.actor)
    if ("empty" in request.GET) == bool(context["stage"]["nodes"]):
        return HttpResponseClientRefresh()  # The first avatar has come, or the last has gone.
    return render(request, "brain/now.html", context)


@require_safe
@requires(*WATCHERS)
def figures(request: ActorRequest) -> HttpResponse:
    return render(request, "brain/figures.html", _figures(request))


@require_POST
@requires(*STEWARDS)
def run(request: ActorRequest) -> HttpResponse:
    with errors_as_toasts(request):
        flow_start(actor=request.actor, flow=request.POST.get("flow", ""))
    return render(request, "brain/now.html", _now(request.actor)) if request.htmx else redirect("brain:overview")


@require_POST
@requires(Ability.OPERATE)
def pause(request: ActorRequest) -> HttpResponse:
    if not policy_update(actor=request.actor, paused=request.POST.get("paused") == "true").paused:
        messages.success(request, _("The flows are running again."))
    return redirect("brain:overview")


def _now(actor: Actor) -> dict[str, Any]:
    # By domain, so that the avatars which share most stand together.
    minds = sorted(minds_watched(actor=actor)[:MAX_NODES], key=lambda mind: (mind.path, mind.name))
    nodes = [
        {"standing": each, "place": place} for each, place in zip(standings_of(minds), places(len(minds)), strict=True)
    ]
    return {
        "status": status_get(actor=actor),
        "stage": {"brain": brain_get(), "nodes": nodes, "crowded": len(nodes) > ONE_RING},
        "latest": transfers_find(actor=actor)[:LATEST],
        "jobs": flow_jobs(actor=actor),
    }


def _figures(request: ActorRequest) -> dict[str, Any]:
    actor = request.actor
    week, month = PERIODS[:2]
    is_young = not Insight.objects.filter(created_at__lt=timezone.now() - timedelta(days=week)).exists()
    days = {str(period): period for period in PERIODS}.get(request.GET.get("days", ""), week if is_young else month)
    status, checkup = status_get(actor=actor), checkup_get(actor=actor)
    return {
        "checkup": checkup,
        "measures": words.MEASURES,
        "advice": advise(status, checkup)[:MAX_ADVICE],
        "days": days,
        "charts": _charts(history_get(actor=actor, days=days)),
        "dream": status.last_dream,
    }


def _charts(history: History) -> list[Chart]:
    known = [
        Series(
            str(words.LAYERS[layer].label),
            history.insights[layer],
            colour,
            [reverse("brain:insights", query={"holder": "anyone", "layer": layer})] * len(history.days),
        )
        for layer, colour in LAYER_COLOURS.items()
        if layer == "L2" or any(history.insights[layer])
    ]
    given = [
        Series(
            str(Source(source).label),
            history.answers[source],
            colour,
            [reverse("brain:answers", query={"came_from": source, "day": day}) for day in history.days],
        )
        for source, colour in SOURCE_COLOURS.items()
    ]
    everything = reverse("brain:insights", query={"holder": "anyone"})
    return [
        Chart("known", _("Lessons in all minds"), everything, history.days, known),
        Chart("given", _("Where answers came from"), reverse("brain:answers"), history.days, given),
    ]

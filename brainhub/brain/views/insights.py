"""What the brain holds, and one insight."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from brainhub.brain import growth
from brainhub.brain.forms import AnswerFilters, InsightFilters, RecallForm, RuleForm, SendForm
from brainhub.brain.growth.logic import FACTS
from brainhub.brain.minds import policy_get
from brainhub.brain.models import Insight, Layer, Scope
from brainhub.brain.reports.answers import answers_find
from brainhub.brain.reports.catalogue import (
    WATCHERS,
    dossier_get,
    insight_named,
    insights_find,
    layer_counts,
    named,
    reach_of,
)
from brainhub.brain.reports.tree import growth_tree
from brainhub.brain.selectors import STEWARDS, holding_list, insight_get
from brainhub.brain.sharing.rollback import insight_recall, recall_preview
from brainhub.brain.sharing.transfers import transfer_request
from brainhub.brain.sharing.waiting import lacks
from brainhub.brain.views.shared import DRAFT, previewed
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_as_toasts, errors_into, posted


@require_safe
@requires(*WATCHERS)
def index(request: ActorRequest) -> HttpResponse:
    filters = InsightFilters(request.GET)
    chosen = filters.chosen
    layer = chosen.pop("layer", "")
    insights = insights_find(actor=request.actor, **chosen)
    counts = layer_counts(insights)
    page = page_of(request, (insights.filter(layer=layer) if layer else insights).order_by("-created_at", "pk"))
    context = {"filters": filters, "layer": layer, "counts": counts, "total": sum(counts.values()), "page": page}
    narrowed = "q" in chosen or chosen.get("show", "held") != "held"
    return render(request, "brain/insights.html", {**context, "rows": reach_of(list(page)), "narrowed": narrowed})


@require_safe
@requires(*WATCHERS)
def detail(request: ActorRequest, insight_id: UUID) -> HttpResponse:
    dossier = dossier_get(actor=request.actor, insight_id=insight_id)
    insight, holders = dossier.insight, dossier.holders
    own = next((holder for holder in holders if holder.holding.is_own), None)
    in_brain = any(holder.holding.mind.is_brain for holder in holders)
    travels = insight.is_live and insight.layer != Layer.BOUNDARY and insight.scope != Scope.AVATAR
    context = {
        "dossier": dossier,
        "insight": insight,
        "lacks": lacks(insight, own.track, policy_get()) if own and travels and not in_brain else [],
        "tree": growth_tree(actor=request.actor, insight=insight),
        "send": travels and SendForm(holders=[holder.holding.mind_id for holder in holders]),
    }
    return render(request, "brain/insight.html", context)


@require_POST
@requires(*STEWARDS)
def send(request: ActorRequest, insight_id: UUID) -> HttpResponse:
    insight, form = insight_get(actor=request.actor, insight_id=insight_id), SendForm(request.POST, holders=[])
    if not form.is_valid():
        messages.error(request, _("Choose an avatar to send it to."))
        return redirect("brain:insight", insight.pk)
    transfer = transfer_request(actor=request.actor, insight=insight, receiver=form.cleaned_data["to"])
    return redirect("brain:transfer", transfer.pk)


@require_POST
@requires(*STEWARDS)
def mark(request: ActorRequest, insight_id: UUID) -> HttpResponse:
    insight = insight_get(actor=request.actor, insight_id=insight_id)
    with errors_as_toasts(request):
        important = request.POST.get("important") == "true"
        growth.insight_mark_important(actor=request.actor, insight=insight, important=important)
    return redirect("brain:insight", insight.pk)


@require_POST
@requires(*STEWARDS)
def archive(request: ActorRequest, holding_id: UUID) -> HttpResponse:
    holding = get_object_or_404(holding_list(actor=request.actor), pk=holding_id)
    with errors_as_toasts(request):
        growth.holding_forget(actor=request.actor, holding=holding)
        messages.success(request, _("Archived in %(name)s. You can restore it at any time.") % {"name": holding.mind})
    return redirect("brain:insight", holding.insight_id)


@require_POST
@requires(*STEWARDS)
def restore(request: ActorRequest, holding_id: UUID) -> HttpResponse:
    holding = get_object_or_404(holding_list(actor=request.actor), pk=holding_id)
    with errors_as_toasts(request):
        growth.holding_restore(actor=request.actor, holding=holding)
        messages.success(request, _("Restored in %(name)s.") % {"name": holding.mind})
    return redirect("brain:insight", holding.insight_id)


@require_http_methods(["GET", "POST"])
@requires(*STEWARDS)
def recall(request: ActorRequest, insight_id: UUID) -> HttpResponse:
    insight = insight_named(actor=request.actor, insight_id=insight_id)
    form = RecallForm(posted(request))
    if insight.withdrawn_at:
        messages.info(request, _("This has already been withdrawn from everywhere."))
        return redirect("brain:insight", insight.pk)
    if form.is_valid():
        with errors_into(form):
            insight_recall(actor=request.actor, insight=insight, **form.cleaned_data)
            messages.success(request, _("Recalled. No avatar uses it any more."))
            return redirect("chat:retractions")
    context = {"insight": insight, "form": form, **previewed(request, recall_preview(insight=insight))}
    return render(request, "brain/recall.html", context)


@require_http_methods(["GET", "POST"])
@requires(Ability.TEACH)
def rule(request: ActorRequest, insight_id: UUID | None = None) -> HttpResponse:
    insight = insight_named(actor=request.actor, insight_id=insight_id) if insight_id else None
    if insight and not (insight.layer == Layer.RULE and insight.is_live):
        return redirect("brain:insight", insight.pk)
    initial = {"name": insight.name, "text": insight.text, "domain": insight.path} if insight else {}
    initial = initial or request.session.pop(DRAFT, {})
    form = RuleForm(posted(request), initial=initial)
    if form.is_valid():
        with errors_into(form):
            save = partial(growth.rule_edit, insight=insight) if insight else growth.rule_write
            holding = save(actor=request.actor, **form.cleaned_data)
            messages.success(request, _("Saved. Each avatar takes it up once it has passed the gate there."))
            return redirect("brain:insight", holding.insight_id)
    return render(request, "brain/rule.html", {"form": form, "insight": insight, "facts": FACTS})


@require_safe
@requires(*WATCHERS)
def answers(request: ActorRequest) -> HttpResponse:
    filters = AnswerFilters(request.GET)
    page = page_of(request, answers_find(actor=request.actor, **filters.chosen))
    about = (chosen := filters.chosen.get("insight")) and named(Insight.objects.filter(pk=chosen)).first()
    return render(request, "brain/answers.html", {"filters": filters, "page": page, "about": about})

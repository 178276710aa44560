"""Beliefs, and the ways in which claims and facts are added."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django.views.decorators.vary import vary_on_headers

from brainhub.brain.domains import domain_for
from brainhub.brain.models import Domain
from brainhub.tenants.access import ActorRequest, requires
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into
from knowledge.beliefs import forms
from knowledge.beliefs.importing.jobs import import_list, import_start
from knowledge.beliefs.importing.statements import statements_add
from knowledge.beliefs.selectors.beliefs import READERS, STATUSES, belief_asking, belief_get, belief_list, verdict_of
from knowledge.beliefs.selectors.reasons import reasons_for
from knowledge.beliefs.services.verifying import JUDGES, facts_verify
from knowledge.beliefs.views.shared import show

IMPORTS_SHOWN = 5


@require_safe
@requires(*READERS)
def beliefs(request: ActorRequest) -> HttpResponse:
    filters = forms.BeliefFilter(request.GET).chosen()
    page = page_of(request, belief_list(actor=request.actor, **filters).order_by("-created_at", "pk"))
    rows = [(belief, verdict_of(belief)) for belief in page]
    return show(request, "list", page=page, rows=rows, filters=filters, statuses=STATUSES)


@require_safe
@requires(*READERS)
def domain(request: ActorRequest, domain_id: UUID) -> HttpResponse:
    """Where the journal's entries about a domain lead."""
    return redirect(reverse("beliefs:list", query={"domain": get_object_or_404(Domain, pk=domain_id).path}))


@require_safe
@requires(*READERS)
def belief(request: ActorRequest, belief_id: UUID) -> HttpResponse:
    at = forms.MomentFilter(request.GET).chosen().get("at")
    belief = belief_get(actor=request.actor, belief_id=belief_id, at=at)
    reasons, settled = reasons_for(belief, at), belief.reviews.exclude(decision="").order_by("-decided_at").first()
    return show(request, "belief", belief=belief, reasons=reasons, verdict=reasons.verdict, at=at, settled=settled)


@require_http_methods(["GET", "POST"])
@vary_on_headers("HX-Request")
@requires(*JUDGES)
def imports(request: ActorRequest) -> HttpResponse:
    form = forms.ImportForm(request.POST or None, request.FILES or None, initial=request.GET.dict())
    if form.is_valid():
        with errors_into(form):
            import_start(actor=request.actor, **form.cleaned_data)
            return redirect("beliefs:import")
    jobs = list(import_list(actor=request.actor)[:IMPORTS_SHOWN])
    unfinished = any(not job.finished_at for job in jobs)
    return show(request, "_imports" if request.htmx else "import", form=form, jobs=jobs, unfinished=unfinished)


@require_http_methods(["GET", "POST"])
@requires(*JUDGES)
def claim(request: ActorRequest) -> HttpResponse:
    form = forms.ClaimForm(request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        with errors_into(form):
            domain, statement = domain_for(form.cleaned_data["domain"]), form.statement()
            counts = statements_add(actor=request.actor, domain=domain, statements=[statement])
            if counts["challenge"]:
                messages.warning(request, _("The claim goes against a firm belief, so it waits for review."))
            else:
                messages.success(request, _("The claim was added.") if counts["added"] else _("It was known already."))
            return redirect("beliefs:belief", belief_asking(domain, statement.question).pk)
    lead = _("It counts for as much as its source's record in the domain.")
    return show(request, "form", form=form, title=_("Add a claim"), lead=lead, action=_("Add"))


@require_http_methods(["GET", "POST"])
@requires(*JUDGES)
def verify(request: ActorRequest) -> HttpResponse:
    form = forms.FactForm(request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        with errors_into(form):
            domain, question = domain_for(form.cleaned_data["domain"]), form.cleaned_data["question"]
            facts_verify(actor=request.actor, domain=domain, facts=[(question, form.cleaned_data["value"])])
            messages.success(request, _("The fact was verified."))
            return redirect("beliefs:belief", belief_asking(domain, question).pk)
    lead = _("Say what turned out true. Sources that said so gain authority, and the others lose some.")
    return show(request, "form", form=form, title=_("Verify a fact"), lead=lead, action=_("Verify"))

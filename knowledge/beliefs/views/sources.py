from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle
from uuid import UUID

from django.contrib import messages
from django.db.models import Sum
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from brainhub.brain.domains import domain_for
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.charts import Course, time_chart
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into
from knowledge.beliefs import forms
from knowledge.beliefs.importing.statements import source_introduce
from knowledge.beliefs.models import AuthorityChange
from knowledge.beliefs.selectors.beliefs import READERS
from knowledge.beliefs.selectors.sources import (
    Standing,
    change_list,
    documents_of,
    source_get,
    source_list,
    standings_of,
)
from knowledge.beliefs.services.sources import authority_set, source_remove
from knowledge.beliefs.views.shared import show
from knowledge.library.models import Source

CHARTED = 6  # Domains, one for each colour.
CHANGES_SHOWN = 1000


@require_safe
@requires(*READERS)
def sources(request: ActorRequest) -> HttpResponse:
    filters = forms.SourceFilter(request.GET).chosen()
    listed = source_list(actor=request.actor, **filters).alias(said=Sum("authorities__claims", default=0))
    page = page_of(request, listed.order_by("-said", "name"))
    rows = [(source, _telling(standings_of(source), filters.get("domain", ""))) for source in page]
    return show(request, "sources", page=page, rows=rows, filters=filters, kinds=Source.Kind.choices)


def _telling(standings: Sequence[Standing], path: str = "") -> list[Standing]:
    """Most claims first, without the parents that only repeat their one subdomain."""

    def repeats(parent: Standing) -> bool:
        beneath = (each for each in standings if each.domain.startswith(f"{parent.domain}/"))
        return parent.start is None and any(each.claims == parent.claims for each in beneath)

    wanted = (each for each in standings if not path or f"{each.domain}/".startswith(f"{path}/"))
    return sorted((each for each in wanted if not repeats(each)), key=lambda each: -each.claims)


@require_http_methods(["GET", "HEAD", "POST"])
@requires(*READERS)
def source(request: ActorRequest, source_id: UUID) -> HttpResponse:
    source = source_get(actor=request.actor, source_id=source_id, removed=request.method != "POST")
    standings = standings_of(source)
    charted = _telling(standings)[:CHARTED]
    initial = {"domain": charted[0].domain} if charted else {}
    form = forms.StartForm(request.POST or None, initial=initial)
    if form.is_valid():
        with errors_into(form):
            domain, start = domain_for(form.cleaned_data["domain"]), form.cleaned_data["start"]
            authority_set(actor=request.actor, source=source, domain=domain, start=start)
            messages.success(request, _("Saved."))
            return redirect("beliefs:source", source.pk)
    changes = change_list(source=source).filter(authority__domain__path__in=[each.domain for each in charted])
    latest = list(changes.order_by("-pk")[:CHANGES_SHOWN])
    chart = _chart(charted, latest) if latest else ""
    context = {"standings": standings, "changes": latest, "chart": chart, "documents": documents_of(source)}
    return show(request, "source", source=source, form=form, **context)


def _chart(standings: Sequence[Standing], newest_first: Sequence[AuthorityChange]) -> str:
    points, now = defaultdict(list), timezone.now()
    for change in reversed(newest_first):
        points[change.authority.domain.path].append((change.created_at, change.value))
    colours = cycle(f"series-{number + 1}" for number in range(CHARTED))
    return time_chart(
        [Course(each.domain, [*points[each.domain], (now, each.authority)], next(colours)) for each in standings]
    )


@require_http_methods(["GET", "POST"])
@requires(Ability.BUILD)
def introduce(request: ActorRequest) -> HttpResponse:
    form = forms.NewSourceForm(request.POST or None)
    if form.is_valid():
        with errors_into(form):
            return redirect("beliefs:source", source_introduce(actor=request.actor, **form.cleaned_data).pk)
    lead = _("Give a source its starting authority before it has a record.")
    return show(request, "form", form=form, title=_("Add a source"), lead=lead, action=_("Add"))


@require_POST
@requires(Ability.BUILD)
def remove(request: ActorRequest, source_id: UUID) -> HttpResponse:
    count = source_remove(actor=request.actor, source=source_get(actor=request.actor, source_id=source_id))
    text = ngettext(
        "The source was removed, and %(count)d claim withdrawn.",
        "The source was removed, and %(count)d claims withdrawn.",
        count,
    )
    messages.success(request, text % {"count": count})
    return redirect("beliefs:sources")

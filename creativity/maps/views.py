from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from avatars.profiles.selectors import INSIDERS
from brainhub.tenants.access import ActorRequest, requires
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into
from creativity.board.charts import graph_chart
from creativity.board.wording import KINDS
from creativity.maps.atlas import Atlas
from creativity.maps.services import correction_list, correction_undo, domain_list, map_correct
from creativity.models import Correction


class CorrectionForm(forms.Form):
    action = forms.ChoiceField(label=_("Change"), choices=Correction.Action.choices)
    concept = forms.CharField(label=_("Concept"), max_length=100)
    kind = forms.ChoiceField(label=_("Relation"), choices=[("", "–"), *KINDS.items()], required=False)
    value = forms.CharField(label=_("Other concept, or new value"), max_length=100, required=False)


@require_safe
@requires(*INSIDERS)
def maps(request: ActorRequest) -> HttpResponse:
    page = page_of(request, domain_list(actor=request.actor).order_by("path"))
    return render(request, "creativity/maps/maps.html", {"page": page})


@require_http_methods(["GET", "POST"])
@requires(*INSIDERS)
def map(request: ActorRequest, domain_id: UUID) -> HttpResponse:
    domain = get_object_or_404(domain_list(actor=request.actor), pk=domain_id)
    form = CorrectionForm(request.POST or None)
    if form.is_valid():
        with errors_into(form):
            map_correct(actor=request.actor, domain=domain, **form.cleaned_data)
            return redirect("creativity:map", domain.pk)
    shown = Atlas().load(domain.pk).map
    corrections = correction_list(actor=request.actor, domain_id=domain.pk)
    context = {
        "domain": domain,
        "map": shown,
        "chart": shown.relations and graph_chart(shown),
        "relations": [(each, KINDS[each.kind]) for each in shown.relations],
        "corrections": [(each, KINDS.get(each.kind, "→" if each.value else "")) for each in corrections],  # type: ignore[call-overload]
        "form": form,
    }
    return render(request, "creativity/maps/map.html", context)


@require_POST
@requires(*INSIDERS)
def undo(request: ActorRequest, domain_id: UUID, correction_id: UUID) -> HttpResponse:
    correction = get_object_or_404(correction_list(actor=request.actor, domain_id=domain_id), pk=correction_id)
    correction_undo(actor=request.actor, correction=correction)
    return redirect("creativity:map", domain_id)

"""The operator's log: reading, approving and undoing transfers."""

from datetime import timedelta
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from brainhub.brain.forms import ReasonForm, SinceForm, TransferFilters
from brainhub.brain.models import Transfer
from brainhub.brain.reports.catalogue import WATCHERS
from brainhub.brain.reports.logs import first_example, transfer_steps, transfers_csv, transfers_find
from brainhub.brain.selectors import STEWARDS, transfer_list
from brainhub.brain.sharing import rollback
from brainhub.brain.sharing.transfers import transfer_approve, transfer_decline
from brainhub.brain.views.shared import previewed
from brainhub.tenants.access import ActorRequest, requires
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_as_toasts, posted


@require_safe
@requires(*WATCHERS)
def log(request: ActorRequest) -> HttpResponse:
    filters = TransferFilters(request.GET)
    page = page_of(request, transfers_find(actor=request.actor, **filters.chosen))
    return render(request, "brain/transfers.html", {"filters": filters, "page": page, "narrowed": filters.chosen})


@require_safe
@requires(*WATCHERS)
def download(request: ActorRequest) -> HttpResponse:
    transfers = transfers_find(actor=request.actor, **TransferFilters(request.GET).chosen)
    with errors_as_toasts(request):
        return transfers_csv(actor=request.actor, transfers=transfers)
    return redirect(reverse("brain:transfers", query=request.GET))


@require_safe
@requires(*WATCHERS)
def detail(request: ActorRequest, transfer_id: UUID) -> HttpResponse:
    transfer = _get(request, transfer_id)
    context = {
        "transfer": transfer,
        "example": first_example(transfer.insight),
        "steps": transfer_steps(transfer),
        **previewed(request, rollback.rollback_preview(transfer=transfer)),
    }
    return render(request, "brain/transfer.html", context)


@require_POST
@requires(*STEWARDS)
def approve(request: ActorRequest, transfer_id: UUID) -> HttpResponse:
    transfer = _get(request, transfer_id)
    with errors_as_toasts(request):
        decided = transfer_approve(actor=request.actor, transfer=transfer)
        if decided.status not in Transfer.IN_FORCE:
            messages.warning(request, _("It no longer passes the gate, so it was not applied."))
            return redirect("brain:transfer", decided.pk)
        messages.success(request, _("Approved. %(name)s uses it from the next answer on.") % {"name": decided.receiver})
    return _back(request, transfer)


@require_POST
@requires(*STEWARDS)
def decline(request: ActorRequest, transfer_id: UUID) -> HttpResponse:
    transfer = _get(request, transfer_id)
    with errors_as_toasts(request):
        transfer_decline(actor=request.actor, transfer=transfer)
        messages.success(request, _("Declined. It will not be offered again by itself."))
    return _back(request, transfer)


@require_http_methods(["GET", "POST"])
@requires(*STEWARDS)
def undo(request: ActorRequest, transfer_id: UUID) -> HttpResponse:
    transfer, form = _get(request, transfer_id), ReasonForm(posted(request))
    if transfer.status not in Transfer.IN_FORCE:
        return redirect("brain:transfer", transfer.pk)
    if form.is_valid():
        rollback.transfer_rollback(actor=request.actor, transfer=transfer, **form.cleaned_data)
        messages.success(request, _("Undone. It is out of use from the next answer on."))
        return redirect("brain:transfer", transfer.pk)
    context = {"transfer": transfer, "form": form, **previewed(request, rollback.rollback_preview(transfer=transfer))}
    return render(request, "brain/undo.html", context)


@require_http_methods(["GET", "POST"])
@requires(*STEWARDS)
def undo_since(request: ActorRequest) -> HttpResponse:
    """The address holds the avatar and the moment, so that what is undone is what was previewed."""
    yesterday = (timezone.now() - timedelta(days=1)).isoformat(timespec="minutes")
    which = SinceForm({"since": yesterday, **request.GET.dict()})
    form = ReasonForm(posted(request))
    context: dict[str, object] = {"which": which, "form": form}
    if which.is_valid():
        sent = {"actor": request.actor, "sender": which.cleaned_data["avatar"], "since": which.cleaned_data["since"]}
        if form.is_valid():
            count = len(rollback.transfers_undo_since(**sent, **form.cleaned_data))
            done = ngettext("%(count)d transfer was undone.", "%(count)d transfers were undone.", count)
            messages.success(request, done % {"count": count})
            return redirect(reverse("brain:transfers", query={"sender": sent["sender"].pk}))
        context |= {"count": rollback.transfers_since(**sent).count()}
        context |= previewed(request, rollback.undo_since_preview(**sent))
    return render(request, "brain/undo_since.html", context)


def _get(request: ActorRequest, transfer_id: UUID) -> Transfer:
    return get_object_or_404(transfer_list(actor=request.actor), pk=transfer_id)


def _back(request: ActorRequest, transfer: Transfer) -> HttpResponse:
    place = request.POST.get("next", "")
    is_ours = place.startswith("/") and url_has_allowed_host_and_scheme(place, allowed_hosts=None)
    return redirect(place) if is_ours else redirect("brain:transfer", transfer.pk)

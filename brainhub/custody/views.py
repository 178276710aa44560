"""The page “Data”."""

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from brainhub.custody import exports
from brainhub.custody.services import MAX_DAYS, retention_set, tenant_delete
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.tenants.selectors import tenant_get
from brainhub.web.submit import errors_into


class RetentionForm(forms.Form):
    conversation_days = forms.IntegerField(
        label=gettext_lazy("Days after the last message"),
        help_text=gettext_lazy("Leave it empty to keep them until someone deletes them."),
        min_value=1,
        max_value=MAX_DAYS,
        required=False,
    )


class DeletionForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Type the workspace's name"), widget=forms.TextInput(attrs={"autocomplete": "off"})
    )


def _page(request: ActorRequest, **bound: forms.Form) -> HttpResponse:
    context = {
        "export": exports.export_get(actor=request.actor),
        "kept_days": exports.KEPT_FOR.days,
        "retention": RetentionForm(initial={"conversation_days": tenant_get(actor=request.actor).conversation_days}),
        "deletion": DeletionForm(),
    }
    return render(request, "custody/data.html", {**context, **bound})


@require_safe
@requires(Ability.MANAGE)
def data(request: ActorRequest) -> HttpResponse:
    return _page(request)


@require_POST
@requires(Ability.MANAGE)
def export_start(request: ActorRequest) -> HttpResponse:
    exports.export_start(actor=request.actor)
    return redirect("custody:data")


@require_safe
@requires(Ability.MANAGE)
def export_download(request: ActorRequest) -> FileResponse:
    return exports.export_download(actor=request.actor)


@require_POST
@requires(Ability.MANAGE)
def export_delete(request: ActorRequest) -> HttpResponse:
    exports.export_delete(actor=request.actor)
    return redirect("custody:data")


@require_POST
@requires(Ability.MANAGE)
def retention(request: ActorRequest) -> HttpResponse:
    if not (form := RetentionForm(request.POST)).is_valid():
        return _page(request, retention=form)
    retention_set(actor=request.actor, **form.cleaned_data)
    messages.success(request, _("Saved."))
    return redirect("custody:data")


@require_POST
@requires(Ability.MANAGE)
def delete(request: ActorRequest) -> HttpResponse:
    if (form := DeletionForm(request.POST)).is_valid():
        with errors_into(form):
            tenant_delete(actor=request.actor, **form.cleaned_data)
            messages.success(request, _("The workspace is closed, and its data is being erased."))
            return redirect("home")
    return _page(request, deletion=form)

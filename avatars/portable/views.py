from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from avatars.portable.exporting import export_response
from avatars.portable.importing import avatar_import
from avatars.profiles.selectors import avatar_get
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability


class ImportForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("The avatar's file"), widget=forms.FileInput(attrs={"accept": ".zip"}))


@requires(Ability.BUILD)
def export(request: ActorRequest, avatar_id: UUID) -> HttpResponseBase:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    try:
        return export_response(actor=request.actor, avatar=avatar)
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
        return redirect(avatar)


@requires(Ability.BUILD)
def import_(request: ActorRequest) -> HttpResponse:
    form = ImportForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            avatar = avatar_import(actor=request.actor, file=form.cleaned_data["file"])
        except ValidationError as refusal:
            form.add_error("file", refusal.messages)
        else:
            messages.success(request, _("Imported as a draft. It can answer from its documents once they are read."))
            return redirect("documents:list", avatar.pk)
    return render(request, "portable/import.html", {"form": form})

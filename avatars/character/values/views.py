from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from avatars.character.models import Tenet
from avatars.character.values import services
from avatars.character.values.forms import CauseForm, ClassForm, StanceForm, TryForm
from avatars.character.values.selectors import tenet_list
from avatars.character.values.trying import values_try
from avatars.profiles.selectors import INSIDERS, avatar_get
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.submit import errors_into

Kind = Tenet.Kind
FORMS = {"stance": StanceForm, "class": ClassForm, "cause": CauseForm}


@requires(*INSIDERS)
def values(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    sent = request.POST.get("add", "")
    forms = {name: form(request.POST if name == sent else None, prefix=name) for name, form in FORMS.items()}
    if (form := forms.get(sent)) and form.is_valid():
        with errors_into(form):
            services.tenets_add(actor=request.actor, avatar=avatar, tenets=[form.tenet()])
            return redirect("character:values", avatar.pk)
    trying = TryForm(request.GET if "question" in request.GET else None)
    tenets = list(tenet_list(actor=request.actor, avatar=avatar))
    context = {
        "avatar": avatar,
        "forms": forms,
        "sent": sent,
        "trying": trying,
        "trial": trying.is_valid() and values_try(actor=request.actor, avatar=avatar, **trying.cleaned_data),
        "stances": sorted((each for each in tenets if each.kind == Kind.STANCE), key=lambda each: -(each.worth or 0)),
        "classes": [each for each in tenets if each.kind in {Kind.CLASS, Kind.NAME}],
        "causes": [each for each in tenets if each.kind in {Kind.CAUSES, Kind.PREVENTS}],
    }
    return render(request, "character/values.html", context)


@require_POST
@requires(Ability.BUILD)
def delete(request: ActorRequest, avatar_id: UUID, tenet_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    tenet = get_object_or_404(tenet_list(actor=request.actor, avatar=avatar), pk=tenet_id)
    services.tenet_delete(actor=request.actor, avatar=avatar, tenet=tenet)
    return redirect("character:values", avatar_id)

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from avatars.expertise.changes import TRAIN_JOB
from avatars.expertise.practice import practice_of
from avatars.expertise.selectors import expertise_of
from avatars.expertise.training.figures import figures_of
from avatars.expertise.training.selectors import training_get, training_list, trainings_compare
from avatars.expertise.training.services import training_restore
from avatars.profiles.selectors import INSIDERS, avatar_get
from brainhub.events.models import Job
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability


@requires(*INSIDERS)
def model(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    practice_of(avatar)  # Queues a training if the rules held from the brain have changed.
    versions = list(training_list(actor=request.actor, avatar=avatar).order_by("-number"))
    in_use = expertise_of(avatar).training_id
    current = next((version for version in versions if version.pk == in_use), None)
    context = {
        "avatar": avatar,
        "versions": versions,
        "current": current,
        "figures": list(figures_of(current)) if current else [],
        "job": Job.objects.filter(kind=TRAIN_JOB, subject=avatar.pk).order_by("created_at").last(),
    }
    return render(request, "expertise/training/model.html", context)


@requires(*INSIDERS)
def compare(request: ActorRequest, avatar_id: UUID, number: int, other: int) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    versions = [training_get(actor=request.actor, avatar=avatar, number=each) for each in (number, other)]
    context = {"avatar": avatar, "versions": versions, "comparison": trainings_compare(*versions)}
    return render(request, "expertise/training/compare.html", context)


@require_POST
@requires(Ability.TEACH, Ability.BUILD)
def restore(request: ActorRequest, avatar_id: UUID, number: int) -> HttpResponse:
    training_restore(actor=request.actor, avatar=avatar_get(actor=request.actor, avatar_id=avatar_id), number=number)
    messages.success(request, _("Version %(number)d is in use again, with its rules and cases.") % {"number": number})
    return redirect("expertise:model", avatar_id)

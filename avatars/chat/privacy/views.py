"""“What it remembers”, beneath either door of the chat."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from avatars.chat.doors import Door, through_either_door
from avatars.chat.privacy.erasing import end_user_erase
from avatars.chat.privacy.exports import export_response
from avatars.chat.privacy.forms import FactForm, PreferencesForm
from avatars.chat.privacy.preferences import FIELDS
from avatars.chat.privacy.selectors import episode_list, fact_list, own_user
from avatars.chat.privacy.services import episode_delete, fact_delete, fact_reword, preferences_update
from avatars.memory.models import Episode, Fact, Preferences
from brainhub.tenants.access import ActorRequest
from brainhub.tenants.end_users import end_user_for
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_as_toasts, errors_into

A_PAGE = 30


def _facts(door: Door) -> QuerySet[Fact]:
    end_user = own_user(door.actor)
    return fact_list(actor=door.actor, end_user=end_user) if end_user else Fact.objects.none()


def _episodes(door: Door) -> QuerySet[Episode]:
    end_user = own_user(door.actor)
    return episode_list(actor=door.actor, end_user=end_user) if end_user else Episode.objects.none()


@never_cache
@through_either_door
def memory(request: ActorRequest, door: Door) -> HttpResponse:
    end_user = own_user(door.actor)
    preferences = Preferences.of(end_user) if end_user else Preferences()
    form = PreferencesForm(request.POST or None, initial=model_to_dict(preferences, FIELDS))
    if form.is_valid():
        with errors_into(form):
            preferences_update(actor=door.actor, end_user=end_user_for(actor=door.actor), **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(f"{door.url}/memory")
    show = request.GET.get("show") if request.GET.get("show") in {"history", "episodes"} else "facts"
    facts = _facts(door).filter(valid_until__isnull=show == "facts").order_by("-valid_from", "pk")
    rows: QuerySet = _episodes(door).order_by("-at", "pk") if show == "episodes" else facts
    context = {
        "door": door,
        "avatar": door.avatar,
        "form": form,
        "show": show,
        "page": page_of(request, rows, A_PAGE),
        "is_known": bool(end_user),
    }
    return render(request, "privacy/public.html" if door.actor.visitor else "privacy/member.html", context)


@require_POST
@through_either_door
def correct(request: ActorRequest, door: Door, own_fact_id: UUID) -> HttpResponse:
    fact, form = get_object_or_404(_facts(door), pk=own_fact_id), FactForm(request.POST)
    with errors_as_toasts(request):
        if not form.is_valid():
            raise ValidationError(form.errors["text"].as_data())
        fact_reword(actor=door.actor, fact=fact, text=form.cleaned_data["text"])
        messages.success(request, _("Saved."))
    return redirect(f"{door.url}/memory")


@require_POST
@through_either_door
def forget_fact(request: ActorRequest, door: Door, own_fact_id: UUID) -> HttpResponse:
    fact = get_object_or_404(_facts(door), pk=own_fact_id)
    fact_delete(actor=door.actor, fact=fact)
    return redirect(f"{door.url}/memory?show={'history' if fact.valid_until else 'facts'}")


@require_POST
@through_either_door
def forget_episode(request: ActorRequest, door: Door, own_episode_id: UUID) -> HttpResponse:
    episode_delete(actor=door.actor, episode=get_object_or_404(_episodes(door), pk=own_episode_id))
    return redirect(f"{door.url}/memory?show=episodes")


@through_either_door
def export(request: ActorRequest, door: Door) -> HttpResponse:
    end_user = own_user(door.actor)
    return export_response(actor=door.actor, end_user=end_user) if end_user else redirect(f"{door.url}/memory")


@require_POST
@through_either_door
def erase(request: ActorRequest, door: Door) -> HttpResponse:
    if end_user := own_user(door.actor):
        end_user_erase(actor=door.actor, end_user=end_user)
    messages.success(request, _("Everything that was known of you has been erased."))
    return redirect(f"{door.url}/memory")

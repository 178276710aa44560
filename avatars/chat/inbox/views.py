import json
from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Case, When
from django.forms import Form
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from avatars.chat.inbox.forms import ReplyForm, SkillForm
from avatars.chat.inbox.presence import presence_note
from avatars.chat.inbox.selectors import handoff_list, held_by, reply_list, reply_question
from avatars.chat.inbox.services import handoff_join, handoff_reply, handoff_return, reply_teach
from avatars.chat.inbox.summaries import summary_of
from avatars.chat.models import Handoff, Message
from avatars.chat.selectors import message_list
from brainhub.brain.learning.skills import MAX_RESPONSE
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.paging import page_of

Status = Handoff.Status


@requires(Ability.TEACH)
def index(request: ActorRequest) -> HttpResponse:
    presence_note(actor=request.actor)
    handoffs, mine = handoff_list(actor=request.actor), held_by(request.actor)
    red_flags_first = Case(When(reason=Handoff.Reason.RED_FLAG, then=0), default=1)
    lists = {
        "waiting": handoffs.filter(status=Status.WAITING).order_by(red_flags_first, "created_at"),
        "mine": handoffs.filter(mine).order_by("-conversation__updated_at"),
        "others": handoffs.filter(status=Status.JOINED).exclude(mine).order_by("created_at"),
        "done": handoffs.filter(status=Status.DONE).order_by("-active_at"),
    }
    shown = wanted if (wanted := request.GET.get("show", "")) in lists else "waiting"
    context = {
        "shown": shown,
        "page": page_of(request, lists[shown]),
        "counts": {name: lists[name].count() for name in ("waiting", "mine", "others")},
    }
    return render(request, "inbox/index.html", context)


@requires(Ability.TEACH)
def count(request: ActorRequest) -> HttpResponse:
    return render(request, "inbox/_count.html")


@require_POST
@requires(Ability.TEACH)
def presence(request: ActorRequest) -> HttpResponse:
    presence_note(actor=request.actor)
    return HttpResponse(status=204)


@requires(Ability.TEACH)
def detail(request: ActorRequest, handoff_id: UUID) -> HttpResponse:
    handoff = get_object_or_404(handoff_list(actor=request.actor), pk=handoff_id)
    presence_note(actor=request.actor)
    offers = {each.pk: (each, reply_question(each)) for each in reply_list(handoff=handoff)}
    messages = message_list(conversation=handoff.conversation).exclude(role=Message.Role.RECEIPT)
    context = {
        "handoff": handoff,
        "is_mine": handoff.is_with(request.actor),
        "summary": summary_of(handoff),
        "turns": [(each, *offers.get(each.pk, (None, ""))) for each in messages],
        "max_length": MAX_RESPONSE,
    }
    return render(request, "inbox/detail.html", context)


def action(act: Callable[..., None]) -> Callable[..., HttpResponseBase]:
    """Has the page refresh itself. A refusal becomes a toast, and leaves what was typed in place."""

    @require_POST
    @requires(Ability.TEACH)
    @wraps(act)
    def view(request: ActorRequest, handoff_id: UUID, **kwargs: Any) -> HttpResponse:
        handoff = get_object_or_404(handoff_list(actor=request.actor), pk=handoff_id)
        events: dict[str, Any]
        try:
            act(request, handoff, **kwargs)
            events = {"inbox:done": {}}
        except ValidationError as refusal:
            events = {"toast": {"text": " ".join(refusal.messages), "level": "error"}}
        return HttpResponse(status=204, headers={"HX-Trigger": json.dumps(events)})

    return view


@action
def join(request: ActorRequest, handoff: Handoff) -> None:
    handoff_join(actor=request.actor, handoff=handoff)


@action
def reply(request: ActorRequest, handoff: Handoff) -> None:
    handoff_reply(actor=request.actor, handoff=handoff, **_cleaned(ReplyForm(request.POST)))


@action
def hand_back(request: ActorRequest, handoff: Handoff) -> None:
    handoff_return(actor=request.actor, handoff=handoff)


@action
def teach(request: ActorRequest, handoff: Handoff, reply_id: UUID) -> None:
    chosen = get_object_or_404(reply_list(handoff=handoff), pk=reply_id)
    reply_teach(actor=request.actor, reply=chosen, **_cleaned(SkillForm(request.POST)))


def _cleaned(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    return form.cleaned_data

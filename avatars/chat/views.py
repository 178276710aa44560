from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HTMX_STOP_POLLING

from avatars.chat.citations import citation_open
from avatars.chat.doors import Door, through_either_door
from avatars.chat.forms import FeedbackForm
from avatars.chat.models import Message
from avatars.chat.retractions import retraction_list
from avatars.chat.selectors import answer_list, conversation_list, conversations_own, message_list
from avatars.chat.services import conversation_delete, feedback_give
from avatars.expertise.models import Consultation
from avatars.profiles.selectors import avatar_list
from brainhub.brain.models import Experience
from brainhub.brain.selectors import STEWARDS
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into
from knowledge.library.selectors import DOCUMENT_READERS

RECENT = 30
# What a reviewer can narrow the list of conversations to.
NEEDS_A_LOOK = {
    "unknown": Q(experience__status=Experience.Status.UNKNOWN),
    "unhelpful": Q(experience__feedback__helpful=False),
}


@through_either_door
def chat(request: ActorRequest, door: Door, conversation_id: UUID | None = None) -> HttpResponse:
    own = conversations_own(actor=door.actor).filter(respondent_id=door.avatar.respondent_id)
    conversation = get_object_or_404(own, pk=conversation_id) if conversation_id else None
    context = {
        "door": door,
        "avatar": door.avatar,
        "conversation": conversation,
        "turns": message_list(conversation=conversation) if conversation else [],
        "recent": own.order_by("-updated_at")[:RECENT],
    }
    return render(request, "chat/public.html" if door.actor.visitor else "chat/chat.html", context)


@require_POST
@through_either_door
def delete(request: ActorRequest, door: Door, conversation_id: UUID) -> HttpResponse:
    conversation = get_object_or_404(conversation_list(actor=door.actor), pk=conversation_id)
    conversation_delete(actor=door.actor, conversation=conversation)
    return redirect("chat:conversations" if "to_list" in request.POST else door.url)


@require_POST
@through_either_door
def feedback(request: ActorRequest, door: Door, answer_id: UUID) -> HttpResponse:
    answers, form = answer_list(actor=door.actor), FeedbackForm(request.POST)
    answer = get_object_or_404(answers, pk=answer_id)
    if form.is_valid():
        with errors_into(form):
            feedback_give(actor=door.actor, answer=answer, **form.cleaned_data)
    context = {"door": door, "turn": answers.get(pk=answer_id), "form": form}
    return render(request, "chat/_feedback.html", context)


@through_either_door
def decision(request: ActorRequest, door: Door, answer_id: UUID) -> HttpResponse:
    """For whoever polls while a consultation waits for sign-off. Gives the expert's message once there is one."""
    answer = get_object_or_404(answer_list(actor=door.actor), pk=answer_id)
    consultation = Consultation.objects.filter(experience=answer.pk).first()
    if consultation and consultation.status == Consultation.Status.HELD:
        return HttpResponse(status=204)
    turns = answer.conversation.messages.filter(pk=consultation.pk) if consultation else []
    return render(request, "chat/_turns.html", {"door": door, "turns": turns}, status=HTMX_STOP_POLLING)


@through_either_door
def citation(request: ActorRequest, door: Door, answer_id: UUID, number: int) -> HttpResponse:
    answer = get_object_or_404(answer_list(actor=door.actor), pk=answer_id)
    if not 1 <= number <= len(answer.citations):
        raise Http404
    cited = citation_open(answer.citations[number - 1], passage_only=not door.actor.can(*DOCUMENT_READERS))
    context = {"door": door, "cited": cited}
    return render(request, "chat/_citation.html" if request.htmx else "chat/citation.html", context)


@requires(Ability.CHAT)
def conversations(request: ActorRequest) -> HttpResponse:
    avatars = list(avatar_list(actor=request.actor).order_by("name"))
    chosen = next((avatar for avatar in avatars if str(avatar.pk) == request.GET.get("avatar")), None)
    rows = conversation_list(actor=request.actor).filter(
        respondent__in=[chosen.pk] if chosen else [a.pk for a in avatars]
    )
    if condition := NEEDS_A_LOOK.get(request.GET.get("with", "")):
        rows = rows.filter(Exists(Message.objects.filter(condition, conversation=OuterRef("pk"))))
    rows = rows.annotate(answers=Count("messages__experience")).order_by("-updated_at")
    context = {"page": page_of(request, rows), "avatars": avatars, "chosen": chosen}
    drafts = retraction_list(actor=request.actor).count() if request.actor.can(*STEWARDS) else 0
    return render(request, "chat/conversations.html", {**context, "drafts": drafts})


@requires(Ability.CHAT)
def transcript(request: ActorRequest, conversation_id: UUID) -> HttpResponse:
    conversation = get_object_or_404(conversation_list(actor=request.actor), pk=conversation_id)
    door = Door.open(request.actor, conversation.respondent_id)
    if conversation.end_user.user_id == request.actor.user_id:
        return redirect("chat:member-conversation", door.avatar.pk, conversation.pk)
    context = {"door": door, "avatar": door.avatar, "conversation": conversation}
    return render(request, "chat/transcript.html", {**context, "turns": message_list(conversation=conversation)})


@requires(Ability.CHAT)
def find_answer(request: ActorRequest, answer_id: UUID) -> HttpResponse:
    answer = get_object_or_404(answer_list(actor=request.actor), pk=answer_id)
    return redirect(reverse("chat:transcript", args=[answer.conversation_id], fragment=f"answer-{answer.pk}"))

from datetime import timedelta
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from avatars.chat.initiative.selectors import follow_up_list
from avatars.chat.initiative.services import FURTHEST, MAX_TEXT, follow_up_cancel, follow_up_schedule
from avatars.chat.models.initiative import Urgency
from avatars.chat.selectors import REVIEWERS, conversation_list
from avatars.memory.models import Preferences
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into


class ScheduleForm(forms.Form):
    text = forms.CharField(label=_("What the avatar says"), max_length=MAX_TEXT, widget=forms.Textarea({"rows": 3}))
    urgency = forms.ChoiceField(label=_("Urgency"), choices=Urgency, initial=Urgency.PAUSE, widget=forms.RadioSelect)
    subject = forms.CharField(
        label=_("Subject to wait for"), max_length=200, required=False, help_text=_("Only for the last urgency.")
    )
    days = forms.IntegerField(label=_("Days to wait first"), min_value=0, max_value=FURTHEST.days - 1, initial=0)


@requires(*REVIEWERS)
def follow_ups(request: ActorRequest, conversation_id: UUID) -> HttpResponse:
    conversation = get_object_or_404(conversation_list(actor=request.actor), pk=conversation_id)
    form = ScheduleForm(request.POST or None)
    if form.is_valid():
        with errors_into(form):
            given = dict(form.cleaned_data)
            due_at = timezone.now() + timedelta(days=given.pop("days"))
            follow_up_schedule(actor=request.actor, conversation=conversation, due_at=due_at, **given)
            return redirect("chat:follow-ups", conversation.pk)
    context = {
        "conversation": conversation,
        "opted_in": Preferences.of(conversation.end_user).follow_ups,
        "page": page_of(request, conversation.follow_ups.order_by("-created_at")),
        "form": form,
    }
    return render(request, "initiative/follow_ups.html", context)


@require_POST
@requires(Ability.TEACH)
def cancel(request: ActorRequest, follow_up_id: UUID) -> HttpResponse:
    follow_up = get_object_or_404(follow_up_list(actor=request.actor), pk=follow_up_id)
    try:
        follow_up_cancel(actor=request.actor, follow_up=follow_up)
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
    return redirect("chat:follow-ups", follow_up.conversation_id)

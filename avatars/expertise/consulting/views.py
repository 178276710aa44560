from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from avatars.expertise.consulting.advice import Advice, advise
from avatars.expertise.consulting.forms import DecisionForm, TrialForm
from avatars.expertise.consulting.interview import values_read
from avatars.expertise.consulting.selectors import consultation_get, consultation_list, similar_cases
from avatars.expertise.consulting.services import UNDECIDED, consultation_confirm, consultation_reject
from avatars.expertise.models import Consultation
from avatars.expertise.practice import practice_of
from avatars.expertise.vocabulary import Vocabulary
from avatars.expertise.wording import question_for
from avatars.profiles.selectors import INSIDERS, avatar_get
from brainhub.tenants.access import ActorRequest, requires
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into

MAX_FIELDS = 200  # Further findings can be given in words.


@requires(*INSIDERS)
def trial(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    context: dict[str, Any] = {"avatar": avatar}
    if (practice := practice_of(avatar)) and practice.vocabulary.findings:
        form = context["form"] = TrialForm(
            practice.vocabulary.findings[:MAX_FIELDS], request.POST or request.GET or None
        )
        if request.POST and form.is_valid():
            findings = dict(practice.reader.read(form.cleaned_data["story"]).findings)
            findings |= {name: value for name, value in form.values.items() if value is not None}
            context |= _shown(advise(practice, findings)) if findings else {"nothing_read": True}
    return render(request, f"expertise/consulting/{'_trial_result' if request.POST else '_trial'}.html", context)


@requires(*INSIDERS)
def consultations(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    rows = consultation_list(actor=request.actor).filter(avatar=avatar)
    rows = rows.alias(waits=Q(status=Consultation.Status.HELD)).order_by("-waits", "-created_at")
    practice = practice_of(avatar)
    context = {
        "avatar": avatar,
        "vocabulary": practice.vocabulary if practice else Vocabulary(),
        "page": page_of(request, rows),
    }
    return render(request, "expertise/consulting/list.html", context)


@requires(*INSIDERS)
def consultation(request: ActorRequest, consultation_id: UUID) -> HttpResponse:
    record = consultation_get(actor=request.actor, consultation_id=consultation_id)
    practice = practice_of(record.avatar)
    vocabulary = practice.vocabulary if practice else Vocabulary()
    form = DecisionForm(vocabulary.outcomes, request.POST or None, record.outcomes)
    if form.is_valid():
        with errors_into(form):
            note, learn = form.cleaned_data["note"], form.cleaned_data["learn"]
            if "reject" in request.POST:
                consultation_reject(actor=request.actor, consultation=record, note=note)
            else:
                consultation_confirm(
                    actor=request.actor, consultation=record, outcomes=form.values, note=note, learn=learn
                )
            messages.success(request, _("Rejected.") if "reject" in request.POST else _("Confirmed."))
            return redirect("expertise:consultations", record.avatar_id)
    context = {
        "avatar": record.avatar,
        "vocabulary": vocabulary,
        "consultation": record,
        "form": form if record.status in UNDECIDED or form.errors else None,
        **(_shown(advise(practice, values_read(vocabulary, record.findings.items()), finish=True)) if practice else {}),
    }
    return render(request, "expertise/consulting/detail.html", context)


def _shown(advice: Advice) -> dict[str, Any]:
    return {
        "advice": advice,
        "vocabulary": advice.practice.vocabulary,
        "question": advice.ask_next and question_for(advice.ask_next),
        "similar": similar_cases(advice),
    }

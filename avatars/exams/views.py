from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import F, FilteredRelation, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from avatars.chat.services import MAX_CORRECTION, MAX_QUESTION
from avatars.exams import services
from avatars.exams.selectors import question_list, run_list
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS, avatar_get
from brainhub.tenants.access import ActorRequest, requires
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into

RUNS_SHOWN = 8


class AddForm(forms.Form):
    question = forms.CharField(label=_("Question"), max_length=MAX_QUESTION, required=False)
    expected = forms.CharField(
        label=_("The answer must say"),
        max_length=MAX_CORRECTION,
        required=False,
        help_text=_("A few words are enough. Leave it empty where the avatar should not answer."),
    )
    file = forms.FileField(label=_("Or a sheet"), required=False, help_text=_("With the columns question and answer."))


@requires(*INSIDERS)
def tests(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    form = AddForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_into(form):
            messages.success(request, _("Questions added: %(count)d.") % {"count": _add(request, avatar, form)})
            return redirect("exams:tests", avatar.pk)
    runs = list(run_list(actor=request.actor, avatar=avatar).order_by("-created_at")[:RUNS_SHOWN])
    finished = [run for run in runs if run.finished_at]
    shown = next((run for run in finished if str(run.pk) == request.GET.get("run")), next(iter(finished), None))
    rows = question_list(actor=request.actor, avatar=avatar).annotate(
        result=FilteredRelation("results", condition=Q(results__run=shown.pk if shown else UUID(int=0))),
        answer=F("result__answer"),
        passed=F("result__passed"),
        passed_before=F("result__passed_before"),
    )
    # What got worse comes first, and then what still fails.
    rows = rows.order_by("passed", F("passed_before").desc(nulls_last=True), "created_at")
    context = {
        "avatar": avatar,
        "form": form,
        "runs": finished,
        "shown": shown,
        "running": next((run for run in runs if not run.finished_at), None),
        "page": page_of(request, rows),
    }
    return render(request, "exams/tests.html", context)


def _add(request: ActorRequest, avatar: Avatar, form: AddForm) -> int:
    given = form.cleaned_data
    if "confirmed" in request.POST:
        return len(services.questions_add_confirmed(actor=request.actor, avatar=avatar))
    if not given["file"] and not given["question"]:
        raise ValidationError({"question": _("Write a question, or choose a sheet.")})
    added = services.questions_import(actor=request.actor, avatar=avatar, file=given["file"]) if given["file"] else []
    pairs = [(given["question"], given["expected"])] if given["question"] else []
    return len(added) + len(services.questions_add(actor=request.actor, avatar=avatar, pairs=pairs))


@require_POST
@requires(*services.WRITERS)
def run(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    try:
        services.run_start(actor=request.actor, avatar=avatar_get(actor=request.actor, avatar_id=avatar_id))
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
    return redirect("exams:tests", avatar_id)


@require_POST
@requires(*services.WRITERS)
def delete(request: ActorRequest, avatar_id: UUID, question_id: UUID) -> HttpResponse:
    questions = question_list(actor=request.actor, avatar=avatar_get(actor=request.actor, avatar_id=avatar_id))
    services.question_delete(actor=request.actor, question=get_object_or_404(questions, pk=question_id))
    return redirect("exams:tests", avatar_id)

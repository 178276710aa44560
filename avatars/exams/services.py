"""An avatar's test set, and its runs."""

from collections.abc import Callable, Iterable
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from avatars.chat.answering.inquiry import Inquiry
from avatars.chat.answering.path import answer
from avatars.chat.services import MAX_CORRECTION, MAX_QUESTION
from avatars.exams.grading import passes
from avatars.exams.models import Question, Result, Run
from avatars.profiles.models import Avatar
from brainhub.brain.models import Experience, Feedback
from brainhub.brain.texts import text_key
from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue
from brainhub.formats.sheets import MAX_BYTES, SheetError, read_tables
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.web.sheets import SHEET_ERRORS

RUN_JOB = "exam.run"
WRITERS = (Ability.TEACH, Ability.BUILD)
MAX_QUESTIONS = 2000
RUNS_KEPT = 50
COLUMNS = {
    "question": ("query", "q", "问题", "問題", "提问"),
    "answer": ("expected", "expected answer", "a", "response", "答案", "回答", "期望答案", "预期答案"),
}


@transaction.atomic
def questions_add(*, actor: Actor, avatar: Avatar, pairs: Iterable[tuple[str, str]]) -> list[Question]:
    """Takes (question, expected) pairs. A question that is there already gets the new expectation."""
    actor.require(*WRITERS)
    new = {key: Question(avatar=avatar, text=q, key=key, expected=a) for q, a in pairs if (key := text_key(q))}
    return _store(actor, avatar, list(new.values()))


@transaction.atomic
def questions_add_confirmed(*, actor: Actor, avatar: Avatar) -> list[Question]:
    """The latest answers that an expert confirmed or corrected, where the set lacks their questions."""
    actor.require(*WRITERS)
    known = Question.objects.filter(avatar=avatar)
    confirmed = Q(helpful=True, experience__status=Experience.Status.ANSWERED)
    # A turn of a consultation cannot be asked by itself.
    judged = Feedback.objects.filter(by_expert=True, experience__mind=avatar.mind_id, experience__message__findings=[])
    judged = judged.filter(confirmed | ~Q(correction="")).exclude(experience__request_key__in=known.values("key"))
    new: dict[str, Question] = {}
    for feedback in judged.select_related("experience").order_by("-created_at")[: MAX_QUESTIONS - known.count()]:
        asked = feedback.experience
        fields = {"text": asked.request, "key": asked.request_key, "expected": feedback.correction or asked.reply}
        new.setdefault(asked.request_key, Question(avatar=avatar, experience=asked, **fields))
    return _store(actor, avatar, list(new.values()))


def questions_import(*, actor: Actor, avatar: Avatar, file: File) -> list[Question]:
    """A sheet with the columns question and answer, added whole or not at all."""
    actor.require(*WRITERS)
    try:
        tables = read_tables(file.read(MAX_BYTES + 1), COLUMNS, required=COLUMNS)
    except SheetError as error:
        message = SHEET_ERRORS.get(error.code) or _("The sheet needs these columns: %(columns)s.")
        raise ValidationError({"file": message % error.params}) from error
    pairs = []
    for table in tables:
        for row in table.rows:
            question, expected = table.value(row, "question"), table.value(row, "answer")
            if table.overflows(row):
                fault = _("Row %(row)d has more cells than the header. Put quotation marks around its text.")
            elif (expected and not question) or len(question) > MAX_QUESTION or len(expected) > MAX_CORRECTION:
                fault = _("Row %(row)d has no question, or is too long.")
            else:
                pairs += [(question, expected)] if question else []
                continue
            raise ValidationError({"file": fault % {"row": row.number}})
    return questions_add(actor=actor, avatar=avatar, pairs=pairs)


def _store(actor: Actor, avatar: Avatar, new: list[Question]) -> list[Question]:
    known = Question.objects.filter(avatar=avatar)
    if len({*known.values_list("key", flat=True), *(each.key for each in new)}) > MAX_QUESTIONS:
        raise ValidationError(_("A test set holds up to %(count)d questions.") % {"count": MAX_QUESTIONS})
    Question.objects.bulk_create(
        new, update_conflicts=True, unique_fields=["avatar", "key"], update_fields=["expected"]
    )
    emit("exam.changed", subject=avatar, actor=actor, name=avatar.name)
    return list(known.filter(key__in=[each.key for each in new]).order_by("created_at"))


@transaction.atomic
def question_delete(*, actor: Actor, question: Question) -> None:
    actor.require(*WRITERS)
    emit("exam.changed", subject=question.avatar, actor=actor, name=question.avatar.name)
    question.delete()


@transaction.atomic
def run_start(*, actor: Actor, avatar: Avatar) -> Job:
    actor.require(*WRITERS)
    if not Question.objects.filter(avatar=avatar).exists():
        raise ValidationError(_("The test set has no questions yet."))
    return job_enqueue(RUN_JOB, subject=Run.objects.create(avatar=avatar).pk, actor=actor)


def run_carry_out(*, run_id: UUID, progress: Callable[[float], None]) -> None:
    """Asks each question as a member would, and records no conversation. It goes on where it was broken off."""
    if not (run := Run.objects.select_related("avatar__mind__domain").filter(pk=run_id, finished_at=None).first()):
        return
    runs = Run.objects.filter(avatar=run.avatar).order_by("-created_at")
    last = runs.exclude(finished_at=None).first()
    before = dict(last.results.values_list("question", "passed")) if last else {}
    questions = list(Question.objects.filter(avatar=run.avatar).exclude(results__run=run).order_by("created_at"))
    for done, question in enumerate(questions):
        progress(done / len(questions))
        reply = answer(Inquiry(run.avatar, question.text)).worded
        passed = passes(
            expected=question.expected, answer=reply.text, answered=reply.status == Experience.Status.ANSWERED
        )
        fields = {"status": reply.status, "answer": reply.text, "passed": passed}
        Result.objects.create(run=run, question=question, passed_before=before.get(question.pk), **fields)
    with transaction.atomic():
        runs.filter(pk=run.pk).update(finished_at=timezone.now())
        Run.objects.filter(pk__in=runs.values("pk")[RUNS_KEPT:]).delete()
        emit("exam.finished", subject=run.avatar, name=run.avatar.name)

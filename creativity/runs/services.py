from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.text import Truncator
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS
from brainhub.brain.learning.examples import examples_prepare
from brainhub.brain.learning.skills import skill_create, teacher
from brainhub.brain.minds import changing
from brainhub.brain.models import Holding, Scope
from brainhub.brain.sharing.withdrawal import insight_close
from brainhub.brain.texts import text_key
from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue
from brainhub.providers.calling import line_in_force
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.end_users import end_user_for
from brainhub.tenants.journal import emit
from brainhub.tenants.models import EndUser
from creativity.maps.atlas import Atlas, digest
from creativity.models import Attempt, Collision, DomainMap, Idea, Run
from creativity.runs.selectors import run_result
from knowledge.library.models import Document

RUN_JOB = "ideas.run"
MAX_PROBLEM = 2000


@transaction.atomic
def run_start(*, actor: Actor, avatar: Avatar, problem: str, user: str | None = None) -> Run:
    """Queues the search. `run.job_id` gives its result."""
    actor.require(*INSIDERS)
    public = bool(user or actor.avatar_id)
    end_user = end_user_for(actor=actor, name=user)
    run = run_open(avatar=avatar, problem=problem, end_user=end_user, public=public, actor=actor)
    return run_queue(run, actor=actor)


def run_queue(run: Run, *, actor: Actor | None = None) -> Run:
    run.job_id = job_enqueue(RUN_JOB, subject=run.pk, actor=actor).pk
    run.save(update_fields=["job_id"])
    return run


def run_open(
    *,
    avatar: Avatar,
    problem: str,
    end_user: EndUser,
    public: bool,
    origin: str = Run.Origin.ASKED,
    actor: Actor | None = None,
) -> Run:
    """A new run, or this person's earlier one if nothing that it rests on has changed."""
    if not 0 < len(problem := problem.strip()) <= MAX_PROBLEM:
        raise ValidationError({"problem": _("State a problem of up to %(count)d characters.") % {"count": MAX_PROBLEM}})
    line, entropy = line_in_force(), avatar.mind.entropy
    grounds = digest(problem, origin, public, entropy, line and line.model, get_language(), Atlas().inputs)
    same = {"avatar": avatar, "end_user": end_user, "grounds": grounds}
    if earlier := Run.objects.filter(status__in=[Run.Status.RUNNING, Run.Status.DONE], **same).first():
        return earlier
    run = Run.objects.create(
        problem=problem, problem_key=text_key(problem), origin=origin, public=public, entropy=entropy, **same
    )
    emit("ideation.started", subject=run, actor=actor, name=avatar.name)
    return run


@transaction.atomic
def run_end(run_id: UUID, status: Run.Status, *, note: str = "", actor: Actor | None = None) -> bool:
    """Says whether it was still running."""
    if not Run.objects.filter(pk=run_id, status=Run.Status.RUNNING).update(status=status, note=note):
        return False
    left = Attempt.Status.FAILED if status == Run.Status.FAILED else Attempt.Status.CANCELLED
    Attempt.objects.filter(run=run_id, status=Attempt.Status.WAITING).update(status=left)
    emit("ideation.cancelled" if status == Run.Status.CANCELLED else "ideation.finished", subject=run_id, actor=actor)
    return True


def run_cancel(*, actor: Actor, run: Run) -> None:
    actor.require(*INSIDERS)
    if not run_end(run.pk, Run.Status.CANCELLED, actor=actor):
        raise ValidationError(_("This search has ended already."))


def idea_adopt(*, actor: Actor, idea: Idea) -> Idea:
    """It becomes the avatar's answer to the problem, on trial. Harmless to repeat."""
    actor.require(Ability.TEACH)
    run = idea.run
    examples = examples_prepare([run.problem], author=teacher(actor))
    examples[0].end_user_id = run.end_user_id
    with changing():
        idea = get_object_or_404(Idea.objects, pk=idea.pk, method=Idea.Method.COLLISION)
        if idea.flaw:
            raise ValidationError(_("This idea was dropped, so it cannot be adopted."))
        if idea.insight and idea.insight.is_live:
            return idea
        reply, name = f"{idea.text}\n\n{idea.experiment}", Truncator(idea.claim).chars(120)
        holding = skill_create(actor, run.avatar.mind, reply, examples, name=name, scope=Scope.AVATAR)
        Holding.objects.filter(pk=holding.pk).update(status=Holding.Status.ON_TRIAL)
        idea.insight = holding.insight
        idea.save(update_fields=["insight"])
        emit("idea.adopted", subject=run, actor=actor, name=run.avatar.name, idea=idea.pk, insight=holding.insight_id)
    return idea


@changing()
def idea_roll_back(*, actor: Actor, idea: Idea) -> Idea:
    actor.require(Ability.TEACH, Ability.OPERATE)
    if not idea.insight:
        raise ValidationError(_("This idea has not been adopted."))
    if insight_close(idea.insight, actor=actor):
        emit("idea.rolled_back", subject=idea.run_id, actor=actor, idea=idea.pk)
    return idea


def document_forget(*, document: Document, **kwargs: Any) -> None:
    """What is replaced or deleted is never cited again."""
    domain_id = document.collection.domain_id
    if DomainMap.objects.filter(domain=domain_id).update(inputs="", content=[]):
        Collision.objects.filter(target=domain_id).delete()
        Collision.objects.filter(source=domain_id).delete()
        Idea.objects.filter(run__avatar__mind__domain=domain_id).exclude(flaw_detail="").update(flaw_detail="")
    citing = Idea.objects.filter(citations__contains=[{"document_id": str(document.pk)}])
    if runs := list(Run.objects.filter(pk__in=citing.values("run"))):
        # What an expert has adopted is theirs now, and keeps its provenance without the citation.
        for idea in citing.exclude(insight=None):
            idea.citations = [each for each in idea.citations if each["document_id"] != str(document.pk)]
            idea.save(update_fields=["citations"])
        citing.delete()
        for run in runs:
            Job.objects.filter(kind=RUN_JOB, subject=run.pk, status=Job.Status.DONE).update(result=run_result(run))

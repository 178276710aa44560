"""An import is a job. Its words wait in a stored file, which is deleted when the job ends."""

from collections import Counter
from collections.abc import Container
from dataclasses import asdict
from typing import Any, cast
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from avatars.profiles.lessons.importing.drafts import Draft, drafts_of
from avatars.profiles.lessons.importing.reading import read_entries
from brainhub.brain.learning.examples import examples_add, examples_prepare
from brainhub.brain.learning.skills import skill_edit, skill_teach, skill_with_reply, teacher
from brainhub.brain.minds import changing
from brainhub.brain.models import Holding, Layer, Mind
from brainhub.brain.repertoire import holdings_in_use
from brainhub.events.models import Job
from brainhub.events.queue import job, job_enqueue, job_progress
from brainhub.formats.decoding import clean
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.models import User
from brainhub.web.sheets import SHEET_ERRORS

IMPORT_JOB = "skills.import"
MAX_MEGABYTES = 20
MAX_QUESTIONS = 20_000
PROBLEMS_KEPT = 200


def import_start(*, actor: Actor, mind: Mind, file: File, scope: str = "") -> Job:
    """`scope` is for the new skills whose rows give none."""
    actor.require(Ability.TEACH)
    if file.size > MAX_MEGABYTES * 2**20:
        raise ValidationError({"file": SHEET_ERRORS["too_large"] % {"megabytes": MAX_MEGABYTES}})
    stored = default_storage.save(f"{actor.tenant_id}/imports/{uuid4()}", file)
    arguments = {"file": stored, "filename": clean(file.name or "")[-200:], "scope": scope, "user": actor.user_id}
    return job_enqueue(IMPORT_JOB, subject=mind.pk, actor=actor, **arguments)


def import_list(*, actor: Actor, mind: Mind) -> QuerySet[Job]:
    actor.require(Ability.TEACH)
    return Job.objects.filter(kind=IMPORT_JOB, subject=mind.pk).order_by("-created_at")


def _discard(job: Job) -> None:
    default_storage.delete(job.arguments["file"])


@job(IMPORT_JOB, on_failure=_discard)
def import_run(job: Job) -> dict[str, Any]:
    try:
        with default_storage.open(job.arguments["file"]) as file:
            drafts, problems = drafts_of(read_entries(file.read()))
    except FileNotFoundError as error:
        raise ValidationError(_("The stored file is missing. Import it again.")) from error
    if not drafts and not problems:
        raise ValidationError(_("This file holds no question with an answer."))
    if (total := sum(len(draft.examples) for draft in drafts.values())) > MAX_QUESTIONS:
        advice = _("This file has more than %(count)d questions. Split it into smaller files.")
        raise ValidationError(advice % {"count": MAX_QUESTIONS})

    user_id = User.objects.filter(pk=job.arguments["user"]).values_list("pk", flat=True).first()
    actor = Actor(job.tenant_id, frozenset({Ability.TEACH}), user_id=user_id, key_id=job.key_id)
    counts, done = Counter(created=0, updated=0, unchanged=0), 0
    for draft in drafts.values():
        counts[_learn(actor, cast(UUID, job.subject), draft, scope=job.arguments["scope"], replies=drafts)] += 1
        done += len(draft.examples)
        job_progress(job, done / total)
    _discard(job)
    listed = [{**asdict(problem.place), "message": problem.message} for problem in problems[:PROBLEMS_KEPT]]
    return {**counts, "skipped": len(problems), "problems": listed}


def _learn(actor: Actor, mind_id: UUID, draft: Draft, *, scope: str, replies: Container[str]) -> str:
    """Teaches what the avatar does not know yet, and says which count that adds to."""
    if not (mind := Mind.objects.filter(pk=mind_id).first()):
        raise ValidationError(_("The avatar has been deleted."))
    outcome = "unchanged"
    if not (skill := skill_with_reply(mind.pk, draft.response)):
        if not (skill := _outdated(mind, draft, replies)):
            given: dict[str, Any] = {"name": draft.name, "scope": draft.scope or scope, "response": draft.response}
            skill_teach(actor=actor, mind=mind, examples=list(draft.examples.values()), **given)
            return "created"
        skill, outcome = skill_edit(actor=actor, insight=skill.insight, response=draft.response), "updated"

    # A question that an expert has since made a counter-example stays one.
    known = set(skill.examples.values_list("text_key", flat=True))
    if new := [text for key, text in draft.examples.items() if key not in known]:
        examples = examples_prepare(new, author=teacher(actor))
        with changing():
            examples_add(skill, examples)
            emit("insight.improved", subject=skill.insight, actor=actor, mind=mind.pk, positive=True)
        return "updated"
    return outcome


def _outdated(mind: Mind, draft: Draft, replies: Container[str]) -> Holding | None:
    """The skill whose reply this draft replaces: the file gives a new answer to every question written for it."""
    own = holdings_in_use().filter(mind=mind, insight__origin=mind, insight__layer=Layer.SKILL)
    for skill in own.filter(examples__text_key__in=draft.examples, examples__positive=True).distinct():
        others = skill.examples.filter(~Q(text_key__in=draft.examples), positive=True, experience=None)
        if skill.version.text_key not in replies and not others.exists():
            return skill
    return None

from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue
from brainhub.providers.calling import line_in_force
from brainhub.providers.proposing import propose, text_in
from brainhub.providers.services import has_provider
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.end_users import end_user_for
from brainhub.tenants.journal import emit
from creativity.judging.selectors import idea_list_blind, idea_list_rateable
from creativity.judging.statistics import CRITERIA, MARKS
from creativity.models import Rating

MODEL_JOB = "ideas.rate"
MODEL_ASKERS = (Ability.TEACH, Ability.BUILD)
MAX_MODEL_RATINGS = 100  # For one request, which bounds its cost.
TASK = """Rate the idea as an answer to the problem, strictly. Give three whole numbers, from 1 (poor) to 5 (excellent).
Reply as {"novelty": 0, "usefulness": 0, "feasibility": 0}."""


@transaction.atomic
def rating_give(
    *, actor: Actor, ticket: str, novelty: int, usefulness: int, feasibility: int, user: str | None = None
) -> Rating:
    """A rating is final, since the scores show afterwards which method it counted for."""
    idea = get_object_or_404(idea_list_blind(actor=actor, user=user), ticket=ticket)
    marks = {"novelty": novelty, "usefulness": usefulness, "feasibility": feasibility}
    if wrong := [name for name, mark in marks.items() if mark not in MARKS]:
        raise ValidationError(dict.fromkeys(wrong, _("Give a mark from 1 to 5.")))
    rater = end_user_for(actor=actor, name=user)
    rating, is_new = Rating.objects.get_or_create(idea=idea, rater=rater, model="", defaults=marks)
    if is_new:
        emit("rating.given", subject=rating, actor=actor)
    elif any(getattr(rating, name) != mark for name, mark in marks.items()):
        raise ValidationError(_("You have rated this idea already."))
    return rating


@transaction.atomic
def model_ratings_request(*, actor: Actor) -> Job:
    actor.require_tenant_wide(*MODEL_ASKERS)
    if not has_provider():
        raise ValidationError(_("No language model is set."))
    return job_enqueue(MODEL_JOB, subject=actor.tenant_id, actor=actor)


def model_ratings_give(*, actor: Actor, progress: Callable[[float], None]) -> dict[str, int]:
    """The model sees what a person would. A reply that is not three marks is no rating."""
    if (line := line_in_force()) is None:
        raise ValidationError(_("No language model is set."))
    unrated = idea_list_rateable(actor=actor).exclude(ratings__model=line.model).order_by("-created_at")
    waiting = list(unrated.values_list("pk", "run__problem", "text")[:MAX_MODEL_RATINGS])
    readable, rated = {str(mark): mark for mark in MARKS}, 0
    for done, (idea_id, problem, text) in enumerate(waiting):
        progress(done / len(waiting))
        reply = propose(purpose="ratings", task=TASK, data={"problem": problem, "idea": text}, max_tokens=100)
        marks = {name: readable.get(text_in(reply, name, 1)) for name in CRITERIA}
        if all(marks.values()):
            Rating.objects.get_or_create(idea_id=idea_id, rater=None, model=line.model, defaults=marks)
            rated += 1
    if waiting and not rated:
        raise ValidationError(_("The language model gave no usable ratings."))
    with transaction.atomic():
        emit("rating.given_by_model", count=rated)
    return {"rated": rated, "unusable": len(waiting) - rated}

"""The four ways to learn a strategy. Each makes an ordinary skill, which `body["strategy"]` marks."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from avatars.profiles.models import Avatar
from avatars.teams.goals.strategies.frames import PLACE, frame_told, numbered, observed, steps_told
from avatars.teams.goals.strategies.selectors import MARKS, Fit
from avatars.teams.models import Goal
from brainhub.brain.learning.examples import examples_add, examples_prepare
from brainhub.brain.learning.insights import insight_create, insight_revise
from brainhub.brain.learning.skills import NAME_FROM_REQUEST, default_scope, skill_rewrite, skill_with_reply, teacher
from brainhub.brain.minds import changing
from brainhub.brain.models import Holding, Layer
from brainhub.brain.repertoire import holdings_in_use
from brainhub.language.privacy import scrub
from brainhub.language.text import language_of
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.models import EndUser

MAX_STEPS = 12
MAX_EXAMPLES = 10
MAX_PROBLEM = 500
MAX_WORDS = 4000


class Way(models.TextChoices):
    TOLD = "told", gettext_lazy("Told")
    OBSERVED = "observed", gettext_lazy("Observed in examples")
    KEPT = "kept", gettext_lazy("Kept from a plan that worked")
    MENDED = "mended", gettext_lazy("Mended after it failed")


def strategy_tell(*, actor: Actor, avatar: Avatar, problem: str, text: str) -> Holding:
    actor.require(Ability.TEACH)
    steps = steps_told(text)
    if not any(PLACE in step for step in steps):
        raise ValidationError({"text": _("Write X in the steps where the subject of the problem belongs.")})
    return _learn(actor, avatar, Way.TOLD, [frame_told(problem)], _checked("text", steps))


def strategy_observe(*, actor: Actor, avatar: Avatar, examples: Sequence[dict[str, Any]]) -> Holding:
    """Each example has a `problem`, and the `steps` that solved it."""
    actor.require(Ability.TEACH)
    if not 2 <= len({each["problem"] for each in examples}) <= len(examples) <= MAX_EXAMPLES:
        advice = _("Show from 2 to %(count)d different worked examples.")
        raise ValidationError({"examples": advice % {"count": MAX_EXAMPLES}})
    frames, steps = observed([(each["problem"], _checked("examples", each["steps"])) for each in examples])
    if not any(PLACE in step for step in steps):
        raise ValidationError({"examples": _("These examples share no step that names the subject of their problem.")})
    return _learn(actor, avatar, Way.OBSERVED, frames, steps[:MAX_STEPS])


def strategy_keep(*, goal: Goal, frame: str, steps: Sequence[str], way: Way = Way.KEPT) -> None:
    _learn(Actor.system(goal.tenant_id), goal.avatar, way, [frame], steps[:MAX_STEPS], said_by=goal.end_user)


def strategy_mend(*, goal: Goal, failed: Fit, frame: str, steps: Sequence[str]) -> None:
    """A new version of the avatar's own strategy. One from elsewhere stays, and the avatar gets one of its own."""
    with changing():
        held = holdings_in_use().filter(mind=goal.avatar.mind_id, insight__origin=goal.avatar.mind_id)
        if not (holding := held.filter(insight=failed.insight_id).first()):
            strategy_keep(goal=goal, frame=frame, steps=steps, way=Way.MENDED)
        elif holding.version_id == failed.version_id:  # Otherwise someone has changed it meanwhile.
            text, body = numbered(steps[:MAX_STEPS]), {"strategy": Way.MENDED.value}
            insight_revise(holding, author=goal.end_user, text=text, body=body)  # It holds some of their words.
            skill_rewrite(Actor.system(goal.tenant_id), holding)


def _checked(field: str, steps: Sequence[str]) -> Sequence[str]:
    if not 0 < len(steps) <= MAX_STEPS or any(len(step) > MAX_PROBLEM for step in steps):
        advice = _("Give from 1 to %(count)d steps of up to %(length)d characters each.")
        raise ValidationError({field: advice % {"count": MAX_STEPS, "length": MAX_PROBLEM}})
    return steps


def _learn(
    actor: Actor, avatar: Avatar, way: Way, frames: Sequence[str], steps: Sequence[str], said_by: EndUser | None = None
) -> Holding:
    text, author = numbered(steps), said_by or teacher(actor)
    examples = examples_prepare((MARKS[language_of(each.replace(PLACE, ""))] + each for each in frames), author=author)
    for example in examples:
        example.end_user = said_by
    with changing():
        if (known := skill_with_reply(avatar.mind_id, text)) and "strategy" in known.version.body:
            examples_add(known, examples)
            return known
        holding = insight_create(
            mind=avatar.mind,
            layer=Layer.SKILL,
            name=Truncator(scrub(frames[0].replace(PLACE, "…"))).chars(NAME_FROM_REQUEST),
            named_by_id=said_by.pk if said_by else None,
            text=text,
            body={"strategy": way.value},
            examples=examples,
            author=author,
            scope=default_scope("\n".join(steps), *frames),
            important=True,  # Forgetting goes by use in chat, where a strategy is never used.
        )
        emit("insight.taught", subject=holding.insight, actor=actor, layer=Layer.SKILL, mind=avatar.mind_id)
    return holding

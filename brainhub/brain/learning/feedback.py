"""What a mind learns from a thumb or a correction."""

from collections import Counter
from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.brain.learning.examples import examples_add, examples_prepare, examples_remove
from brainhub.brain.learning.skills import emptied_withdraw, skill_create, skill_rewrite, skill_with_reply, teacher
from brainhub.brain.minds import changing
from brainhub.brain.models import Experience, Feedback, Holding, Layer, Transfer, Use
from brainhub.brain.repertoire import repertoire_of
from brainhub.brain.sharing.trials import trials_judge
from brainhub.brain.sharing.withdrawal import transfer_end
from brainhub.brain.texts import substance, text_key, vector_of
from brainhub.language.matching import SAME_REQUEST
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.models import EndUser

WORD_FOR_WORD = 0.97
LIKE_THE_OLD_REPLY = 0.5


@changing()
def feedback_record(
    *, actor: Actor, experience: Experience, author: EndUser, by_expert: bool, helpful: bool, correction: str = ""
) -> Feedback:
    """An expert's word holds from the next answer on. An end user's thumb is counted, and their correction waits."""
    fields = {"helpful": helpful, "by_expert": by_expert, "created_at": timezone.now()}
    if correction:  # A thumb alone leaves an earlier correction as it was.
        fields |= {"correction": correction, "review": "" if by_expert else Feedback.Review.WAITING}
    feedback = Feedback.objects.update_or_create(experience=experience, author=author, defaults=fields)[0]
    if by_expert and correction:
        _correct(actor, experience, correction)
    elif by_expert and not feedback.correction and (use := _reply_use(experience)) and not _refused(experience):
        _judge(actor, experience, use.holding, right=helpful)
    trials_judge(experience)
    return feedback


@changing()
def correction_accept(*, actor: Actor, feedback: Feedback, correction: str | None = None) -> Feedback:
    """Makes an end user's correction, as it is or reworded, the expert's own."""
    _review(actor, feedback, Feedback.Review.ACCEPTED)
    experience, words, expert = feedback.experience, correction or feedback.correction, teacher(actor)
    if expert:
        feedback_record(
            actor=actor, experience=experience, author=expert, by_expert=True, helpful=False, correction=words
        )
    else:
        _correct(actor, experience, words)
    return feedback


@changing()
def correction_dismiss(*, actor: Actor, feedback: Feedback) -> Feedback:
    _review(actor, feedback, Feedback.Review.DISMISSED)
    return feedback


def _review(actor: Actor, feedback: Feedback, outcome: str) -> None:
    actor.require(Ability.TEACH)
    feedback.refresh_from_db()
    if feedback.review != Feedback.Review.WAITING:
        raise ValidationError(_("This correction has been reviewed already."))
    feedback.review = outcome
    feedback.save(update_fields=["review"])
    emit(f"correction.{outcome}", subject=feedback.experience_id, actor=actor, mind=feedback.experience.mind_id)


def _reply_use(experience: Experience) -> Use | None:
    """The use that gave the reply, if its holding still gives that reply."""
    uses = experience.uses.filter(closeness__isnull=False, holding__closed_at=None)
    use = uses.select_related("version", "holding__version", "holding__insight").first()
    return use if use and use.version.text_key == use.holding.version.text_key else None


def _judge(actor: Actor, experience: Experience, holding: Holding, *, right: bool) -> None:
    if holding.examples.filter(text_key=experience.request_key, positive=right).exists():
        return
    examples_add(holding, examples_prepare([experience], author=teacher(actor), positive=right))
    emit("insight.improved", subject=holding.insight, actor=actor, mind=holding.mind_id, positive=right)


def _correct(actor: Actor, experience: Experience, correction: str) -> None:
    mind_id, use = experience.mind_id, _reply_use(experience)
    if use and use.version.text_key == text_key(correction) and use.version.text != correction and use.holding.is_own:
        skill_rewrite(actor, use.holding, text=correction)  # Only its spelling was wrong.
    [example] = examples_prepare([experience], author=teacher(actor))
    if experience.status == Experience.Status.ANSWERED and text_key(experience.reply) != text_key(correction):
        example.overruled = experience.reply
    skill = skill_with_reply(mind_id, correction)

    if use and use.version.text_key != text_key(correction):
        if not skill and _was_meant(use, correction):
            skill = _overrule(actor, use.holding, correction)
        elif not _refused(experience) or _overreached(use):
            _judge(actor, experience, use.holding, right=False)
    # A second correction of the same answer takes back the first.
    examples_remove(Q(experience=experience, holding__mind_id=mind_id, positive=True, copied_from=None))
    if skill:
        examples_add(skill, [example])
        emit("insight.improved", subject=skill.insight, actor=actor, mind=mind_id, positive=True)
    else:
        skill_create(actor, experience.mind, correction, [example])
    emptied_withdraw(mind_id, actor)


def _refused(experience: Experience) -> bool:
    return experience.status == Experience.Status.REFUSED


def _overreached(use: Use) -> bool:
    """A correction excepts a request from the avatar's own boundary, but never one of that boundary's examples."""
    return use.holding.mind_id == use.experience.mind_id and (use.closeness or 0) < SAME_REQUEST


def _was_meant(use: Use, correction: str) -> bool:
    """Whether the right skill gave the wrong reply, as against the wrong skill having been chosen."""
    if use.holding.insight.layer not in {Layer.SKILL, Layer.INTUITION} or (use.closeness or 0) < SAME_REQUEST:
        return False
    if (use.closeness or 0) >= WORD_FOR_WORD:
        return True
    old = use.version.text
    others = {lesson.text_key: lesson.text for lesson in repertoire_of(use.holding.mind_id).of(Layer.SKILL)}
    others.pop(use.version.text_key, None)
    if text_key(correction) in others:
        return False
    if shared := substance(old) & substance(correction):
        return bool(shared - _stock_terms(others.values()))
    return bool(vector_of(old) @ vector_of(correction) >= LIKE_THE_OLD_REPLY)


def _stock_terms(replies: Collection[str]) -> set[str]:
    """Those in most of a mind's replies, which therefore show no kinship between two of them."""
    counts = Counter(term for reply in replies for term in substance(reply))
    return {term for term, count in counts.items() if count > max(1, len(replies) / 2)}


def _overrule(actor: Actor, holding: Holding, correction: str) -> Holding | None:
    """Rewrites the avatar's own skill and gives it; another's lesson is sent back instead."""
    mind_id = holding.mind_id
    family = [holding.insight_id, *holding.insight.inputs.values_list("source", flat=True)]
    same = Holding.objects.filter(
        mind_id=mind_id, closed_at=None, insight__in=family, version__text_key=holding.version.text_key
    )
    for transfer in Transfer.objects.filter(holding__in=same).exclude(insight__inputs__source__origin_id=mind_id):
        transfer_end(transfer, Transfer.Ending.OVERRULED, actor=actor)
    if own := same.filter(insight__origin_id=mind_id).select_related("version", "insight").first():
        skill_rewrite(actor, own, text=correction)
    return own

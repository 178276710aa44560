"""Elevates much-verified skills to intuitions (L6)."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from brainhub.brain.growth.derivation import (
    STOPPED_WORKING,
    Changes,
    demote,
    demoted_at,
    derive,
    derived,
    example_copy,
    is_settled,
    signature_of,
    without_repeats,
)
from brainhub.brain.growth.evidence import sound_feedback
from brainhub.brain.learning.examples import examples_prepare
from brainhub.brain.minds import brain_get, policy_get
from brainhub.brain.models import Feedback, Holding, Input, Layer, Policy, Scope, Transfer, Use
from brainhub.brain.records import Track
from brainhub.brain.repertoire import holdings_in_use

MOST_EXAMPLES = 50
SLACK = 0.1  # Between promotion and demotion, so that one thumb does not tip it to and fro.


def deserves_intuition(track: Track, policy: Policy) -> bool:
    enough = track.verifications >= max(1, policy.intuition_verifications)
    return enough and (track.success_rate or 0) >= policy.intuition_success


def has_faded(latest: Track, policy: Policy) -> bool:
    return latest.success_rate is not None and latest.success_rate <= round(policy.intuition_success - SLACK, 6)


def intuitions_elevate() -> Changes:
    changes, since, policy = Changes(), timezone.now(), policy_get()
    for intuition in derived(Layer.INTUITION):
        skill = _eligible().filter(insight__outputs__insight=intuition.insight).first()
        if skill is None:
            demote(changes, intuition.insight, reason="source_gone")
        elif has_faded(latest := _track(_verdicts_on(skill)[-policy.intuition_verifications :]), policy):
            numbers = {"successes": latest.successes, "failures": latest.failures}
            demote(changes, intuition.insight, reason=STOPPED_WORKING, **numbers)

    thumbs = Use.objects.filter(experience__feedback__helpful=True).values("holding__insight").annotate(n=Count("pk"))
    verified = thumbs.filter(n__gte=int(policy.intuition_verifications * policy.intuition_success))
    for skill in _eligible().filter(insight__in=verified.values("holding__insight")):
        _elevate(skill, policy, since, changes)
    return changes


def _eligible() -> QuerySet[Holding]:
    """Skills, as their origins hold them, that may travel and that make sense alone."""
    own = holdings_in_use().filter(insight__layer=Layer.SKILL, mind=F("insight__origin"), mind__quarantined_at=None)
    uploads = Transfer.objects.filter(flow=Transfer.Flow.UPLOAD)
    unwanted = uploads.filter(status__in=[Transfer.Status.REFUSED, Transfer.Status.ROLLED_BACK])
    unwanted = unwanted.exclude(ending=Transfer.Ending.WITHDRAWN).exclude(
        insight__in=uploads.filter(status__in=Transfer.IN_FORCE).values("insight")
    )
    needy = Input.objects.filter(kind=Input.Kind.NEEDS).values("insight")
    return own.exclude(
        Q(insight__scope=Scope.AVATAR) | Q(insight__in=unwanted.values("insight")) | Q(insight__in=needy)
    )


def _verdicts_on(skill: Holding) -> list[Feedback]:
    """On its present reply, from it or its intuition, in any mind. Oldest first, one for each person and request."""
    forms = Q(holding__insight=skill.insight) | Q(holding__insight__inputs__source=skill.insight)
    uses = Use.objects.filter(forms, version__text_key=skill.version.text_key, closeness__isnull=False)
    given = sound_feedback().filter(experience__in=uses.values("experience")).select_related("experience")
    last = {(each.author_id, each.experience.request_key): each for each in given.order_by("created_at")}
    return sorted(last.values(), key=lambda feedback: feedback.created_at)


def _track(given: Sequence[Feedback]) -> Track:
    successes = sum(feedback.helpful for feedback in given)
    return Track(successes, len(given) - successes)


def _elevate(skill: Holding, policy: Policy, since: datetime, changes: Changes) -> None:
    insight, version = skill.insight, skill.version
    signature = signature_of(Layer.INTUITION, insight.pk, version.text_key, insight.scope, insight.path)
    if is_settled(signature):
        return
    demoted = demoted_at(signature)
    given = [each for each in _verdicts_on(skill) if not demoted or each.created_at > demoted]
    track = _track(given)
    if not deserves_intuition(track, policy) or has_faded(_track(given[-policy.intuition_verifications :]), policy):
        return
    doubted = {each.experience.request_key for each in given if not each.helpful}
    verified = {each.experience.request_key: each.experience for each in given}
    requests = [experience for key, experience in verified.items() if key not in doubted][-MOST_EXAMPLES:]
    examples = [*examples_prepare(requests), *skill.examples.filter(positive=False)]
    derive(
        changes,
        mind=brain_get(),
        signature=signature,
        sources=[insight.pk],
        since=since,
        why={"successes": track.successes, "failures": track.failures},
        layer=Layer.INTUITION,
        name=version.name,
        named_by_id=version.named_by_id,
        text=version.text,
        examples=without_repeats([example_copy(example) for example in examples]),
        domain=insight.domain,
        scope=insight.scope,
        expires_at=insight.expires_at,
    )

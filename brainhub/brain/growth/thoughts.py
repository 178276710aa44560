"""Distils an avatar's related skills into thoughts (L3)."""

from collections.abc import Sequence
from datetime import datetime

import numpy as np
from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from brainhub.brain.growth import kinship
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
from brainhub.brain.growth.naming import naming_queue
from brainhub.brain.growth.styles import numbered
from brainhub.brain.minds import policy_get
from brainhub.brain.models import Example, Experience, Holding, Insight, Layer, Mind, Use, Version
from brainhub.brain.records import holding_tracks, verdicts
from brainhub.brain.repertoire import repertoire_of
from brainhub.brain.scopes import narrowest
from brainhub.brain.sharing.trials import decide_trial
from brainhub.brain.shelves import Lesson
from brainhub.brain.texts import vector_of

EXAMPLES_A_SKILL = 5
REQUESTS_CHECKED = 30


def thoughts_distill(mind: Mind, changes: Changes) -> None:
    since, repertoire = timezone.now(), repertoire_of(mind.pk)
    quarantined = set(Mind.objects.exclude(quarantined_at=None).values_list("pk", flat=True))
    replies = (each for each in repertoire.of(Layer.SKILL) if not each.is_strategy)
    usable = [each for each in replies if each.requests and each.origin_id not in quarantined]
    _review(mind, usable, changes)
    # Skills with one reply are one skill. The avatar's own stands for them, and the order must not depend on chance.
    skills = sorted({each.text_key: each for each in reversed(usable)}.values(), key=lambda each: each.text_key)
    received = [set(each.body["replies"]) for each in repertoire.of(Layer.THOUGHT) if not each.own]
    for family in kinship.families([_vectors(skill) for skill in skills]):
        members = [skills[index] for index in family]
        if not any({member.text_key for member in members} <= replies for replies in received):
            _distill(mind, members, since, changes)


def _review(mind: Mind, usable: Sequence[Lesson], changes: Changes) -> None:
    thoughts = list(derived(Layer.THOUGHT).filter(mind=mind).prefetch_related("insight__inputs"))
    tracks, held = holding_tracks(each.pk for each in thoughts), {skill.insight_id for skill in usable}
    for thought in thoughts:
        track = tracks[thought.pk]
        if decide_trial(track, on_trial=False, policy=policy_get()) == "roll_back":
            demote(changes, thought.insight, reason=STOPPED_WORKING, successes=track.successes, failures=track.failures)
        elif any(row.source_id not in held for row in thought.insight.inputs.all()):
            demote(changes, thought.insight, reason="source_gone")


def _distill(mind: Mind, members: Sequence[Lesson], since: datetime, changes: Changes) -> None:
    scope, sources = narrowest(member.scope for member in members), [member.insight_id for member in members]
    signature = signature_of(Layer.THOUGHT, mind.pk, scope, sorted((m.insight_id, m.text_key) for m in members))
    if is_settled(signature) or demoted_at(signature):
        return
    vectors = [_vectors(member) for member in members]
    trial = kinship.trial(vectors, **_unseen_requests(mind, members))
    if not trial.passed:
        return

    steps = kinship.shared_steps([member.text for member in members])
    abstraction = kinship.abstraction(vectors, has_steps=bool(steps))
    keys = Q()
    for member in members:
        keys |= Q(holding=member.holding_id, text_key__in=[each.key for each in member.requests[:EXAMPLES_A_SKILL]])
    examples = without_repeats([example_copy(example) for example in Example.objects.filter(keys)])
    words = kinship.shared_words([[phrase.text for phrase in member.requests] for member in members])
    older = list(derived(Layer.THOUGHT).filter(mind=mind, insight__inputs__source__in=sources).distinct())
    made = derive(
        changes,
        mind=mind,
        signature=signature,
        sources=sources,
        since=since,
        why={"abstraction": abstraction, "steps": len(steps), **trial.numbers},
        layer=Layer.THOUGHT,
        name=", ".join(words) or members[0].name,
        named_by_id=None if words else Version.objects.get(pk=members[0].version_id).named_by_id,
        text=numbered(steps),
        body={"abstraction": abstraction, "replies": sorted(member.text_key for member in members)},
        examples=examples,
        scope=scope,
        expires_at=Insight.objects.filter(pk__in=sources).aggregate(first=Min("expires_at"))["first"],
    )
    if made:
        naming_queue(signature)
    for thought in older if made else ():
        # A thought of the avatar's own skills stays beneath one with received skills, to be there after a rollback.
        if all(member.own for member in members) or thought.insight.inputs.exclude(source__origin=mind).exists():
            demote(changes, thought.insight, reason="regrouped")


def _vectors(skill: Lesson) -> np.ndarray:
    """Its first examples, so that later ones are left to check a thought with."""
    return np.array([phrase.vector for phrase in skill.requests[:EXAMPLES_A_SKILL]])


def _unseen_requests(mind: Mind, members: Sequence[Lesson]) -> dict[str, list[np.ndarray]]:
    """Recent requests that had no part in the thought: those that its skills answered, and the others."""
    seen = [phrase.key for member in members for phrase in member.requests[:EXAMPLES_A_SKILL]]
    rejected = verdicts().filter(experience__mind=mind, helpful=False).values("experience")
    answers = mind.experiences.filter(status=Experience.Status.ANSWERED).exclude(
        Q(request_key__in=seen) | Q(pk__in=rejected)
    )
    theirs = Holding.objects.filter(mind=mind, version__text_key__in=[member.text_key for member in members])
    by_members = Use.objects.filter(holding__in=theirs).values("experience")
    # Documents on the same subject rightly lie within a thought, so only other skills count against it.
    by_others = Use.objects.filter(holding__mind=mind, holding__insight__layer=Layer.SKILL).values("experience")

    def vectors(experiences: QuerySet[Experience]) -> list[np.ndarray]:
        latest = experiences.order_by("-created_at").values_list("request", flat=True)[:REQUESTS_CHECKED]
        return [vector_of(request) for request in set(latest)]

    others = answers.filter(pk__in=by_others).exclude(pk__in=by_members)
    return {"answered": vectors(answers.filter(pk__in=by_members)), "others": vectors(others)}

"""The feedback that the brain may learn from."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.functions import MD5

from brainhub.brain.growth.lift import Verdict
from brainhub.brain.models import Experience, Feedback, Insight, Layer, Mind, Scope, Transfer, Use
from brainhub.brain.records import verdicts

LATEST = 20_000


def sound_feedback() -> QuerySet[Feedback]:
    """On real answers, from known people, with nothing of a quarantined avatar or an undone lesson in it."""
    undone = Q(holding__closed_at__isnull=False) & (
        Q(holding__insight__layer=Layer.SKILL) | ~Q(holding__transfer__ending=Transfer.Ending.WITHDRAWN)
    )
    tainted = Use.objects.filter(undone | Q(holding__insight__origin__quarantined_at__isnull=False))
    answers = verdicts().filter(experience__status=Experience.Status.ANSWERED, experience__mind__quarantined_at=None)
    return answers.exclude(experience__in=tainted.values("experience"))


def manner_verdicts() -> list[Verdict]:
    """The latest, one for each person and request. A lesson that must stay with its avatar has no say."""
    latest = sound_feedback().annotate(reply_key=MD5("experience__reply")).order_by("-created_at")[:LATEST]
    about = [f"experience__{name}" for name in ("mind", "request_key", "mind__domain__path", "features", "manners")]
    rows = list(latest.values_list("experience", "author", "created_at", "helpful", "reply_key", *about))
    lessons: defaultdict[UUID, dict[UUID, str]] = defaultdict(dict)
    replies = Use.objects.filter(experience__in=latest.values("experience"), closeness__isnull=False)
    for answer, insight, scope in replies.values_list("experience", "holding__insight", "holding__insight__scope"):
        lessons[answer][insight] = scope

    found = {}
    for answer, author, at, helpful, reply_key, mind, request_key, path, features, manners in reversed(rows):
        scopes = set(lessons[answer].values())
        if Scope.AVATAR not in scopes:
            verdict = Verdict(path, reply_key, frozenset(features), frozenset(manners), helpful, at.timestamp())
            found[mind, author, request_key] = replace(
                verdict, lessons=frozenset(lessons[answer]), narrow=Scope.DOMAIN in scopes
            )
    return list(found.values())


def evidence_lost(since: datetime) -> bool:
    """Whether anything has been taken out of the evidence since then."""
    return (
        Mind.objects.filter(quarantined_at__gte=since).exists()
        or Insight.objects.filter(layer=Layer.SKILL, withdrawn_at__gte=since).exists()
        or Transfer.objects.filter(status=Transfer.Status.ROLLED_BACK, insight__layer=Layer.SKILL)
        .filter(ended_at__gte=since)
        .exists()
    )

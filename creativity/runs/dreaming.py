"""The dream's step: untried pairs against the questions that went unanswered."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Exists, OuterRef
from django.utils import timezone

from brainhub.brain.models import Experience, Feedback, Mind
from creativity.models import Attempt, Run
from creativity.runs.services import MAX_PROBLEM, run_open, run_queue

RUNS_A_NIGHT = 3
RECENT = timedelta(days=7)


def dream_ideas() -> dict[str, int]:
    others = Mind.objects.exclude(domain=None).values("domain").distinct().count() - 1
    unknown = Experience.objects.filter(status=Experience.Status.UNKNOWN, created_at__gte=timezone.now() - RECENT)
    corrected = Feedback.objects.filter(
        experience__mind=OuterRef("mind"), experience__request_key=OuterRef("request_key"), by_expert=True
    ).exclude(correction="")
    unknown = unknown.exclude(Exists(corrected))
    same = Run.objects.filter(avatar__mind=OuterRef("mind"), problem_key=OuterRef("request_key"))
    fresh = unknown.exclude(Exists(same.filter(created_at__gte=timezone.now() - timedelta(hours=20))))
    commonest = fresh.values("mind", "request_key").annotate(times=Count("pk")).order_by("-times", "request_key")
    started = 0
    for question in commonest[: 10 * RUNS_A_NIGHT]:
        tried = Attempt.objects.filter(run__avatar__mind=question["mind"], run__problem_key=question["request_key"])
        if started < RUNS_A_NIGHT and tried.values("source").distinct().count() < others:
            asked = unknown.filter(mind=question["mind"], request_key=question["request_key"]).latest("created_at")
            with transaction.atomic():
                problem, avatar = asked.request[:MAX_PROBLEM], asked.mind.avatar
                run = run_open(avatar=avatar, problem=problem, end_user=asked.end_user, public=False, origin="dream")
                # Or it would stand for the next night's run, which is to try other domains.
                Run.objects.filter(pk=run.pk).update(grounds="")
                run_queue(run)
            started += 1
    return {"idea_runs": started}

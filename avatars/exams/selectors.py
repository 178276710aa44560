from django.db.models import Count, Q, QuerySet

from avatars.exams.models import Question, Run
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS
from brainhub.tenants.actors import Actor


def question_list(*, actor: Actor, avatar: Avatar) -> QuerySet[Question]:
    actor.require(*INSIDERS)
    return Question.objects.filter(avatar=avatar)


def run_list(*, actor: Actor, avatar: Avatar) -> QuerySet[Run]:
    actor.require(*INSIDERS)
    return Run.objects.filter(avatar=avatar).annotate(
        asked=Count("results"),
        passed=Count("results", filter=Q(results__passed=True)),
        better=Count("results", filter=Q(results__passed=True, results__passed_before=False)),
        worse=Count("results", filter=Q(results__passed=False, results__passed_before=True)),
    )

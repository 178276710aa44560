from typing import Any

from django.db.models import Q

from avatars.chat.privacy.lessons import lessons_erase
from brainhub.events.models import Job
from brainhub.tenants.models import EndUser
from creativity.models import Attempt, Idea, Run


def runs_erase(*, end_user: EndUser, **kwargs: Any) -> None:
    """Their runs cascade. The ideas that were adopted from them, and the results of their jobs, would not."""
    runs = Run.objects.filter(end_user=end_user).values("pk")
    lessons_erase(Idea.objects.filter(run__in=runs).exclude(insight=None).values_list("insight", flat=True))
    attempts = Attempt.objects.filter(run__in=runs).values("pk")
    Job.objects.filter(Q(subject__in=runs) | Q(subject__in=attempts)).update(result=None, error="")

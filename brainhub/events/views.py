from django.http import HttpResponse
from django.shortcuts import render

from brainhub.events.selectors import ACCOUNTS, WATCHERS, entry_list, job_list
from brainhub.events.wording import TOPICS
from brainhub.tenants.access import ActorRequest, requires
from brainhub.web.paging import page_of


@requires(*WATCHERS)
def activity(request: ActorRequest) -> HttpResponse:
    topic = request.GET.get("topic", "")
    entries = entry_list(actor=request.actor, kind=topic if topic in TOPICS else "")
    newest_first = entries.exclude(ACCOUNTS).exclude(kind="job.done").select_related("user", "key").reverse()
    context = {
        "page": page_of(request, newest_first),
        "unfinished": job_list(actor=request.actor).filter(finished_at=None).count(),
        "topics": TOPICS,
        "topic": topic,
    }
    return render(request, "events/activity.html", context)

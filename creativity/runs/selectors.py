from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from avatars.chat.selectors import REVIEWERS
from avatars.profiles.selectors import INSIDERS
from brainhub.brain.models import Holding
from brainhub.tenants.actors import Actor
from brainhub.tenants.end_users import own_end_user
from creativity.models import Idea, Run


def run_list(*, actor: Actor) -> QuerySet[Run]:
    """A problem is its asker's words, and is shown to those who may read conversations."""
    runs = Run.objects.filter(avatar=actor.avatar_id, public=True) if actor.avatar_id else Run.objects.all()
    if actor.can(*REVIEWERS):
        return runs
    return runs.filter(origin=Run.Origin.ASKED, **own_end_user(actor, prefix="end_user__"))


def idea_list(*, actor: Actor, controls: bool = False) -> QuerySet[Idea]:
    """Kept and dropped ones."""
    ideas = Idea.objects.filter(run__in=run_list(actor=actor))
    if not actor.can(*INSIDERS):
        ideas = ideas.filter(flaw="")
    own = Holding.objects.filter(insight=OuterRef("insight"), mind=OuterRef("insight__origin"))
    ideas = ideas.annotate(holding_status=Subquery(own.values("status")[:1]))
    return ideas if controls else ideas.filter(method=Idea.Method.COLLISION)


def adoption_of(idea: Idea) -> str:
    """For an idea from `idea_list`: nothing, "on_trial", "active" or "rolled_back"."""
    status = idea.holding_status or ""  # type: ignore[attr-defined]
    return status if not status or status in Holding.IN_USE else "rolled_back"


def ideas_found(run: Run) -> QuerySet[Idea]:
    return run.ideas.filter(method=Idea.Method.COLLISION).order_by("-relevance", "text")


def run_result(run: Run) -> dict[str, Any]:
    """What its job gives. It holds nothing of the problem's words."""
    ideas = list(ideas_found(run).values("id", "text", "experiment", "domains", "citations", "flaw"))
    return {
        "run": str(run.pk),
        "status": run.status,
        "note": run.note,
        "dropped": [{"id": str(idea["id"]), "reason": idea["flaw"]} for idea in ideas if idea["flaw"]],
        "ideas": [
            {**{name: value for name, value in idea.items() if name != "flaw"}, "id": str(idea["id"])}
            for idea in ideas
            if not idea["flaw"]
        ],
    }

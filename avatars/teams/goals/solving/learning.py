"""What a solved problem teaches: a plan that worked is kept, and a strategy that failed is mended."""

from uuid import UUID

from avatars.teams.goals.solving.search import ENOUGH, Plan, Search
from avatars.teams.goals.strategies.frames import PLACE, generalised, subject_in
from avatars.teams.goals.strategies.selectors import Fit
from avatars.teams.goals.strategies.services import MAX_PROBLEM, strategy_keep, strategy_mend
from avatars.teams.models import Goal
from avatars.teams.workspace.keys import question_key
from brainhub.brain.models import Insight
from brainhub.language.questions import subject_terms


def learn(search: Search) -> None:
    goal, best = search.step.goal, search.best
    followed = next((plan for plan in search.plans if plan.strategy), None)
    if followed:
        Goal.objects.filter(pk=goal.pk).update(strategy=Insight.objects.filter(pk=followed.strategy["id"]).first())
    # A problem's own parts are there to be read next time too, so they are no strategy.
    if not best or best.source not in {"causes", "model", "direct"} or search.share(best) < ENOUGH:
        return
    subject = followed.strategy["subject"] if followed else subject_in(goal.text)
    frame = generalised(" ".join(goal.text.split()), subject)
    worked = [generalised(each.question, subject) for each in search.heads(best) if each.answer]
    if not (worked := [step for step in worked if PLACE in step]) or len(frame) > MAX_PROBLEM:
        return
    if followed:
        _mend(search, followed, frame, worked)
    elif best.source != "direct" and subject_terms(frame.replace(PLACE, " ")):  # Otherwise it would fit anything.
        strategy_keep(goal=goal, frame=frame, steps=worked)


def _mend(search: Search, followed: Plan, frame: str, worked: list[str]) -> None:
    about = followed.strategy
    failed = Fit(UUID(about["id"]), UUID(about["version"]), about["name"], about["steps"], about["subject"])
    # A tool that was down or not approved says nothing against its step.
    sound = {question_key(each.question) for each in search.heads(followed) if each.answer or each.origin == "tool"}
    kept = [step for step in failed.steps if question_key(step.replace(PLACE, failed.subject)) in sound]
    strategy_mend(goal=search.step.goal, failed=failed, frame=frame, steps=list(dict.fromkeys([*kept, *worked])))

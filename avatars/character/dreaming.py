"""The dream's step: feedback proposes small changes of personality."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from avatars.character.hearing import hear
from avatars.character.models import Proposal
from avatars.character.selectors import character_of_mind
from brainhub.brain.minds import brain_get
from brainhub.brain.models import Experience, Feedback, Mind
from brainhub.tenants.journal import emit
from brainhub.tenants.scope import tenant_lock

STEP = 0.05
RECENT, PAUSE = timedelta(days=30), timedelta(days=7)
MOST_READ = 5000
LEAST_JUDGED, LEAST_PEOPLE, OFTEN = 5, 3, 0.4
LEAST_TRUSTED, SELDOM = 20, 0.05


@dataclass(frozen=True, slots=True)
class Judged:
    mind_id: UUID
    author_id: UUID
    by_expert: bool
    helpful: bool
    at: datetime
    status: str
    request: str


# Where such answers are often rejected, the setting is proposed to rise.
SIGNALS: dict[str, tuple[str, Callable[[Judged], bool]]] = {
    "answered": ("worry", lambda each: each.status == Experience.Status.ANSWERED),
    "unknown": ("agreeableness", lambda each: each.status == Experience.Status.UNKNOWN),
    "form": ("obedience", lambda each: bool(hear(each.request).form)),
    "abuse": ("hostility", lambda each: each.by_expert and hear(each.request).abusive),
}


def dream_character() -> dict[str, int]:
    recent = Feedback.objects.filter(created_at__gte=timezone.now() - RECENT).order_by("-created_at")
    columns = ("experience__mind", "author", "by_expert", "helpful", "created_at")
    everything = [
        Judged(*row) for row in recent.values_list(*columns, "experience__status", "experience__request")[:MOST_READ]
    ]
    by_mind = defaultdict(list)
    for each in everything:
        by_mind[each.mind_id].append(each)
    # One avatar's record says nothing about the character that all of them share.
    if len(by_mind) > 1:
        by_mind[brain_get().pk] = everything
    return {
        "character_proposals": sum(_propose(mind, by_mind[mind.pk]) for mind in Mind.objects.filter(pk__in=by_mind))
    }


@transaction.atomic
def _propose(mind: Mind, feedback: Sequence[Judged]) -> int:
    tenant_lock("character")
    character, count = character_of_mind(mind.pk), 0
    latest = {each.setting: each for each in Proposal.objects.filter(mind=mind).order_by("created_at")}
    for signal, (setting, concerns) in SIGNALS.items():
        last = latest.get(setting)
        if last and (not last.decided_at or timezone.now() - last.decided_at < PAUSE):
            continue
        # Evidence counts once, whether its proposal was accepted or declined.
        judged = [each for each in feedback if (not last or each.at > last.created_at) and concerns(each)]
        rejected, level = [each for each in judged if not each.helpful], getattr(character, setting)
        evidence = {"mind": mind, "setting": setting, "judged": len(judged), "rejected": len(rejected)}
        if mind.is_brain and len({each.mind_id for each in judged}) < 2:
            continue
        if len(judged) >= LEAST_JUDGED and len(rejected) >= OFTEN * len(judged) and _is_broad(rejected) and level < 1:
            Proposal.objects.create(step=STEP, signal=signal, **evidence)
        elif setting == "worry" and level > 0.5 and _is_trusted(judged, rejected):
            Proposal.objects.create(step=-STEP, signal="trusted", **evidence)
        else:
            continue
        emit("character.proposed", subject=mind, name=mind.name, setting=setting)
        count += 1
    return count


def _is_trusted(judged: Sequence[Judged], rejected: Sequence[Judged]) -> bool:
    return len(judged) >= LEAST_TRUSTED and len(rejected) <= SELDOM * len(judged) and _is_broad(judged)


def _is_broad(feedback: Sequence[Judged]) -> bool:
    """One user alone moves nothing."""
    return any(each.by_expert for each in feedback) or len({each.author_id for each in feedback}) >= LEAST_PEOPLE

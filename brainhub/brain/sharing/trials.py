"""Watching a lesson after it has been let in."""

from typing import Literal
from uuid import UUID

from django.db.models import Q

from brainhub.brain.minds import policy_get, revise
from brainhub.brain.models import Experience, Holding, Policy, Transfer
from brainhub.brain.records import Track, holding_tracks, verdicts
from brainhub.brain.sharing.gate import finding
from brainhub.brain.sharing.withdrawal import insight_close, transfer_emit, transfer_end
from brainhub.language.matching import SURE

# Where an expert corrected a loose match, the wrong lesson was chosen; that says little about the lesson itself.
ABOUT_THE_LESSON = Q(by_expert=False) | Q(correction="") | Q(experience__confidence__gte=SURE)


def decide_trial(track: Track, *, on_trial: bool, policy: Policy) -> Literal["keep", "confirm", "roll_back"]:
    if track.failures >= policy.rollback_failures and track.failures > track.successes:
        return "roll_back"
    if on_trial and track.verifications >= policy.trial_uses:
        return "confirm" if (track.success_rate or 0) > policy.trial_success else "roll_back"
    return "keep"


def _corroborated(holding_id: UUID | None) -> bool:
    """One end user, in however many wordings, cannot take a lesson from everyone else."""
    against = verdicts().filter(experience__uses__holding=holding_id, helpful=False)
    return against.filter(by_expert=True).exists() or against.values("author").distinct().count() > 1


def trials_judge(experience: Experience) -> None:
    """After feedback on an answer, inside `changing()`: looks at the record of each copy that had a part in it."""
    _judge_adopted(experience)
    transfers = list(Transfer.objects.filter(holding__uses__experience=experience, status__in=Transfer.IN_FORCE))
    if not transfers:
        return
    policy = policy_get()
    tracks = holding_tracks([each.holding_id for each in transfers if each.holding_id], only=ABOUT_THE_LESSON)
    for transfer in transfers:
        track = tracks[transfer.holding_id] if transfer.holding_id else Track()
        outcome = decide_trial(track, on_trial=transfer.status == Transfer.Status.ON_TRIAL, policy=policy)
        if outcome == "roll_back" and _corroborated(transfer.holding_id):
            transfer_end(transfer, Transfer.Ending.FAILING)
        elif outcome == "confirm":
            transfer.status = Transfer.Status.APPLIED
            transfer.findings.append(
                finding("replay", "trial_passed", True, count=track.successes, total=track.verifications)
            )
            transfer.save(update_fields=["status", "findings"])
            Holding.objects.filter(transfer=transfer, status=Holding.Status.ON_TRIAL).update(
                status=Holding.Status.ACTIVE
            )
            revise([transfer.receiver_id])
            transfer_emit(transfer, actor=None, verb="confirmed")


def _judge_adopted(experience: Experience) -> None:
    """An adopted idea is on trial in the mind that owns it, with no transfer behind it."""
    for holding in Holding.objects.filter(uses__experience=experience, status=Holding.Status.ON_TRIAL, transfer=None):
        track = holding_tracks([holding.pk], only=ABOUT_THE_LESSON)[holding.pk]
        outcome = decide_trial(track, on_trial=True, policy=policy_get())
        if outcome == "roll_back" and _corroborated(holding.pk):
            insight_close(holding.insight)
        elif outcome == "confirm":
            Holding.objects.filter(pk=holding.pk).update(status=Holding.Status.ACTIVE)
            revise([holding.mind_id])

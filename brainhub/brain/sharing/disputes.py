"""Two avatars have shared different replies to one request. Having been first should not decide which stands."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count

from brainhub.brain.minds import changing
from brainhub.brain.models import Insight, Transfer
from brainhub.brain.sharing.withdrawal import transfer_end
from brainhub.brain.texts import agrees


@dataclass(frozen=True, slots=True)
class Side:
    voices: int  # The avatars that were taught this reply, each by its own expert.
    opponents: int  # The avatars that its sender is in dispute with, over any lesson.
    disputed: float  # The share of its sender's uploads that are in dispute.


def overturns(challenger: Side, holder: Side) -> bool:
    """By more voices or, with as many, where the holder is the one who quarrels with everyone."""
    if challenger.voices != holder.voices:
        return challenger.voices > holder.voices
    # By a margin, or one stray dispute could turn another between two honest avatars.
    return holder.opponents >= challenger.opponents + 2 and holder.disputed >= challenger.disputed


@changing()
def disputes_settle() -> int:
    """Takes the losing lessons out of the central brain, and so out of their receivers. Counts them."""
    uploads = Transfer.objects.filter(flow=Transfer.Flow.UPLOAD)
    waiting = uploads.filter(status=Transfer.Status.REFUSED, ended_at=None, insight__origin__quarantined_at=None)
    challengers = defaultdict(list)
    for upload in waiting.exclude(rival=None).select_related("insight", "version"):
        challengers[upload.rival_id].append(upload)
    if not challengers:
        return 0
    record, overturned = _Record(), 0
    for held in uploads.filter(insight__in=challengers, status__in=Transfer.IN_FORCE, insight__merged_into=None):
        rivals, allies = challengers[held.insight_id], list(Insight.objects.filter(merged_into=held.insight_id))
        holder = record.side(held.insight, allies)
        for upload in rivals:
            seconds = (each.insight for each in rivals if agrees(each.version.text, upload.version.text))
            if overturns(record.side(upload.insight, seconds), holder):
                for loser in uploads.filter(insight__in=[held.insight, *allies], ended_at=None):
                    transfer_end(loser, Transfer.Ending.OUTVOTED, blame=False)
                overturned += 1
                break
    return overturned


class _Record:
    """Who has been in dispute with whom. Settled disputes count too, so that their order does not matter."""

    def __init__(self) -> None:
        uploads = Transfer.objects.filter(flow=Transfer.Flow.UPLOAD)
        self.uploads = dict(uploads.values_list("insight__origin").annotate(count=Count("insight", distinct=True)))
        self.opponents: defaultdict[UUID, set[UUID]] = defaultdict(set)
        self.disputed: defaultdict[UUID, set[UUID]] = defaultdict(set)
        pairs = uploads.exclude(rival=None).values_list("insight", "insight__origin", "rival", "rival__origin")
        for ours, us, theirs, them in pairs:
            for lesson, sender, opponent in ((ours, us, them), (theirs, them, us)):
                self.opponents[sender].add(opponent)
                self.disputed[sender].add(lesson)

    def side(self, insight: Insight, allies: Iterable[Insight]) -> Side:
        sender = insight.origin_id
        voices = {sender, *(ally.origin_id for ally in allies)}
        return Side(len(voices), len(self.opponents[sender]), len(self.disputed[sender]) / self.uploads[sender])

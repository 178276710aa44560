"""Track records, computed from what people said of answers."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import F, Q, QuerySet

from brainhub.brain.models import Experience, Feedback
from brainhub.tenants.models import EndUser

# What an expert teaches starts as if it had been right three times in four.
PRIOR_SUCCESSES, PRIOR_FAILURES = 3, 1


@dataclass(frozen=True, slots=True)
class Track:
    successes: int = 0
    failures: int = 0

    @property
    def verifications(self) -> int:
        return self.successes + self.failures

    @property
    def success_rate(self) -> float | None:
        return self.successes / self.verifications if self.verifications else None

    @property
    def proficiency(self) -> float:
        """The success rate to expect, which moves from the prior to the observed as verifications add up."""
        return (self.successes + PRIOR_SUCCESSES) / (self.verifications + PRIOR_SUCCESSES + PRIOR_FAILURES)


def verdicts() -> QuerySet[Feedback]:
    """The feedback that counts. Anyone can be a visitor any number of times, so theirs does not."""
    return Feedback.objects.exclude(author__kind=EndUser.Kind.VISITOR)


def holding_tracks(holding_ids: Iterable[UUID], *, only: Q | None = None) -> defaultdict[UUID, Track]:
    """How each holding's present text has done in its own mind."""
    return _use_tracks("experience__uses__holding", holding_ids, only or Q())


def insight_tracks(insight_ids: Iterable[UUID]) -> defaultdict[UUID, Track]:
    """How each insight's present text has done in all the minds that hold it."""
    return _use_tracks("experience__uses__holding__insight", insight_ids, Q(experience__uses__holding__closed_at=None))


def mind_tracks(mind_ids: Iterable[UUID]) -> defaultdict[UUID, Track]:
    """How each avatar's answers have done."""
    given = verdicts().filter(experience__mind__in=list(mind_ids), experience__status=Experience.Status.ANSWERED)
    return tally(given, by="experience__mind")


def _use_tracks(by: str, ids: Iterable[UUID], only: Q) -> defaultdict[UUID, Track]:
    same_text = Q(experience__uses__version__text_key=F("experience__uses__holding__version__text_key"))
    # One call to filter, so that all conditions speak of the same use.
    return tally(verdicts().filter(Q(**{f"{by}__in": list(ids)}), same_text, only), by=by)


def tally(feedback: QuerySet[Feedback], *, by: str) -> defaultdict[UUID, Track]:
    """One person's thumbs on the same request count once: the last."""
    rows = feedback.order_by("created_at").values_list(by, "author_id", "experience__request_key", "helpful")
    counts: defaultdict[UUID, list[int]] = defaultdict(lambda: [0, 0])
    for (subject, _, _), helpful in {row[:3]: row[3] for row in rows}.items():
        counts[subject][not helpful] += 1
    return defaultdict(Track, {subject: Track(*pair) for subject, pair in counts.items()})

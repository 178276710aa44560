"""What an avatar could not answer, or answered badly, grouped by subject."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from uuid import UUID

import numpy as np
from django.core.cache import cache
from django.db.models import Exists, OuterRef, Q

from brainhub.brain.models import Experience, Feedback, Mind
from brainhub.brain.repertoire import Repertoire, repertoire_of
from brainhub.brain.texts import text_key
from brainhub.language.encoders import default_encoder
from brainhub.language.grouping import groups
from brainhub.tenants.actors import Ability, Actor

REVIEWERS = (Ability.READ, Ability.TEACH)  # These are end users' words.
MAX_ANSWERS = 2000  # The latest that went wrong.
MAX_REQUESTS = 300  # Different ones among them, each of which is encoded.
MAX_EXAMPLES = 20  # Taken from one group to the form.
SAME_SUBJECT = 0.75  # Different questions within one domain come as close as 0.7.
KEPT_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class Asked:
    id: UUID  # Of the latest answer to it.
    text: str


@dataclass(frozen=True, slots=True)
class Gap:
    requests: list[Asked]  # The most typical first.
    asked: int
    rejected: int
    last_asked_at: datetime

    @property
    def answer_ids(self) -> list[UUID]:
        return [request.id for request in self.requests[:MAX_EXAMPLES]]


def gap_list(*, actor: Actor, mind: Mind) -> list[Gap]:
    """Most asked first."""
    actor.require(*REVIEWERS)
    failures = _failures(mind)
    gaps = []
    for keys in _grouped(mind, {key: each[0] for key, each in failures.items()}):
        answers = [experience for key in keys for experience in failures[key]]
        gaps.append(
            Gap(
                requests=[Asked(failures[key][0].pk, failures[key][0].request) for key in keys],
                asked=len(answers),
                rejected=sum(each.status != Experience.Status.UNKNOWN for each in answers),
                last_asked_at=max(each.created_at for each in answers),
            )
        )
    return sorted(gaps, key=lambda gap: (gap.asked, gap.last_asked_at), reverse=True)


def experiences_named(*, mind: Mind, ids: Iterable[UUID]) -> list[Experience]:
    """This avatar's answers with these ids, in their order."""
    ids = list(ids)
    found = mind.experiences.in_bulk(ids)
    return [found[each] for each in ids if each in found]


def _failures(mind: Mind) -> dict[str, list[Experience]]:
    """By request, the latest first."""
    thumb_down = Exists(Feedback.objects.filter(experience=OuterRef("pk"), helpful=False))
    failed = Q(status=Experience.Status.UNKNOWN) | (~Q(status=Experience.Status.REFUSED) & thumb_down)
    failures = defaultdict(list)
    for experience in mind.experiences.filter(failed).order_by("-created_at")[:MAX_ANSWERS]:
        failures[experience.request_key].append(experience)
    # Asked again since, and given another answer that nobody faulted: a document may have closed the gap.
    answered = mind.experiences.filter(~thumb_down, status=Experience.Status.ANSWERED, request_key__in=list(failures))
    latest = answered.order_by("request_key", "-created_at").distinct("request_key")
    for key, moment, reply in latest.values_list("request_key", "created_at", "reply"):
        if moment > failures[key][0].created_at and reply != failures[key][0].reply:
            del failures[key]
    return dict(islice(failures.items(), MAX_REQUESTS))


def _grouped(mind: Mind, failures: Mapping[str, Experience]) -> list[list[str]]:
    """The keys of the requests that are still open. The cache holds no words."""
    repertoire = repertoire_of(mind.pk)
    state = (repertoire.revision, repertoire.valid_until, [each.pk for each in failures.values()])
    stamp, grouped = cache.get(f"gaps:{mind.pk}", (None, []))
    if stamp != text_key(repr(state)):
        vectors = _vectors(failures)
        keys = [key for key, each in failures.items() if not _is_taught(repertoire, each, vectors[key])]
        found = groups(np.array([vectors[key] for key in keys]), closeness=SAME_SUBJECT, least=1)
        grouped = [[keys[index] for index in group] for group in found]
        cache.set(f"gaps:{mind.pk}", (text_key(repr(state)), grouped), KEPT_SECONDS)
    return grouped


def _vectors(failures: Mapping[str, Experience]) -> dict[str, np.ndarray]:
    encoder = default_encoder()
    names = {key: f"gap-vector:{encoder.name}:{experience.pk}" for key, experience in failures.items()}
    known = cache.get_many(names.values())
    if new := [key for key in failures if names[key] not in known]:
        encoded = encoder.encode([failures[key].request for key in new])
        fresh = {names[key]: vector for key, vector in zip(new, encoded, strict=True)}
        cache.set_many(fresh, KEPT_SECONDS)
        known |= fresh
    return {key: known[name] for key, name in names.items()}


def _is_taught(repertoire: Repertoire, experience: Experience, vector: np.ndarray) -> bool:
    """Whether a boundary or a skill takes the request by now, other than with the reply that was rejected."""
    for shelf in (repertoire.boundaries, repertoire.replies):
        if (match := shelf.match(experience.request, lambda: vector)) and match.fits:
            return shelf is repertoire.boundaries or not f"\n{experience.reply}".endswith(f"\n{match.lesson.text}")
    return False

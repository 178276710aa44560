"""Why a belief is held: its sides, and who speaks for each."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import OuterRef, Prefetch, QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from knowledge.beliefs import sieve
from knowledge.beliefs.models import Authority, AuthorityChange, Belief, Claim, Ledger, Review, Turn
from knowledge.beliefs.selectors.beliefs import Verdict, verdict_of
from knowledge.beliefs.selectors.sources import named_sources
from knowledge.beliefs.services.authority import Family
from knowledge.beliefs.services.poll import poll_of
from knowledge.library.models import Document

TURNS_SHOWN = 200


@dataclass(frozen=True, slots=True)
class Voice:
    """A claim as it stood at the moment asked about."""

    claim: Claim
    status: Claim.Status
    authority: float | None
    weight: float | None  # Only known for the present.


@dataclass(frozen=True, slots=True)
class Side:
    value: str
    probability: float | None
    held: bool
    voices: list[Voice]  # The strongest first.

    @property
    def sources(self) -> int:
        return len({voice.claim.source_id for voice in self.voices})


@dataclass(frozen=True, slots=True)
class Reasons:
    belief: Belief
    verdict: Verdict
    why: str
    sides: list[Side]
    ended: list[Voice]  # Replaced or withdrawn.
    history: list[Turn]  # Newest first.
    review: Review | None  # The open one.

    @property
    def voices(self) -> list[Voice]:
        return [*(voice for side in self.sides for voice in side.voices), *self.ended]


def reasons_for(belief: Belief, at: datetime | None = None) -> Reasons:
    """For a belief that was selected `at` the same moment."""
    verdict, claims = verdict_of(belief), claims_of([belief.pk], at)
    if at:
        statuses, ranking = _statuses_at(belief, at), []
        voices = [_voice(each, statuses.get(each.pk) or _status_at(each, at)) for each in claims]
        if verdict.value:
            key = next((each.value_key for each in claims if each.value == verdict.value), verdict.value)
            ranking = [[key, verdict.value, verdict.confidence, bool(verdict.values)]]
    else:
        weights, ranking = _weights(belief), belief.ranking
        voices = [_voice(each, each.status, weights.get(each.pk, 0)) for each in claims]
    sides = sides_of(ranking, [voice for voice in voices if voice.status in Claim.STANDING])
    ended = [voice for voice in reversed(voices) if voice.status not in Claim.STANDING]
    history = list(belief.turns.order_by("-pk")[:TURNS_SHOWN])
    review = None if at else belief.reviews.filter(decision="").first()
    return Reasons(belief, verdict, _why(belief, verdict, sides), sides, ended, history, review)


def claims_of(belief_ids: Collection[UUID], at: datetime | None = None) -> QuerySet[Claim]:
    """Each with the `authority` that its source has, or had, in its belief's domain."""
    own = {"source": OuterRef("source"), "domain": OuterRef("belief__domain")}
    claims, values = Claim.objects.filter(belief__in=belief_ids), Authority.objects.filter(**own).values("value")
    if at:
        changes = AuthorityChange.objects.filter(**{f"authority__{name}": each for name, each in own.items()})
        values = changes.filter(created_at__lte=at).order_by("-pk").values("value")  # type: ignore[assignment]
        claims = claims.filter(created_at__lte=at)
    related = Prefetch("source", named_sources()), Prefetch("document", Document.objects.only("title"))
    return claims.annotate(authority=Subquery(values[:1])).prefetch_related(*related).order_by("pk")


def voices_of(claims: Iterable[Claim]) -> list[Voice]:
    return [_voice(claim, claim.status) for claim in claims]


def sides_of(ranking: Sequence[Sequence], voices: Iterable[Voice]) -> list[Side]:
    """The ranked values first, and then those that wait for review or are too unlikely to be ranked."""
    by_key = defaultdict(list)
    for voice in sorted(voices, key=lambda voice: (-(voice.weight or 0), -(voice.authority or 0))):
        by_key[voice.claim.value_key].append(voice)
    ranked = [Side(value, probability, held, by_key.pop(key, [])) for key, value, probability, held in ranking]
    return ranked + [Side(others[0].claim.value, None, False, others) for others in by_key.values()]


def _voice(claim: Claim, status: str, weight: float | None = None) -> Voice:
    return Voice(claim, Claim.Status(status), getattr(claim, "authority", None), weight)


def _weights(belief: Belief) -> dict[int, float]:
    poll, ledger = poll_of(belief.domain, [belief.pk]), Ledger.objects.filter(domain=belief.domain).first()
    if not poll.claims or not ledger:
        return {}
    family = Family(belief.domain, poll.ballots.sources)
    profiles = [family.profile(source, belief.domain.path) for source in poll.ballots.sources]
    weights = sieve.judge(poll.ballots, profiles, ledger.memo).weight
    return {claim: round(weight, 4) for claim, weight in zip(poll.claims, weights.tolist(), strict=True)}


def _status_at(claim: Claim, at: datetime) -> str:
    return Claim.Status.ACTIVE if claim.ended_at and claim.ended_at > at else claim.status


def _statuses_at(belief: Belief, at: datetime) -> dict[int, str]:
    """A later decision remembers which claims were waiting for it."""
    later = belief.reviews.filter(decided_at__gt=at).order_by("-decided_at")
    return {claim["id"]: claim["status"] for review in later for claim in review.before.get("claims", ())}


def _why(belief: Belief, verdict: Verdict, sides: Sequence[Side]) -> str:
    if verdict.verified:
        return _("It was verified.") if verdict.values else _("None of the values claimed turned out true.")
    if verdict.status == Belief.Status.WITHDRAWN or not sides:
        return _("No claim stands for it.")
    if belief.judgement:
        return _("This is a matter of judgement, so dissent costs no source anything.")
    if verdict.status == Belief.Status.CONTESTED:
        return _("More than one value has strong support.")
    if all(voice.status in Claim.IN_REVIEW for side in sides for voice in side.voices):
        return _("Its claims wait for review, and do not count until then.")
    if verdict.status == Belief.Status.DOUBTED:
        return _("Its support is too weak to hold it. More sources, or better records, would change that.")
    count, others = sides[0].sources, sum(side.sources for side in sides if not side.held)
    support = ngettext("%(count)d source says so.", "%(count)d sources say so.", count) % {"count": count}
    if not others:
        return f"{support} " + _("None disagrees.")
    dissent = ngettext("%(count)d disagrees, and counts for less.", "%(count)d disagree, and count for less.", others)
    return f"{support} {dissent % {'count': others}}"

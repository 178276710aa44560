"""Beliefs and sources as one avatar sees them. A tenant without beliefs pays one query for it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

import numpy as np
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Substr

from brainhub.brain.models import Domain
from brainhub.brain.texts import vector_of
from brainhub.tenants.prepared import prepared
from knowledge.beliefs.answering.fit import wording_that_asks
from knowledge.beliefs.answering.stances import Excerpt, Footing, Stance, Voice, sides_of, weigh
from knowledge.beliefs.lookup import beliefs_about, domains_with_beliefs
from knowledge.beliefs.models import Belief, Claim, Ledger
from knowledge.beliefs.services.authority import Family
from knowledge.beliefs.sieve import Profile
from knowledge.library.models import Passage, Source

SAME_MEANING = 0.5  # The least cosine between two questions whose words fit.
MOST_VOICES = 500


@dataclass
class Outlook:
    """Make one for each answer: it remembers what it has read."""

    domain: Domain
    collections: Callable[[], Sequence[UUID]]  # The ids of those that it reads.
    experts: Callable[[], Collection[str]] = tuple  # The normalised names of those whom it follows in judgement.
    public: bool = False  # For someone who is no member, and must not hear of documents that are for members.
    _stances: dict[UUID, Stance] = field(default_factory=dict)

    @cached_property
    def collection_ids(self) -> Sequence[UUID]:
        return self.collections()

    @cached_property
    def has_beliefs(self) -> bool:
        return bool(_any_ledger())

    @cached_property
    def domain_ids(self) -> list[UUID]:
        return domains_with_beliefs(self.domain.path) if self.has_beliefs else []

    def beliefs_near(self, text: str) -> list[Belief]:
        """Those of the avatar's own domain first."""
        if not self.domain_ids:
            return []
        near = beliefs_about(text, domain_ids=self.domain_ids, collection_ids=self.collection_ids)
        depth = self.domain.path.count("/")
        return sorted(near, key=lambda belief: abs(belief.domain.path.count("/") - depth))

    def stance_on(self, message: str, vector: Callable[[], np.ndarray]) -> Stance | None:
        """On the question that the message asks. One that can be stated comes before a doubted one."""
        doubted = None
        for belief in self.beliefs_near(message):
            wording = wording_that_asks(message, belief.question, [value for _, value, _, _ in belief.ranking])
            if wording is None or not (stance := self.stance(belief)).sides:
                continue
            # Again without the values that only end users gave, which must not change what is answered.
            if not wording_that_asks(wording, belief.question, [side.value for side in stance.sides]):
                continue
            asked = vector() if wording == message else vector_of(wording)
            if asked @ vector_of(belief.question.replace("/", " ").replace("_", " ")) < SAME_MEANING:
                continue
            if stance.footing != Footing.DOUBTED:
                return stance
            doubted = doubted or stance
        return doubted

    def stance(self, belief: Belief) -> Stance:
        if belief.pk not in self._stances:
            verified = belief.truth is not None and not belief.judgement
            footing, sides = weigh(
                sides_of(belief.ranking, self._voices(belief), verified=verified),
                contested=belief.status == Belief.Status.CONTESTED,
                several=belief.several,
                judgement=belief.judgement,
                experts=self.experts() if belief.judgement else (),
            )
            self._stances[belief.pk] = Stance(
                belief.pk,
                belief.question,
                footing,
                sides,
                verified,
                belief.firm,
                belief.judgement,
                belief.several and not verified,
            )
        return self._stances[belief.pk]

    def profiles(self, source_ids: Collection[UUID], domain: Domain | None = None) -> dict[UUID, Profile]:
        domain = domain or self.domain
        family = Family(domain, source_ids)
        return {UUID(source): family.profile(source, domain.path) for source in family.kinds}

    def _voices(self, belief: Belief) -> list[Voice]:
        counted = belief.claims.filter(status=Claim.Status.ACTIVE).exclude(right=False)
        # A document that this avatar does not read still weighs in the sieve, but is never its to tell of.
        counted = counted.filter(Q(document=None) | Q(document__collection__in=self.collection_ids))
        counted = counted.exclude(document__members_only=True) if self.public else counted
        around = Passage.objects.filter(document=OuterRef("document"), end__gt=OuterRef("start")).order_by("start")
        beside = Claim.objects.filter(document=OuterRef("document"), start=OuterRef("start")).exclude(belief=belief)
        fallen = Q(right=False) | Q(status__in=(Claim.Status.REPLACED, Claim.Status.CHALLENGE))
        claims = list(
            counted.exclude(source__kind=Source.Kind.USER)
            .select_related("source", "document")
            .defer("document__text", "document__blocks")
            .annotate(page=Subquery(around.values("page")[:1]), sound=~Exists(beside.filter(fallen)))
            .annotate(words=Substr("document__text", F("start") + 1, F("end") - F("start")))
            .order_by("pk")[:MOST_VOICES]
        )
        profiles = self.profiles({claim.source_id for claim in claims}, belief.domain)
        return [
            self._voice(claim, claim.words, claim.page, claim.sound, profile)
            for claim in claims
            if (profile := profiles.get(claim.source_id)) and (profile.consulted or claim.right or belief.judgement)
        ]

    def _voice(self, claim: Claim, words: str, page: int | None, sound: bool, profile: Profile) -> Voice:
        source, document, excerpt = claim.source, claim.document, None
        if document and document.collection_id in self.collection_ids and claim.start is not None and claim.end:
            excerpt = Excerpt(document.pk, document.title, words, claim.start, claim.end, page, sound)
        if source.kind == Source.Kind.DOCUMENT:
            name = excerpt.title if excerpt else ""
        else:
            name = "" if source.end_user_id else source.name
        is_expert = source.kind == Source.Kind.EXPERT
        return Voice(claim.value_key, claim.value, name, profile.authority, is_expert, excerpt)


@prepared
def _any_ledger() -> QuerySet:
    return Ledger.objects.values_list("pk")[:1]

"""Who is best placed for a request. All members are searched at once, so their number hardly counts."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest
from uuid import UUID

import numpy as np
from django.contrib.postgres.aggregates import StringAgg
from django.db.models import CharField
from django.db.models.functions import MD5, Cast, Concat

from avatars.chat.answering.inquiry import Inquiry
from avatars.expertise.models import Expertise
from avatars.profiles.models import Avatar, Borrowing
from brainhub.brain.repertoire import repertoire_of
from brainhub.brain.texts import text_key, vector_of
from brainhub.language.matching import Matcher, Sample
from brainhub.language.questions import subject_terms
from knowledge.library.models import Document
from knowledge.library.search import search

TEAMS_KEPT = 50
PASSAGES = 10
NEAR_MISSION = 0.3
RIVAL = 0.5  # The least part of the best skill's confidence for another to be worth asking.


@dataclass(frozen=True)
class Roster:
    version: str
    names: dict[UUID, str]  # In the order of their seats.
    readers: dict[UUID, list[UUID]]  # By collection, its owner first.
    missions: np.ndarray
    vocabularies: dict[UUID, frozenset[str]]  # Of those who consult.

    def best_placed(self, inquiry: Inquiry) -> tuple[list[UUID], list[UUID]]:
        """The best by each kind of knowledge, and then the others who have anything to go on."""
        rankings = [self._by_skills(inquiry), self._by_documents(inquiry), self.by_findings(inquiry)]
        leaders = list(dict.fromkeys(ranking[0] for ranking in rankings if ranking))
        rest = dict.fromkeys([*chain.from_iterable(zip_longest(*rankings)), *self._by_mission(inquiry)])
        return leaders, [each for each in rest if each and each not in leaders]

    def _by_skills(self, inquiry: Inquiry) -> list[UUID]:
        matcher, taught = self._skills
        fits = matcher.match(inquiry.question, inquiry.vector)
        support = defaultdict[UUID, float](float)
        for fit in fits:
            support[UUID(fit.label.partition(" ")[0])] += fit.confidence
        ranked = sorted(support, key=lambda member: -support[member])
        return [
            *taught.get(text_key(inquiry.question), ()),
            *(m for m in ranked if support[m] >= RIVAL * support[ranked[0]]),
        ]

    def _by_documents(self, inquiry: Inquiry) -> list[UUID]:
        asked = {"query": inquiry.question, "vector": inquiry.vector, "public": inquiry.public}
        hits = search(collection_ids=list(self.readers), k=PASSAGES, **asked) if self.readers else []  # type: ignore[arg-type]
        if not hits:
            return []
        homes = dict(Document.objects.filter(pk__in={hit.document_id for hit in hits}).values_list("pk", "collection"))
        return list(
            dict.fromkeys(m for hit in hits if hit.document_id in homes for m in self.readers[homes[hit.document_id]])
        )

    def by_findings(self, inquiry: Inquiry) -> list[UUID]:
        said = set(subject_terms(inquiry.question))
        shared = {member: len(said & words) for member, words in self.vocabularies.items()}
        return sorted(filter(shared.__getitem__, shared), key=lambda member: -shared[member])

    def _by_mission(self, inquiry: Inquiry) -> list[UUID]:
        """Beliefs are kept by domain, and are found this way."""
        nearness, members = self.missions @ inquiry.vector, list(self.names)
        return [members[row] for row in np.argsort(-nearness, kind="stable")[:3] if nearness[row] >= NEAR_MISSION]

    @cached_property
    def _skills(self) -> tuple[Matcher, dict[str, list[UUID]]]:
        """A lesson that was shared within the team counts for the member who learned it."""
        samples, taught = [], defaultdict(list)
        for member in self.names:
            for lesson in repertoire_of(member).replies.lessons:
                if lesson.own or lesson.origin_id not in self.names:
                    samples += [
                        Sample(f"{member} {lesson.label}", p.text, p.vector, p.positive) for p in lesson.phrases
                    ]
                    for phrase in lesson.requests:
                        taught[phrase.key].append(member)
        return Matcher(samples), dict(taught)


_kept: OrderedDict[UUID, Roster] = OrderedDict()
_keeping = threading.Lock()


def roster_of(team_id: UUID) -> Roster:
    """Never stale: the members' revisions are read on every call."""
    members = Avatar.objects.filter(seats__team=team_id)
    state = Concat(
        Cast("mind__revision", CharField()), "name", "mind__mission", "mind__domain__path", output_field=CharField()
    )
    version = members.aggregate(version=MD5(StringAgg(state, "", order_by="seats__pk")))["version"] or ""
    with _keeping:
        kept = _kept.pop(team_id, None)
    if not kept or kept.version != version:
        kept = _load(version, list(members.select_related("mind__domain").order_by("seats__pk")))
    with _keeping:
        _kept[team_id] = kept
        while len(_kept) > TEAMS_KEPT:
            _kept.popitem(last=False)
    return kept


def _load(version: str, members: Sequence[Avatar]) -> Roster:
    readers = defaultdict(list, {each.collection_id: [each.pk] for each in members})
    for collection_id, avatar_id in Borrowing.objects.filter(avatar__in=members).values_list("collection", "avatar"):
        readers[collection_id].append(avatar_id)
    stocked = set(Document.objects.filter(collection__in=readers).values_list("collection", flat=True).distinct())
    vocabularies = {
        each.pk: frozenset(subject_terms(f"{each.rules} {each.terms}".replace("_", " ")))
        for each in Expertise.objects.filter(avatar__in=members)
    }
    missions = [vector_of(f"{each.name}. {each.mind.path}. {each.mind.mission}") for each in members]
    return Roster(
        version,
        names={each.pk: each.name for each in members},
        readers={collection: avatars for collection, avatars in readers.items() if collection in stocked},
        missions=np.array(missions, dtype=np.float32).reshape(len(members), len(vector_of(""))),
        vocabularies=vocabularies,
    )

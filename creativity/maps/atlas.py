"""The tenant's maps, as one viewer may see them. None is ever served out of date."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

import numpy as np
from django.db.models import Count
from django.utils import timezone

from avatars.profiles.models import Avatar
from brainhub.brain.models import Domain, Experience, Scope
from brainhub.brain.scopes import reaches
from brainhub.language.encoders import default_encoder
from creativity.alignment import signature, texts_of
from creativity.maps.correcting import corrected_map
from creativity.maps.material import Audience, relation_from, relations_of
from creativity.models import Correction, DomainMap
from creativity.shapes import Encode, Map
from knowledge.library.search.entries import STORED_FLOAT

SIGNATURE_CONCEPTS = 8
RECENT = timedelta(days=30)
BUSY_ANSWERS = 100  # So many recent answers make a domain fully active.


class Outline(NamedTuple):
    domain_id: UUID
    path: str
    size: int
    signature: np.ndarray


@dataclass(frozen=True, slots=True)
class Charted:
    domain_id: UUID
    path: str
    map: Map
    vectors: dict[str, np.ndarray]

    @property
    def version(self) -> str:
        return digest(self.map, default_encoder().name)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def encoder_of(*charted: Charted) -> Encode:
    """Serves these maps' stored vectors, and encodes any other text once."""
    known = {text: vector for each in charted for text, vector in each.vectors.items()}

    def encode(texts: Sequence[str]) -> np.ndarray:
        new = [text for text in dict.fromkeys(texts) if text not in known]
        if new:
            known.update(zip(new, default_encoder().encode(new).astype(STORED_FLOAT), strict=True))
        return np.array([known[text] for text in texts], dtype=np.float32).reshape(-1, default_encoder().dimensions)

    return encode


def activities() -> defaultdict[UUID, float]:
    """From 0 to 1 for each domain, by its recent answers."""
    recent = Experience.objects.filter(created_at__gte=timezone.now() - RECENT).values_list("mind__domain")
    shares = {pk: min(math.log1p(n) / math.log1p(BUSY_ANSWERS), 1) for pk, n in recent.annotate(n=Count("pk"))}
    return defaultdict(float, shares)


class Atlas:
    """With no avatar, it is a member's view of all that any avatar knows. `public` is for someone who is no member."""

    def __init__(self, avatar: Avatar | None = None, *, public: bool = False) -> None:
        self.avatar, self.public = avatar, public

    @cached_property
    def inputs(self) -> dict[UUID, str]:
        """For each domain with an avatar, what stands for its knowledge. A mind's revision changes with any of it."""
        parts = defaultdict[UUID, list](lambda: [default_encoder().name])
        for domain_id, *state in Avatar.objects.order_by("pk").values_list(
            "mind__domain", "mind__revision", "visibility"
        ):
            parts[domain_id].append(state)
        for domain_id, pk in Correction.objects.order_by("pk").values_list("domain", "pk"):
            parts[domain_id].append(pk)
        return {domain_id: digest(each) for domain_id, each in parts.items()}

    def refresh(self) -> None:
        built = dict(DomainMap.objects.values_list("domain", "inputs"))
        if unused := built.keys() - self.inputs.keys():
            DomainMap.objects.filter(domain__in=unused).delete()
        for domain_id, inputs in self.inputs.items():
            if built.get(domain_id) != inputs:
                self._build(domain_id)

    def outlines(self) -> list[Outline]:
        self.refresh()
        rows = DomainMap.objects.order_by("domain__path").values_list("domain", "domain__path", "size", "signature")
        return [Outline(*row[:3], np.frombuffer(row[3], STORED_FLOAT).astype(np.float32)) for row in rows]

    def load(self, domain_id: UUID, *, encoded: bool = False) -> Charted:
        """If `encoded`, with the vectors that an alignment needs, which are then kept."""
        row = DomainMap.objects.select_related("domain").filter(domain=domain_id).first()
        if not row or row.inputs != self.inputs.get(domain_id):
            row = self._build(domain_id)
        charted = Charted(domain_id, row.domain.path, self._view(row), _vectors(row))
        if encoded and (new := [text for text in texts_of(charted.map) if text not in charted.vectors]):
            charted.vectors.update(zip(new, encoder_of()(new), strict=True))
            DomainMap.objects.filter(pk=row.pk, inputs=row.inputs).update(**_stored(charted.vectors))
        return charted

    def _view(self, row: DomainMap) -> Map:
        path = row.domain.path
        seen = [relation_from(each) for each in row.content if self._sees(Audience(**each["audience"]), path)]
        corrections = Correction.objects.filter(domain=row.domain_id).order_by("created_at")
        if self.public:
            corrections = corrections.exclude(action=Correction.Action.ADD)
        return corrected_map(path.rpartition("/")[2].replace("-", " "), seen, list(corrections))

    def _sees(self, audience: Audience, path: str) -> bool:
        if not self.avatar:
            return True
        is_own = audience.avatar == str(self.avatar.pk)
        if self.public and (audience.members_only or not (is_own or audience.published)):
            return False
        return is_own or audience.scope == Scope.TENANT or reaches(audience.scope, path, self.avatar.mind.path)

    def _build(self, domain_id: UUID) -> DomainMap:
        """`inputs` was read first, so a change that comes meanwhile leaves the result marked as out of date."""
        encoder, domain = default_encoder(), Domain.objects.get(pk=domain_id)
        row = DomainMap.objects.filter(domain=domain).first() or DomainMap(domain=domain)
        kept = _vectors(row)
        row.content = relations_of(domain_id)
        whole = Atlas()._view(row)
        gist = replace(whole, concepts=whole.concepts[:SIGNATURE_CONCEPTS])
        encode = encoder_of(Charted(domain_id, domain.path, whole, kept))
        vectors = {text: kept[text] for text in texts_of(whole) if text in kept}
        vectors.update(zip(texts_of(gist), encode(texts_of(gist)), strict=True))
        fields = {
            "inputs": self.inputs.get(domain_id, ""),
            "content": row.content,
            "size": len(whole.relations),
            "signature": signature(gist, encode).astype(STORED_FLOAT).tobytes(),
            "encoder": encoder.name,
            "built_at": timezone.now(),
            **_stored(vectors),
        }
        return DomainMap.objects.update_or_create(domain=domain, defaults=fields)[0]


def _vectors(row: DomainMap) -> dict[str, np.ndarray]:
    if row.encoder != default_encoder().name or not row.texts:
        return {}
    return dict(zip(row.texts, np.frombuffer(row.vectors, STORED_FLOAT).reshape(len(row.texts), -1), strict=True))


def _stored(vectors: dict[str, np.ndarray]) -> dict[str, object]:
    return {"texts": list(vectors), "vectors": np.array(list(vectors.values()), dtype=STORED_FLOAT).tobytes()}

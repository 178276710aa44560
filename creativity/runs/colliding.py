"""Picks the domains to try, and aligns each with the avatar's own."""

from dataclasses import asdict
from itertools import islice
from typing import cast
from uuid import UUID

import numpy as np
from django.db import transaction

from brainhub.brain.texts import vector_of
from brainhub.tenants.journal import emit
from brainhub.tenants.locks import claim
from creativity.alignment import align, promise
from creativity.maps.atlas import Atlas, Charted, Outline, digest, encoder_of
from creativity.models import Attempt, Collision, Run
from creativity.shapes import band

DOMAINS_TRIED = 5


def most_promising(run: Run, atlas: Atlas) -> list[Outline]:
    """The dream leaves out those that were tried on this problem before."""
    outlines = {each.domain_id: each for each in atlas.outlines()}
    own = outlines.pop(cast(UUID, run.avatar.mind.domain_id))
    earlier = Attempt.objects.filter(run__avatar=run.avatar, run__problem_key=run.problem_key).exclude(run=run)
    tried = set(earlier.values_list("source", flat=True)) if run.origin == Run.Origin.DREAM else set()
    if not (others := [each for each in outlines.values() if each.size and each.domain_id not in tried]):
        return []
    signatures = np.array([each.signature for each in others])
    scores = promise(vector_of(run.problem), own.signature, signatures, band(run.entropy))
    ranked = [others[index] for index in np.argsort(-scores, kind="stable")]
    # A map may hold nothing that this viewer is allowed to see.
    seen = (each for each in ranked[: 4 * DOMAINS_TRIED] if atlas.load(each.domain_id).map.relations)
    return list(islice(seen, DOMAINS_TRIED))


def attempt_settle(attempt_id: UUID, *, atlas: Atlas | None = None, wait: bool = False) -> None:
    """Leaves it to whoever is at it already, unless told to `wait` for them."""
    with claim(attempt_id, wait=wait) as claimed:
        waiting = Attempt.objects.filter(pk=attempt_id, status=Attempt.Status.WAITING)
        if not claimed or not (attempt := waiting.select_related("run__avatar__mind__domain").first()):
            return
        run = attempt.run
        atlas = atlas or Atlas(run.avatar, public=run.public)
        target, source = (
            atlas.load(pk, encoded=True) for pk in (cast(UUID, run.avatar.mind.domain_id), attempt.source_id)
        )
        collision, (low, high) = _collision(target, source), band(run.entropy)
        beyond = Attempt.Status.TOO_FAR if collision.score < low else Attempt.Status.TOO_NEAR
        with transaction.atomic():
            status = Attempt.Status.COLLIDED if low <= collision.score <= high else beyond
            if waiting.update(status=status, collision=collision):
                emit("ideation.advanced", subject=run)


def _collision(target: Charted, source: Charted) -> Collision:
    key = digest(target.domain_id, target.version, source.domain_id, source.version)
    if known := Collision.objects.filter(key=key).first():
        return known
    alignment = align(target.map, source.map, encoder_of(target, source))
    fields = {**asdict(alignment), "score": alignment.collision, "target_id": target.domain_id}
    return Collision.objects.get_or_create(key=key, defaults={**fields, "source_id": source.domain_id})[0]

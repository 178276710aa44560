"""Who reads a collection, and what they read with it."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from knowledge.library.models import Collection


@dataclass(frozen=True, slots=True)
class Reader:
    home: Collection  # Its own collection, where beliefs that arise between collections are kept.
    mind_id: UUID
    collection_ids: frozenset[UUID]


def readers_of(collection_id: UUID) -> list[Reader]:
    """Avatars lie above this package, so they are reached only through the collection's own relations."""
    reading = Collection.objects.filter(Q(pk=collection_id) | Q(avatar__borrowed=collection_id)).values("pk")
    homes, read = (
        Collection.objects.filter(pk__in=reading, avatar__isnull=False),
        defaultdict[tuple[UUID, UUID], set[UUID]](set),
    )
    for home_id, mind_id, borrowed_id in homes.values_list("pk", "avatar__mind", "avatar__borrowed"):
        read[home_id, mind_id] |= {home_id, borrowed_id or home_id}
    by_id = homes.select_related("domain").in_bulk()
    return [Reader(by_id[home], mind, frozenset(ids)) for (home, mind), ids in read.items() if home in by_id]

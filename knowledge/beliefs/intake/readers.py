"""Who reads a collection, and what they read with it."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import F

from knowledge.library.models import Collection


@dataclass(frozen=True, slots=True)
class Reader:
    home: Collection  # Its own collection, where beliefs that arise between collections are kept.
    mind_id: UUID
    collection_ids: frozenset[UUID]


def readers_of(collection_id: UUID) -> list[Reader]:
    """Avatars lie above this package, so they are reached only through the collection's own relations."""
    borrowers = Collection.objects.filter(avatar__borrowings__collection=collection_id).values_list("pk", flat=True)
    homes = Collection.objects.filter(pk__in=[collection_id, *borrowers]).select_related("domain")
    rows = list(homes.annotate(mind_id=F("avatar__mind"), borrowed_id=F("avatar__borrowings__collection")))
    read = defaultdict[UUID, set[UUID]](set)
    for home in rows:
        read[home.pk] |= {home.pk, home.borrowed_id or home.pk}
    return [Reader(home, home.mind_id, frozenset(read[home.pk])) for home in dict.fromkeys(rows) if home.mind_id]

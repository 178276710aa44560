"""Which of a question's new claims stand, and which older ones they replace. Pure."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID


@dataclass(frozen=True, slots=True)
class Word:
    """A claim, stored or new, as far as succession goes."""

    source_id: UUID
    key: str
    as_of: datetime
    document_id: UUID | None
    dated: bool = True  # False where it is only as of its arrival.


def lists_several(new: Sequence[Word]) -> bool:
    """Whether its sources give lists: several values each, at one and the same time."""
    values = defaultdict(set)
    for word in new:
        values[word.source_id, word.as_of].add(word.key)
    listing = len({source for (source, _), keys in values.items() if len(keys) > 1})
    sources = len({source for source, _ in values})
    return 2 * listing > sources or (listing > 1 and 3 * listing >= sources)


def succession(old: Sequence[Word], new: Sequence[Word], *, several: bool) -> tuple[list[int], set[int]]:
    """Places among `[*old, *new]`: the new claims worth storing, and all that a newer one of their source replaces."""
    words = [*old, *new]
    by_source = defaultdict(list)
    for place, word in enumerate(words):
        by_source[word.source_id].append(place)
    kept, replaced = [], set()
    for places in by_source.values():
        if len(places) > 1:
            places = list(_without_repeats(words, places, len(old)))
            latest = max(places, key=lambda place: (words[place].as_of, place))
            replaced |= {place for place in places if not several and words[place].key != words[latest].key}
        kept += [place for place in places if place >= len(old)]
    return sorted(kept), replaced


def _without_repeats(words: Sequence[Word], places: Collection[int], first_new: int) -> Iterator[int]:
    """Saying the same again is no news, unless it comes with a later date."""
    seen: dict[tuple, datetime] = {}
    for place in places:
        word = words[place]
        said = word.key, word.document_id
        if place < first_new or said not in seen or (word.dated and word.as_of > seen[said]):
            seen[said] = word.as_of
            yield place

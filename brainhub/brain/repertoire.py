"""All that one mind knows, in memory. Loaded once for each revision, so an answer costs the same in any tenant."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from uuid import UUID

import numpy as np
from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import F, OuterRef, Q, QuerySet
from django.utils import timezone

from brainhub.brain.models import Example, Holding, Input, Layer, Link, Mind
from brainhub.brain.shelves import Lesson, Phrase, Shelf
from brainhub.brain.texts import vector_of
from brainhub.language.encoders import default_encoder
from brainhub.language.privacy import scrub
from brainhub.tenants.prepared import prepared

STORED_FLOAT = "<f2"
EXAMPLES_KEPT = 60_000  # In one process, over all minds; some 150 MB.
MINDS_KEPT = 2000

# A lesson is unchanged while these are. `changed_at` stands for its version and its examples.
_MARKS = (
    *("pk", "insight__created_at", "insight__expires_at", "changed_at", "status", "is_reflex", "strength", "grounds"),
    *("insight__scope", "insight__domain", "insight__origin__name", "link_ids", "input_ids"),
)
_LINKS = Link.objects.filter(source=OuterRef("pk")).order_by("-count", "pk").values("pk")
_INPUTS = Input.objects.filter(insight=OuterRef("insight")).order_by("pk").values("pk")


@dataclass(frozen=True)
class Repertoire:
    lessons: Sequence[Lesson]  # The mind's own first.
    revision: UUID | None = None
    valid_until: datetime | None = None  # When its first lesson expires.
    marks: Mapping[UUID, tuple] = field(default_factory=dict)  # By holding; see `_MARKS`.

    @cached_property
    def replies(self) -> Shelf:
        return Shelf([each for each in (*self.of(Layer.SKILL), *self.of(Layer.INTUITION)) if not each.is_strategy])

    @cached_property
    def boundaries(self) -> Shelf:
        return Shelf(self.of(Layer.BOUNDARY))

    @cached_property
    def thoughts(self) -> Shelf:
        return Shelf(self.of(Layer.THOUGHT))

    @cached_property
    def by_insight(self) -> dict[UUID, Lesson]:
        return {lesson.insight_id: lesson for lesson in self.lessons}

    @cached_property
    def by_holding(self) -> dict[UUID, Lesson]:
        return {lesson.holding_id: lesson for lesson in self.lessons}

    @cached_property
    def size(self) -> int:
        return sum(len(lesson.phrases) for lesson in self.lessons)

    @cached_property
    def _by_layer(self) -> dict[str, list[Lesson]]:
        return {layer: [lesson for lesson in self.lessons if lesson.layer == layer] for layer in Layer.values}

    def of(self, layer: str) -> list[Lesson]:
        return self._by_layer[layer]

    def without(self, insight_id: UUID) -> "Repertoire":
        if insight_id not in self.by_insight:
            return self
        return Repertoire([lesson for lesson in self.lessons if lesson.insight_id != insight_id])

    def plus(self, lesson: Lesson) -> "Repertoire":
        return Repertoire([*self.without(lesson.insight_id).lessons, lesson])


_kept: OrderedDict[UUID, Repertoire] = OrderedDict()
_keeping = threading.Lock()


def repertoire_of(mind_id: UUID) -> Repertoire:
    """Never stale: the revision is read from PostgreSQL on every call."""
    if not (revision := _revision.first(mind_id)):
        raise Mind.DoesNotExist
    with _keeping:
        kept = _kept.get(mind_id)
        if kept and kept.revision == revision and (not kept.valid_until or kept.valid_until > timezone.now()):
            _kept.move_to_end(mind_id)
            return kept
    loaded = _load(mind_id, revision, kept)
    with _keeping:
        _kept[mind_id] = loaded
        _kept.move_to_end(mind_id)
        while len(_kept) > 1 and (len(_kept) > MINDS_KEPT or sum(each.size for each in _kept.values()) > EXAMPLES_KEPT):
            _kept.popitem(last=False)
    return loaded


@prepared
def _revision(mind_id: UUID) -> QuerySet[Mind, UUID]:
    return Mind.objects.filter(pk=mind_id).values_list("revision", flat=True)


def holdings_in_use() -> QuerySet[Holding]:
    """A copy of an edited lesson is not among them until the gate has passed the edit."""
    return Holding.objects.filter(
        Q(insight__expires_at=None) | Q(insight__expires_at__gt=timezone.now()),
        status__in=Holding.IN_USE,
        version__number=F("insight__number"),
    ).select_related("version", "insight__domain", "insight__origin")


def _load(mind_id: UUID, revision: UUID, earlier: Repertoire | None) -> Repertoire:
    # The central brain's boundaries bind every avatar.
    mine = Q(mind_id=mind_id) | Q(mind__in=Mind.objects.filter(domain=None), insight__layer=Layer.BOUNDARY)
    holdings = holdings_in_use().filter(mine).annotate(grounds=F("transfer__grounds"))
    # Only the lessons that differ from those in memory are read again, since a correction changes one among thousands.
    rows = holdings.annotate(link_ids=ArraySubquery(_LINKS), input_ids=ArraySubquery(_INPUTS))
    marks = {row[0]: row for row in rows.values_list(*_MARKS)}
    known = (
        {key: earlier.by_holding[key] for key, row in earlier.marks.items() if marks.get(key) == row} if earlier else {}
    )
    fresh = lessons_load(list(holdings.filter(pk__in=marks.keys() - known) if known else holdings))
    lessons = [*known.values(), *(lesson for lesson in fresh if lesson.holding_id in marks)]
    lessons.sort(key=lambda lesson: (not lesson.own, -marks[lesson.holding_id][1].timestamp()))
    valid_until = min(filter(None, (row[2] for row in marks.values())), default=None)
    return Repertoire(
        lessons, revision, valid_until, {lesson.holding_id: marks[lesson.holding_id] for lesson in lessons}
    )


def lessons_load(holdings: Sequence[Holding]) -> list[Lesson]:
    if not holdings:
        return []
    ids = [holding.pk for holding in holdings]
    phrases, inputs, links = defaultdict(list), defaultdict(list), defaultdict(list)
    columns = ("holding_id", "text", "text_key", "positive", "overruled", "encoder", "vector")
    examples = Example.objects.filter(holding__in=ids).order_by("created_at", "text_key")
    for holding_id, text, key, positive, overruled, encoder, stored in examples.values_list(*columns):
        phrases[holding_id].append(Phrase(text, key, stored_vector(text, encoder, stored), positive, overruled))
    for row in Input.objects.filter(insight__in=[holding.insight_id for holding in holdings]).order_by("pk"):
        inputs[row.insight_id, row.kind].append(row.source_id)
    for link in Link.objects.filter(source__in=ids).order_by("-count", "pk"):
        links[link.source_id].append(link.target_id)
    return [
        _lesson(
            holding,
            phrases[holding.pk],
            needs=inputs[holding.insight_id, Input.Kind.NEEDS],
            derived_from=inputs[holding.insight_id, Input.Kind.DERIVED],
            leads_to=links[holding.pk],
        )
        for holding in holdings
    ]


def stored_vector(text: str, encoder: str, stored: bytes | memoryview) -> np.ndarray:
    if encoder != default_encoder().name:
        return vector_of(text)
    return np.frombuffer(stored, dtype=STORED_FLOAT).astype(np.float32)


def _lesson(holding: Holding, phrases: list[Phrase], **related: Iterable[UUID]) -> Lesson:
    insight, version = holding.insight, holding.version
    # A copy that awaits a second look by the gate must not skip the documents that may now contradict it.
    trusted = getattr(holding, "grounds", None) != ""
    return Lesson(
        holding_id=holding.pk,
        insight_id=insight.pk,
        version_id=version.pk,
        origin_id=insight.origin_id,
        origin_name=insight.origin.name,
        layer=insight.layer,
        name=version.name if holding.is_own else scrub(version.name),
        text=version.text,
        text_key=version.text_key,
        body=version.body,
        scope=insight.scope,
        path=insight.path,
        own=holding.is_own,
        on_trial=holding.status == Holding.Status.ON_TRIAL,
        is_reflex=trusted and (holding.is_reflex or insight.layer == Layer.INTUITION),
        strength=holding.strength,
        phrases=tuple(phrases),
        **{name: tuple(ids) for name, ids in related.items()},
    )

"""What leaves an avatar: its lesson, with the examples scrubbed of whatever is personal."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Q
from django.utils import timezone

from brainhub.brain.learning.examples import worded
from brainhub.brain.minds import revise
from brainhub.brain.models import Example, Holding, Layer, Mind
from brainhub.brain.repertoire import lessons_load, stored_vector
from brainhub.brain.shelves import Lesson, Phrase
from brainhub.language.privacy import scrub

FIRST_UPTAKE = 0.25  # A principle begins with this much of its weight.


@dataclass
class Parcel:
    """A holding, packed for other minds. `source` is the central brain's, or else the origin's."""

    source: Holding

    @cached_property
    def examples(self) -> list[Example]:
        pooled = Q(holding=self.source)
        if self.source.mind.is_brain:  # There, near-duplicates lend it their examples.
            pooled |= Q(
                holding__mind_id=self.source.mind_id,
                holding__insight__merged_into=self.source.insight_id,
                holding__insight__origin__quarantined_at=None,
                holding__closed_at=None,
            )
        examples: dict[str, Example] = {}
        for example in Example.objects.filter(pooled).select_related("holding").order_by("created_at", "text_key"):
            if (clean := scrub(example.text)) != example.text:
                worded(example, clean)
            example.copied_from_id = example.holding.insight_id
            examples.setdefault(example.text_key, example)
        return list(examples.values())

    @cached_property
    def lesson(self) -> Lesson:
        """As it would be in the receiver."""
        phrases = tuple(
            Phrase(each.text, each.text_key, stored_vector(each.text, each.encoder, each.vector), each.positive)
            for each in self.examples
        )
        return replace(lessons_load([self.source])[0], own=False, is_reflex=False, phrases=phrases, leads_to=())

    def deliver(self, receiver: Mind, *, status: str, holding: Holding | None) -> Holding:
        """Opens a holding, or brings one up to date. The examples that the receiver added itself stay."""
        insight = self.source.insight
        if holding is None:
            holding = Holding(mind=receiver, insight=insight)
            holding.strength = FIRST_UPTAKE if insight.layer == Layer.PRINCIPLE else holding.strength
        if holding.status != Holding.Status.ARCHIVED:
            holding.status = status
        holding.version, holding.changed_at = self.source.version, timezone.now()
        holding.save()
        holding.examples.exclude(copied_from=None).delete()
        Example.objects.bulk_create((self._copy(each, holding) for each in self.examples), ignore_conflicts=True)
        if receiver.is_brain and insight.merged_into_id:
            receiver.holdings.filter(insight=insight.merged_into_id).update(changed_at=timezone.now())
        revise([receiver.pk])
        return holding

    @staticmethod
    def _copy(example: Example, holding: Holding) -> Example:
        fields = ("text", "text_key", "positive", "encoder", "vector", "created_at")
        links = ("experience_id", "end_user_id", "author_id", "copied_from_id")
        return Example(holding=holding, **{name: getattr(example, name) for name in (*fields, *links)})

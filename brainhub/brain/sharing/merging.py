"""Near-duplicates in the central brain become one lesson with the examples of all. Merging only links."""

from collections import defaultdict
from typing import Any

from django.utils import timezone

from brainhub.brain.minds import brain_get, changing
from brainhub.brain.models import Holding, Insight, Layer
from brainhub.brain.repertoire import holdings_in_use, lessons_load
from brainhub.brain.shelves import Lesson, Shelf
from brainhub.brain.texts import agrees, substance
from brainhub.language.matching import FITS
from brainhub.tenants.journal import emit


@changing()
def merge_duplicates() -> dict[str, Any]:
    """Merges skills of the same scope and domain that say the same to the same request. The oldest stands for all."""
    held = holdings_in_use().filter(mind=brain_get(), insight__layer=Layer.SKILL, insight__merged_into=None)
    alike = defaultdict(list)
    for holding in held.filter(insight__inputs=None, insight__origin__quarantined_at=None).order_by("created_at"):
        insight, version = holding.insight, holding.version
        alike[insight.scope, insight.domain_id, insight.expires_at, substance(version.text) or version.text_key].append(
            holding
        )

    merged = []
    for group in (holdings for holdings in alike.values() if len(holdings) > 1):
        standing: list[Lesson] = []
        for lesson in lessons_load(group):
            rivals = (each.lesson for each in Shelf(standing).rivals(lesson) if each.confidence >= FITS)
            if not (into := next((rival for rival in rivals if agrees(rival.text, lesson.text)), None)):
                standing.append(lesson)
                continue
            for followers in (
                Insight.objects.filter(merged_into=lesson.insight_id),
                Insight.objects.filter(pk=lesson.insight_id),
            ):
                followers.update(merged_into=into.insight_id)
            Holding.objects.filter(pk=into.holding_id).update(changed_at=timezone.now())
            emit("insight.merged", subject=lesson.insight_id, layer=Layer.SKILL, into=into.insight_id)
            merged.append(lesson.insight_id)
    return {"merged": len(merged)}

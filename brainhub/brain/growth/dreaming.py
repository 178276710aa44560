"""The nightly round: tidy up, learn, and say what changed."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from brainhub.brain.growth.raising import distill, elevate
from brainhub.brain.growth.strength import strength_fold
from brainhub.brain.minds import changing, revise
from brainhub.brain.models import Holding, Layer, Link, Mind, Use
from brainhub.brain.records import verdicts
from brainhub.brain.repertoire import holdings_in_use, lessons_load
from brainhub.brain.sharing.examiner import Examiner
from brainhub.brain.sharing.merging import merge_duplicates
from brainhub.tenants.journal import emit

LEAST_SEQUELS = 3
LINKS_REMEMBER = timedelta(days=30)
UPTAKE_STEP = 0.25
UPTAKE_PAUSE = timedelta(hours=12)  # So that dreaming twice hurries nothing.


def dream() -> dict[str, Any]:
    report = {**strength_fold(), **merge_duplicates(), **distill(), **elevate()}
    counts = Counter(links=0, links_removed=0, uptakes=0)
    for mind in Mind.objects.exclude(domain=None):
        counts.update(_link(mind))
        counts.update(_take_up(mind))
    report |= counts
    for step in settings.BRAINHUB_DREAM_STEPS:
        report |= import_string(step)()
    numbers: dict[str, Any] = {name: number for name, number in report.items() if isinstance(number, int)}
    with changing():
        emit("brain.dreamed", **numbers)
    return report


@changing()
def _link(mind: Mind) -> dict[str, int]:
    """Links the skills that people ask for one after the other."""
    replies = holdings_in_use().filter(mind=mind, insight__layer__in=[Layer.SKILL, Layer.INTUITION])
    rejected = verdicts().filter(experience__mind=mind, helpful=False).values("experience")
    recent = Use.objects.filter(holding__in=replies, experience__created_at__gte=timezone.now() - LINKS_REMEMBER)
    sequels = (
        recent.exclude(experience__in=rejected)
        .filter(
            closeness__isnull=False,
            experience__previous__uses__holding__in=replies,
            experience__previous__uses__closeness__isnull=False,
        )
        .annotate(source=F("experience__previous__uses__holding"))
    )
    pairs = Counter(sequels.values_list("source", "holding"))
    wanted = {pair: count for pair, count in pairs.most_common() if count >= LEAST_SEQUELS and pair[0] != pair[1]}
    links = Link.objects.filter(source__mind=mind)
    standing = {(link.source_id, link.target_id): link.count for link in links.order_by("-count", "pk")}
    if wanted != standing:
        links.delete()
        Link.objects.bulk_create(Link(source_id=a, target_id=b, count=count) for (a, b), count in wanted.items())
        if list(wanted) != list(standing):
            revise([mind.pk])
    return {"links": len(wanted.keys() - standing.keys()), "links_removed": len(standing.keys() - wanted.keys())}


@changing()
def _take_up(mind: Mind) -> dict[str, int]:
    """Gives each principle a step more weight, or a step less where it goes against the avatar's own record."""
    now, examiner, changed = timezone.now(), Examiner(mind), 0
    due = list(holdings_in_use().filter(mind=mind, insight__layer=Layer.PRINCIPLE, strength_at__lte=now - UPTAKE_PAUSE))
    for holding, lesson in zip(due, lessons_load(due), strict=True):
        uptake = min(1, max(0, holding.strength + (UPTAKE_STEP if examiner.compatible(lesson) else -UPTAKE_STEP)))
        if uptake != holding.strength:
            Holding.objects.filter(pk=holding.pk).update(strength=uptake, strength_at=now)
            revise([mind.pk])
            emit("insight.taken_up", subject=holding.insight, layer=Layer.PRINCIPLE, mind=mind.pk, uptake=uptake)
            changed += 1
    return {"uptakes": changed}

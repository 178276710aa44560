"""Counts what `health` weighs, for all layers at once."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Q

from brainhub.brain.models import Experience, Insight, Layer, Mind, Transfer
from brainhub.brain.records import tally, verdicts
from brainhub.brain.reports.catalogue import WATCHERS, in_use, is_fresh, recently
from brainhub.brain.reports.health import Health, Share, layer_health, overall_health
from brainhub.brain.reports.logs import failed
from brainhub.tenants.actors import Actor


@dataclass(frozen=True, slots=True)
class Checkup:
    score: float | None
    layers: list[Health]
    neediest: UUID | None  # The avatar that most often did not know.


def checkup_get(*, actor: Actor) -> Checkup:
    actor.require_tenant_wide(*WATCHERS)
    coverage, accuracy, freshness, conflict = _coverage(), _accuracy(), _freshness(), _conflict()
    layers = [
        layer_health(
            layer,
            insights=freshness.get(layer, Share()).whole,
            coverage=coverage.get(layer, Share()),
            accuracy=accuracy.get(layer, Share()),
            freshness=freshness.get(layer, Share()),
            conflict=conflict.get(layer, Share()),
        )
        for layer in Layer.values
    ]
    unknown = Experience.objects.filter(created_at__gte=recently(), status=Experience.Status.UNKNOWN)
    neediest = unknown.values_list("mind").annotate(count=Count("pk")).order_by("-count", "mind").first()
    return Checkup(overall_health(layers), layers, neediest[0] if neediest else None)


def _coverage() -> dict[str, Share]:
    avatars = Mind.objects.exclude(domain=None).count()
    rows = (
        in_use()
        .values_list("insight__layer")
        .annotate(
            holders=Count("mind", distinct=True, filter=Q(mind__domain__isnull=False)),
            central=Count("pk", filter=Q(mind__domain=None)),
        )
    )
    # The central brain's boundaries bind every avatar without being sent to any.
    shares = {
        layer: Share(avatars if central and layer == Layer.BOUNDARY else holders, avatars)
        for layer, holders, central in rows
    }
    asked = Experience.objects.filter(created_at__gte=recently()).exclude(status=Experience.Status.REFUSED)
    met = asked.aggregate(part=Count("pk", filter=~Q(status=Experience.Status.UNKNOWN)), whole=Count("pk"))
    return {**shares, Layer.SKILL.value: Share(**met)}


def _accuracy() -> dict[str, Share]:
    given = verdicts().filter(experience__created_at__gte=recently(), experience__uses__isnull=False)
    tracks = tally(given, by="experience__uses__holding__insight__layer")
    return {str(layer): Share(track.successes, track.verifications) for layer, track in tracks.items()}


def _freshness() -> dict[str, Share]:
    insights = Insight.objects.filter(pk__in=in_use().values("insight")).values_list("layer")
    rows = insights.annotate(fresh=Count("pk", filter=is_fresh()), total=Count("pk"))
    return {layer: Share(fresh, total) for layer, fresh, total in rows}


def _conflict() -> dict[str, Share]:
    offers = Transfer.objects.filter(decided_at__gte=recently()).values_list("insight__layer")
    rows = offers.annotate(clashed=Count("pk", filter=failed("conflict")), total=Count("pk"))
    return {layer: Share(clashed, total) for layer, clashed, total in rows}

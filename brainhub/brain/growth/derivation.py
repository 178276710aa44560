"""What all derived insights share: each is made once, stays away if a person took it back, and can be demoted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import blake2b
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from brainhub.brain.learning.examples import worded
from brainhub.brain.learning.insights import insight_create
from brainhub.brain.minds import changing, policy_get
from brainhub.brain.models import Example, Holding, Insight, Layer, Mind, Scope, Version
from brainhub.brain.sharing.withdrawal import insight_close
from brainhub.language.privacy import scrub
from brainhub.tenants.journal import emit

STOPPED_WORKING = "stopped_working"


@dataclass
class Changes:
    """The ids of the insights that a flow made and took away."""

    made: list[UUID] = field(default_factory=list)
    demoted: list[UUID] = field(default_factory=list)

    def report(self, name: str) -> dict[str, Any]:
        return {
            name: len(self.made),
            f"{name}_ids": [str(each) for each in self.made],
            f"{name}_demoted": len(self.demoted),
            f"{name}_demoted_ids": [str(each) for each in self.demoted],
        }


def signature_of(layer: str, *parts: object) -> str:
    return f"{layer}:{blake2b(repr(parts).encode(), digest_size=16).hexdigest()}"


def derived(layer: str) -> QuerySet[Holding]:
    """The live insights of a layer that flows made and no expert has rewritten, as their origins hold them."""
    held = Holding.objects.filter(insight__layer=layer, closed_at=None, transfer=None).exclude(insight__signature="")
    return held.filter(insight__scope_chosen=False).select_related("insight__domain", "version")


def is_settled(signature: str) -> bool:
    """Whether it stands already, or a person withdrew it."""
    last = Insight.objects.filter(signature=signature).order_by("created_at").last()
    return last is not None and not (last.withdrawn_at and _lost_an_input(last, last.withdrawn_at))


def demoted_at(signature: str) -> datetime | None:
    """When it last stopped working. Only evidence from after that can bring it back."""
    demoted = Insight.objects.filter(signature=f"{signature}:{STOPPED_WORKING}").order_by("withdrawn_at")
    return demoted.values_list("withdrawn_at", flat=True).last()


@changing()
def derive(
    changes: Changes, *, mind: Mind, signature: str, sources: Sequence[UUID], since: datetime, why: dict, **fields: Any
) -> bool:
    """Makes an insight, unless its sources have changed `since` they were read, which was outside the lock."""
    live = Insight.objects.filter(pk__in=sources, withdrawn_at=None)
    scopes = Scope.values[Scope.values.index(fields["scope"]) :]
    if (
        policy_get().paused
        or is_settled(signature)
        or live.filter(scope__in=scopes).count() < len(set(sources))
        or Version.objects.filter(insight__in=sources, created_at__gte=since).exists()
        or Holding.objects.filter(insight__in=sources, closed_at__gte=since).exists()
    ):
        return False
    insight = insight_create(mind=mind, signature=signature, derived_from=sources, **fields).insight
    verb = "distilled" if insight.layer in {Layer.THOUGHT, Layer.RULE} else "elevated"
    emit(f"insight.{verb}", subject=insight, layer=insight.layer, mind=mind.pk, inputs=len(sources), **why)
    changes.made.append(insight.pk)
    return True


@changing()
def demote(changes: Changes, insight: Insight, *, reason: str, **numbers: Any) -> None:
    """Withdraws it from everywhere. What it was made from stays, and it may be made again."""
    if not policy_get().paused and insight_close(insight):
        Insight.objects.filter(pk=insight.pk).update(signature=f"{insight.signature}:{reason}")
        emit("insight.demoted", subject=insight, layer=insight.layer, mind=insight.origin_id, reason=reason, **numbers)
        changes.demoted.append(insight.pk)


def example_copy(example: Example) -> Example:
    """Unsaved and scrubbed. It still points to whoever said it, so that erasing them erases it."""
    kept = ("text", "text_key", "positive", "encoder", "vector", "experience_id", "end_user_id", "author_id")
    copy = Example(**{name: getattr(example, name) for name in kept})
    return copy if (clean := scrub(copy.text)) == copy.text else worded(copy, clean)


def without_repeats(examples: Sequence[Example]) -> list[Example]:
    """Of examples with the same words, the last stands."""
    return list({example.text_key: example for example in examples}.values())


def _lost_an_input(insight: Insight, withdrawn_at: datetime) -> bool:
    lifetime = (insight.created_at, withdrawn_at)
    sources = Insight.objects.filter(outputs__insight=insight)
    narrower = Scope.values[: Scope.values.index(insight.scope)]
    return (
        sources.filter(Q(withdrawn_at__range=lifetime) | Q(scope__in=narrower)).exists()
        or Version.objects.filter(insight__in=sources, created_at__range=lifetime).exists()
        or Holding.objects.filter(insight__in=sources, mind=insight.origin_id, closed_at__range=lifetime).exists()
    )

"""Making and revising an insight of any layer. Call these inside `changing()`."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.utils import timezone

from brainhub.brain.learning.examples import examples_add
from brainhub.brain.minds import revise
from brainhub.brain.models import Example, Holding, Input, Insight, Mind, Version
from brainhub.brain.sharing.withdrawal import derived_withdraw, unmerge
from brainhub.brain.texts import text_key
from brainhub.tenants.models import EndUser

MAX_NAME = 200


def insight_create(
    *,
    mind: Mind,
    layer: str,
    name: str,
    text: str = "",
    body: dict[str, Any] | None = None,
    examples: Sequence[Example] = (),
    derived_from: Iterable[UUID] = (),
    author: EndUser | None = None,
    named_by_id: UUID | None = None,
    **fields: Any,
) -> Holding:
    """Gives its origin's holding. `fields` are the insight's own; `domain` is the mind's unless given."""
    if "domain" not in fields:
        fields.setdefault("domain_id", mind.domain_id)
    insight = Insight.objects.create(layer=layer, origin=mind, **fields)
    version = _version(insight, name=name, text=text, body=body or {}, author=author, named_by_id=named_by_id)
    holding = Holding.objects.create(mind=mind, insight=insight, version=version)
    inputs_set(insight, Input.Kind.DERIVED, derived_from)
    examples_add(holding, examples)
    return holding


def insight_revise(holding: Holding, *, author: EndUser | None = None, **changes: Any) -> bool:
    """Writes a new version with another `name`, `text` or `body`, and says whether anything differed.

    Its copies fall silent until the gate has passed the new version.
    """
    insight, old = holding.insight, holding.version
    before = {"name": old.name, "text": old.text, "body": old.body}
    if (after := before | changes) == before:
        return False
    insight.number += 1
    insight.save(update_fields=["number"])
    named_by_id = old.named_by_id if after["name"] == old.name else None
    holding.version = _version(insight, author=author, named_by_id=named_by_id, **after)
    holding.changed_at = timezone.now()
    holding.save(update_fields=["version", "changed_at"])
    if after["text"] != old.text:
        derived_withdraw(insight)
        unmerge(insight)
    revise(insight.holdings.filter(closed_at=None).values_list("mind_id", flat=True))
    return True


def inputs_set(insight: Insight, kind: str, source_ids: Iterable[UUID]) -> None:
    insight.inputs.filter(kind=kind).delete()
    Input.objects.bulk_create(Input(insight=insight, source_id=each, kind=kind) for each in dict.fromkeys(source_ids))


def _version(insight: Insight, *, name: str, text: str, **fields: Any) -> Version:
    return Version.objects.create(
        insight=insight, number=insight.number, name=name[:MAX_NAME], text=text, text_key=text_key(text), **fields
    )

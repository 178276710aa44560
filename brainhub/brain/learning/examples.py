"""A holding's examples. Prepare them first, since encoding is slow, and store them inside `changing()`."""

from collections.abc import Iterable, Sequence

import numpy as np
from django.db.models import Q
from django.utils import timezone

from brainhub.brain.minds import revise
from brainhub.brain.models import Example, Experience, Holding, Layer
from brainhub.brain.repertoire import STORED_FLOAT
from brainhub.brain.texts import text_key, vector_of
from brainhub.language.encoders import default_encoder
from brainhub.tenants.models import EndUser

# Words, or the experience in which someone said them.
Request = str | Experience


def examples_prepare(
    requests: Iterable[Request], *, author: EndUser | None = None, positive: bool = True
) -> list[Example]:
    """Unsaved examples, without blanks and repeats."""
    examples: dict[str, Example] = {}
    for request in requests:
        example = Example(positive=positive, author=author)
        if isinstance(request, Experience):
            example.experience, example.end_user_id = request, request.end_user_id
        if text := (request.request if isinstance(request, Experience) else request).strip():
            examples.setdefault(text_key(text), worded(example, text))
    return list(examples.values())


def worded(example: Example, text: str, vector: np.ndarray | None = None) -> Example:
    example.text, example.text_key, example.encoder = text, text_key(text), default_encoder().name
    example.vector = (vector_of(text) if vector is None else vector).astype(STORED_FLOAT).tobytes()
    return example


def examples_add(holding: Holding, examples: Sequence[Example]) -> None:
    """The newest word on a request stands: what it contradicts among the mind's own skills gives way."""
    positives = [example.text_key for example in examples if example.positive]
    outdated = Q(holding=holding, text_key__in=[example.text_key for example in examples])
    if holding.insight.layer == Layer.SKILL:
        same_reply = Q(holding__version__text_key=holding.version.text_key)
        own_skill = Q(holding__insight__origin_id=holding.mind_id, holding__insight__layer=Layer.SKILL)
        contradicts = (Q(positive=False) & same_reply) | (Q(positive=True) & own_skill & ~same_reply)
        outdated |= Q(holding__mind_id=holding.mind_id, holding__closed_at=None, text_key__in=positives) & contradicts
    examples_remove(outdated)
    for example in examples:
        example.holding = holding
    Example.objects.bulk_create(examples)
    _touch([holding.pk], [holding.mind_id])


def examples_remove(which: Q) -> None:
    if rows := list(Example.objects.filter(which).values_list("pk", "holding_id", "holding__mind_id")):
        ids, holding_ids, mind_ids = zip(*rows, strict=True)
        Example.objects.filter(pk__in=ids).delete()
        _touch(holding_ids, mind_ids)


def _touch(holding_ids: Iterable, mind_ids: Iterable) -> None:
    Holding.objects.filter(pk__in=holding_ids).update(changed_at=timezone.now())
    revise(mind_ids)

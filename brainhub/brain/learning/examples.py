"""A holding's examples. Prepare them first, since encoding is slow, and store them inside `changing()`."""

from collections.abc import Iterable, Sequence
from uuid import UUID

import numpy as np
from django.db.models import Q, QuerySet
from django.utils import timezone

from brainhub.brain.minds import revise
from brainhub.brain.models import Example, Experience, Holding, Layer, Transfer
from brainhub.brain.repertoire import STORED_FLOAT
from brainhub.brain.sharing.queueing import spread_soon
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
        same_request = Q(holding__mind_id=holding.mind_id, holding__closed_at=None, text_key__in=positives)
        outdated |= same_request & same_reply & Q(positive=False)
        _disown(same_request & own_skill & ~same_reply & Q(positive=True))
    examples_remove(outdated)
    for example in examples:
        example.holding = holding
    Example.objects.bulk_create(examples)
    _touch(Holding.objects.filter(pk=holding.pk))


def examples_remove(which: Q) -> None:
    examples = Example.objects.filter(which)
    if _touch(Holding.objects.filter(pk__in=examples.values("holding"))):
        examples.delete()


def _disown(which: Q) -> None:
    """Turns examples into counter-examples, so that copies of their skills stop answering them too."""
    examples = Example.objects.filter(which)
    if touched := _touch(Holding.objects.filter(pk__in=examples.values("holding"))):
        examples.update(positive=False)
        if Transfer.objects.filter(insight__holdings__in=touched, ended_at=None).exists():
            spread_soon()


def _touch(holdings: QuerySet[Holding]) -> list[UUID]:
    if minds := dict(holdings.values_list("pk", "mind_id")):
        Holding.objects.filter(pk__in=minds).update(changed_at=timezone.now())
        revise(minds.values())
    return list(minds)

"""The two flows that make insights of a higher layer. Each reports counts, and the ids behind them."""

from typing import Any

from brainhub.brain.growth.derivation import Changes
from brainhub.brain.growth.intuitions import intuitions_elevate
from brainhub.brain.growth.patterns import patterns_learn
from brainhub.brain.growth.thoughts import thoughts_distill
from brainhub.brain.models import Layer, Mind


def distill(mind: Mind | None = None) -> dict[str, Any]:
    """Thoughts for one avatar or for all, and rules, which always rest on the experiences of all."""
    thoughts = Changes()
    minds = Mind.objects.exclude(domain=None).filter(quarantined_at=None).order_by("created_at")
    for each in minds.filter(pk=mind.pk) if mind else minds:
        thoughts_distill(each, thoughts)
    return _report(thoughts=thoughts, rules=patterns_learn(Layer.RULE))


def elevate() -> dict[str, Any]:
    return _report(principles=patterns_learn(Layer.PRINCIPLE), intuitions=intuitions_elevate())


def _report(**layers: Changes) -> dict[str, Any]:
    return {key: value for name, changes in layers.items() for key, value in changes.report(name).items()}

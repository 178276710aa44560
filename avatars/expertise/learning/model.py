"""What training leaves behind, and how it is stored: arrays and JSON, never a pickle."""

import io
import json
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

import numpy as np

from avatars.expertise.learning.encoding import Slot

FORMAT = 1


def link(scores: np.ndarray, several: bool) -> np.ndarray:
    """Probabilities along the last axis: each label's own if several can hold, and otherwise shares of one."""
    if several:
        return 0.5 + 0.5 * np.tanh(scores / 2)
    raised = np.exp(scores - scores.max(-1, keepdims=True))
    return raised / raised.sum(-1, keepdims=True)


@dataclass(frozen=True)
class Panel:
    """Linear models over the same features, whose probabilities are averaged."""

    shares: np.ndarray  # By member.
    slopes: np.ndarray  # By member, feature and label.
    offsets: np.ndarray  # By member and label.

    def predict(self, features: np.ndarray, several: bool) -> np.ndarray:
        return np.tensordot(self.shares, link(features @ self.slopes + self.offsets[:, None], several), 1)


@dataclass(frozen=True)
class Head:
    """What was learned of one outcome. Its features are the findings, the earlier outcomes, and then the rules."""

    name: str
    kind: str
    labels: list[str]
    earlier: list[list[str]]  # Pairs of an outcome and a label.
    remembered: np.ndarray  # For each exemplar, which labels it has.
    alone: Panel  # From the cases alone.
    informed: Panel | None  # With the rules, where they bear on it.
    nodes: np.ndarray  # The intermediate conclusions that are features.
    trust: np.ndarray  # For each rule that concludes it, how far it is believed when it fires.
    reliance: float  # The share of the panel that heeds the rules.


@dataclass(frozen=True)
class Model:
    terms: list[list[str]]  # The name, kind and role of each, as they were.
    fingerprint: str  # Of the rules.
    slots: list[Slot]
    ids: np.ndarray
    cells: np.ndarray  # Of the cases, the exemplars first.
    groups: np.ndarray  # For each exemplar, a number for its first outcome.
    loyalty: float  # How often a case repeats an exemplar's finding, rather than that of its group.
    limits: list[float]  # How many strange values, and how many differences from the nearest exemplar, are usual.
    usual: np.ndarray  # The mean grade of each check of the rules.
    truths: np.ndarray  # Of each check, for each exemplar.
    grades: np.ndarray
    heads: list[Head]


_STORED = {kind.__name__: kind for kind in (Model, Head, Panel, Slot)}


def dumps(model: Model | None) -> bytes:
    arrays: dict[str, Any] = {}

    def plain(value: Any) -> dict[str, Any]:
        if is_dataclass(value):
            return {"class": type(value).__name__} | {each.name: getattr(value, each.name) for each in fields(value)}
        arrays[name := f"array{len(arrays)}"] = value
        return {"array": name}

    text = json.dumps({"format": FORMAT, "model": model}, default=plain)
    np.savez_compressed(file := io.BytesIO(), allow_pickle=False, json=np.frombuffer(text.encode(), np.uint8), **arrays)
    return file.getvalue()


def loads(data: bytes) -> Model | None:
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        text = arrays["json"].tobytes()
        if (found := json.loads(text)["format"]) != FORMAT:
            raise ValueError(f"The model is stored in format {found}, and this version reads format {FORMAT}.")

        def revive(stored: dict[str, Any]) -> Any:
            if "class" in stored:
                return _STORED[stored.pop("class")](**stored)
            return arrays[stored["array"]] if "array" in stored else stored

        return json.loads(text, object_hook=revive)["model"]

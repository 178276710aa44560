"""A replica: the current rules, and whatever of a trained model still fits them."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType

import numpy as np

from avatars.expertise.learning import model as stored
from avatars.expertise.learning.deliberation import Deliberation
from avatars.expertise.learning.memory import likeness
from avatars.expertise.learning.model import Model
from avatars.expertise.learning.opinion import Opinion
from avatars.expertise.learning.practice import Practice
from avatars.expertise.learning.theory import Theory
from avatars.expertise.vocabulary import Findings, Value, Vocabulary
from brainhub.rules import RuleSet


class Replica:
    def __init__(self, vocabulary: Vocabulary, theory: Theory, model: Model | None) -> None:
        self.vocabulary, self.theory, self.model = vocabulary, theory, model

    @classmethod
    def loads(cls, data: bytes | None, vocabulary: Vocabulary, rules: RuleSet) -> "Replica":
        """With the current vocabulary and rules, which need not be those that it was trained with."""
        return cls(vocabulary, Theory(vocabulary, rules), stored.loads(data) if data else None)

    def dumps(self) -> bytes:
        return stored.dumps(self.model)

    @cached_property
    def practice(self) -> Practice | None:
        return Practice(self.model, self.vocabulary, self.theory) if self.model else None

    def consult(self, findings: Findings, *, settled: Mapping[str, Value] = MappingProxyType({})) -> Opinion:
        """A finding that is absent has not been asked for; one that is None was, and the user does not know."""
        return Deliberation(self.vocabulary, self.theory, self.practice, findings, settled).opinion()

    def similar(self, findings: Findings, k: int = 3) -> list[tuple[int, float]]:
        """The ids of the cases most like these findings, each with a likeness above 0 and up to 1."""
        if not (practice := self.practice):
            return []
        cases, places = practice.model.cells, np.flatnonzero(practice.current).tolist()
        alike = likeness(practice.encoding, cases, practice.cells(findings), places, practice.memory.sparse)
        ids = practice.model.ids
        return [(int(ids[row]), float(alike[row])) for row in np.lexsort((ids, -alike))[:k] if alike[row] > 0]

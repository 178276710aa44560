"""The tree of a rule. It says nothing of how it is judged, so that each evaluator can do that in its own way."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from brainhub.language.text import normalize

Value = str | Decimal  # As it was written.


@dataclass(frozen=True, slots=True)
class Holds:
    """`fever`"""

    name: str


@dataclass(frozen=True, slots=True)
class Compare:
    """`temperature >= 38.5`. Only `=` and `!=` take words."""

    name: str
    operator: str
    value: Value


@dataclass(frozen=True, slots=True)
class In:
    """`sputum IN (yellow, green)`"""

    name: str
    values: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Not:
    part: "Condition"


@dataclass(frozen=True, slots=True)
class And:
    parts: tuple["Condition", ...]


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple["Condition", ...]


@dataclass(frozen=True, slots=True)
class AtLeast:
    count: int
    parts: tuple["Condition", ...]


Check = Holds | Compare | In
Condition = Check | Not | And | Or | AtLeast


@dataclass(frozen=True, slots=True)
class Conclusion:
    name: str
    value: Value | None = None  # None in `THEN fever`, which says that it holds.
    forbids: bool = False  # `THEN NOT treatment = aspirin`, which concludes nothing and rules that out.


@dataclass(frozen=True, slots=True)
class Rule:
    condition: Condition
    conclusions: tuple[Conclusion, ...]
    line: int = field(default=1, compare=False)
    column: int = field(default=1, compare=False)

    @property
    def reads(self) -> list[str]:
        """The names that it tests, in the form in which names are compared."""
        return list(dict.fromkeys(normalize(check.name) for check in checks(self.condition)))

    @property
    def concludes(self) -> list[str]:
        return list(dict.fromkeys(normalize(each.name) for each in self.conclusions if not each.forbids))


def values_of(use: Check | Conclusion) -> tuple[Value, ...]:
    if isinstance(use, In):
        return use.values
    return () if isinstance(use, Holds) or use.value is None else (use.value,)


def checks(condition: Condition) -> Iterator[Check]:
    """The leaves of a condition, from left to right."""
    if isinstance(condition, Check):
        yield condition
    else:
        for part in (condition.part,) if isinstance(condition, Not) else condition.parts:
            yield from checks(part)

"""What an expert's rules and cases speak of: findings and outcomes, each with its kind of value. No Django."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from brainhub.language.quantities import read_number, split_unit, unit_named
from brainhub.language.text import normalize

# A flag is a bool, a number a float, a choice a str, and a set a tuple of str. What is unknown has no entry, or None.
Value = bool | float | str | tuple[str, ...]
Findings = Mapping[str, Value | None]

RED_FLAG, MENTIONS, CONCLUSION = "red_flag", "mentions", "conclusion"
DIAGNOSES = (CONCLUSION, "结论", "結論", "diagnosis", "诊断", "診斷", "证型")
TREATMENTS = (
    *("treatment", "prescription", "herbs", "medication", "remedy"),
    *("治疗", "治疗方案", "治法", "处方", "處方", "方剂", "用药", "药物"),
)
# The name of a treatment has one of the first words, and otherwise only the second: `seed treatment` is a finding.
_TREATING = re.compile(
    r"\b(?:(?:treatment|prescription|herb|medication|medicine|drug|regimen|recommendation|intervention|dose|dosage)s?"
    r"|(?:therap|remed)(?:y|ies)|(?:care|management) plans?|herbal formulas?|advice|meds|rx)\b"
    r"|治[疗療法则則]|[疗療]法|[处處][方置]|方[剂劑药藥名]|[用中西草成][药藥]|[药藥][物方品]|[选選主]方|[医醫][嘱囑]|建[议議]|[剂劑]量"
)
_QUALIFYING = re.compile(
    r"\b(?:recommended|suggested|proposed|prescribed|advised|planned|chosen|given|final|main|primary|first|second|line"
    r"|medical|herbal|chinese|western|tcm|lifestyle|dietary|follow up|(?:plan|method|option|name|type|detail|list)s?"
    r"|of|and|or|the)\b|方[法案式]|措施|原[则則]|[计計][划劃]|意[见見]|推[荐薦]|名[称稱]|[组組]成|[中西][医醫]|[医醫]生"
    r"|主要|首[选選]|具[体體]|[饮飲]食|[及与與和]|\(s\)|[\W\d_]"
)

YES = frozenset("yes y true present positive pos 1 1.0 + ✓ ✔ √ ☑ ✅ 是 是的 有 真 阳性 陽性".split())  # noqa: SIM905
NO = frozenset("no n false absent negative neg none 0 0.0 ✗ ✘ × ☐ ❌ 否 不是 无 無 没有 沒有 不 假 阴性 陰性".split())  # noqa: SIM905
UNKNOWN = frozenset(["", "?", "-", "—", "n/a", "#n/a", "na", "nan", "null", "unknown", "未知", "不详", "不知道"])
MEMBERS_APART = re.compile(r"[;；,，、|\n]|\s\+\s|(?<=[\u4e00-\u9fff])[ \u3000+]+(?=[\u4e00-\u9fff])")
_JOINER = re.compile(r"(?<=[^\W\d_])[_-]+(?=[^\W_])|(?<=\d)_+(?=[^\W_])")


def fold(name: str) -> str:
    """Equal for `Chest_pain`, `chest-pain` and `chest pain`."""
    return _JOINER.sub(" ", normalize(name))


def is_treatment(name: str) -> bool:
    """By its words: `Recommended treatment` and 治疗方法 are, `previous treatment` and `drug allergy` are not."""
    rest, found = _TREATING.subn(" ", fold(name))
    return bool(found) and not _QUALIFYING.sub("", rest)


class Kind(StrEnum):
    FLAG = "yes_no"
    NUMBER = "number"
    CHOICE = "choice"
    SET = "set"


class Role(StrEnum):
    FINDING = "finding"
    DERIVED = "derived"  # Concluded by rules on the way. It can be stated too, but is never asked for.
    OUTCOME = "outcome"


class Unreadable(ValueError):
    """A value that is not of its term's kind."""

    def __init__(self, term: "Term", value: object) -> None:
        super().__init__(term.name, value)
        self.term, self.value = term, value


@dataclass(frozen=True)
class Term:
    name: str
    kind: Kind = Kind.FLAG
    role: Role = Role.FINDING
    unit: str = ""
    values: tuple[str, ...] = ()  # Those met so far, of a choice or a set. Others are accepted.
    synonyms: tuple[str, ...] = ()
    value_synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    question: str = ""  # Empty for one made from its name.
    held: bool = False  # An outcome that waits for the expert's sign-off.
    edited: bool = False  # By the expert, so that nothing inferred overwrites it.
    counted: bool = False  # A flag that was read from ones and zeros, and may yet turn out to be a count.

    @property
    def blank(self) -> bool:
        """Only its name is known, from an empty column. It accepts any value, and its kind is still open."""
        return self.kind == Kind.CHOICE and self.role == Role.FINDING and not self.values and not self.edited

    @classmethod
    def outcome(cls, name: str, kind: Kind = Kind.CHOICE) -> "Term":
        return cls(name, kind, Role.OUTCOME, held=is_treatment(name))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Term":
        read = {
            "kind": Kind(stored["kind"]),
            "role": Role(stored["role"]),
            "values": tuple(stored["values"]),
            "synonyms": tuple(stored["synonyms"]),
            "value_synonyms": {value: tuple(others) for value, others in stored["value_synonyms"].items()},
        }
        return cls(**{**stored, **read})

    def read(self, given: object) -> Value | None:
        """A cell, a JSON value or a stored value, as this term's kind. None if it says nothing."""
        if given is None or (isinstance(given, float) and not math.isfinite(given)):
            return None
        if isinstance(given, list | tuple):
            return self._read_several(given)
        if not isinstance(given, str | int | float):
            raise Unreadable(self, given)
        text = ("no", "yes")[given] if isinstance(given, bool) else f"{given}".strip()
        word = fold(text)
        if word in UNKNOWN and word not in self._spellings:
            return None
        match self.kind:
            case Kind.FLAG if word in YES or word in NO:
                return word in YES
            case Kind.FLAG if self.counted and (number := read_number(text, "")) is not None:
                return number != 0
            case Kind.NUMBER if isinstance(given, bool):
                return float(given)  # Stored while its column held only ones and zeros.
            case Kind.NUMBER if (number := read_number(text, self.unit)) is not None:
                return number
            case Kind.CHOICE:
                return self.spell(text.removesuffix(".0") if isinstance(given, float) else text)
            case Kind.SET:
                return () if word in NO else self._read_several(MEMBERS_APART.split(text))
        raise Unreadable(self, given)

    def _read_several(self, given: list | tuple) -> Value | None:
        if self.kind != Kind.SET and len(given) == 1:
            return self.read(given[0])
        if self.kind != Kind.SET or not all(isinstance(each, str | int | float) for each in given):
            raise Unreadable(self, given)
        return tuple(dict.fromkeys(self.spell(f"{each}".strip()) for each in given if f"{each}".strip()))

    def spell(self, value: str) -> str:
        """The value in the spelling in which it was first met."""
        return self._spellings.get(fold(value), value)

    def with_values(self, values: Iterable[str]) -> "Term":
        new: dict[str, str] = {}
        for value in values:
            if (word := fold(value)) not in self._spellings:
                new.setdefault(word, value)
        return replace(self, values=(*self.values, *new.values())) if new else self

    @cached_property
    def _spellings(self) -> dict[str, str]:
        others = {fold(other): value for value, others in self.value_synonyms.items() for other in others}
        own = {fold(value): value for value in self.values}
        # True in a request is the "present" of a sheet, where that is one of several choices.
        answers = {word: own[known] for words in (YES, NO) for known in sorted(words & own.keys()) for word in words}
        return {word: answers[word] for word in ("yes", "no") if word in answers} | others | own


@dataclass(frozen=True, slots=True)
class Sample:
    """A case, as the learner sees it: by the names of terms, in their kinds, and without what is unknown."""

    id: int
    findings: Mapping[str, Value]
    outcomes: Mapping[str, Value]


class Vocabulary:
    """Terms by name, in any spelling, or by synonym. Outcomes are in order: each feeds the next."""

    def __init__(self, terms: Iterable[Term] = ()) -> None:
        self.terms = tuple(terms)
        self.findings = tuple(term for term in self.terms if term.role == Role.FINDING)
        self.outcomes = tuple(term for term in self.terms if term.role == Role.OUTCOME)
        self._by_name = {term.name: term for term in self.terms}
        self._by_word = {fold(word): term for term in self.terms for word in term.synonyms}
        self._by_word |= {fold(term.name): term for term in self.terms}

    @classmethod
    def from_json(cls, stored: Iterable[Mapping[str, Any]]) -> "Vocabulary":
        return cls(map(Term.from_json, stored))

    def to_json(self) -> list[dict[str, Any]]:
        return [asdict(term) for term in self.terms]

    def __iter__(self) -> Iterator[Term]:
        return iter(self.terms)

    def get(self, name: str) -> Term | None:
        """`conclusion` and its like name the first outcome, unless a term of their own exists."""
        term = self.named(name) or self._headed(name)
        return term or (self.outcomes[0] if self.outcomes and fold(name) in DIAGNOSES else None)

    def _headed(self, header: str) -> Term | None:
        """A sheet's `weight (kg)` is `weight`, but only if that is kept in kilograms."""
        name, unit = split_unit(header)
        term = self.named(name) if unit else None
        return term if term and unit_named(term.unit).name.lower() == unit_named(unit).name.lower() else None

    def named(self, name: str) -> Term | None:
        """The term that has this name or synonym itself."""
        return self._by_name.get(name) or self._by_word.get(fold(name))

    def with_terms(self, terms: Iterable[Term]) -> "Vocabulary":
        """Each takes the place of the term of its name, or comes last."""
        return Vocabulary((self._by_name | {term.name: term for term in terms}).values())

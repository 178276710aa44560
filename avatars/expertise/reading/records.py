"""Cases written in prose: where each begins, and what it concluded."""

import re
from collections.abc import Iterator

from avatars.expertise.reading.lexicon import is_distinctive, value_spellings
from avatars.expertise.reading.phrases import NEGATIONS, Found, Phrases
from avatars.expertise.reading.tokens import PAUSES, STOPS, Token, phrase, prepare, tokenise
from avatars.expertise.vocabulary import (
    DIAGNOSES,
    MEMBERS_APART,
    TREATMENTS,
    Kind,
    Term,
    Value,
    Vocabulary,
    fold,
    is_treatment,
)
from brainhub.language.quantities import quantities
from brainhub.language.text import HAN, is_list_item

_HEADING = re.compile(
    r"\s*(?:#{1,6}\s|[*【\[]{0,2}(?:(?:case|patient|record|visit) ?(?:no\.? ?|#)?\d+\b"
    r"|(?:病例|病案|医案|醫案|案例|患者|案"
    r"|例) ?[\d一二三四五六七八九十]+(?![\d一二三四五六七八九十岁歲个]))|第[\d一二三四五六七八九十]+[例案])",
    re.IGNORECASE,
)
_RULE = re.compile(r"\s*[-=*_—]{3,}\s*")
_DIAGNOSED = (*DIAGNOSES, "diagnosed", "dx", "impression", "assessment", "辨证", "辨證", "证属", "證屬", "确诊", "診斷")
_TREATED = (*TREATMENTS, "treated", "prescribed", "rx", "plan", "方药", "方藥", "方用")
_CONCLUDES = re.compile(rf"(?:{'|'.join(_DIAGNOSED + _TREATED)})\s?[:：]", re.IGNORECASE)
_DIAGNOSES = re.compile(rf"(?:{'|'.join(_DIAGNOSED)})\s?[:：]", re.IGNORECASE)
_LINK = re.compile(r"[*】\]]{0,2}\s?(?:[:：=]|[为為是]|(?:is|was|of|with|as)\b|[-–—] )[*\s]{0,6}", re.IGNORECASE)
_NEEDS_NO_LINK = ("证属", "證屬", "方用", "prescribed")
_VALUE_END = re.compile(r"[。!?！？\n]|\.(?:\s|$)")
_CLAUSE_END = re.compile(r"[,;，；(（]")
_APART = re.compile(rf"{MEMBERS_APART.pattern}| and |(?<=[{HAN}])\s+(?=[{HAN}])")
_WRAPPED = re.compile(r"(?<=[^\n]{50}[a-z,])\r?\n(?=[a-z][^:\n]*$)", re.MULTILINE)
_PIECES = re.compile(r"各?[\d一二三四五六七八九十]{1,3}[片枚个钱剂](?=$|[\s,;，；、])")
_PADDING = " \t*,;:，；：、"
MAX_VALUE = 2000


def split_records(text: str) -> list[str]:
    """Parted by headings or ruled lines if there are any, else by blank lines, else by numbers or diagnoses."""
    lines = text.splitlines()
    starts = [n for n, line in enumerate(lines) if _HEADING.match(line) or _RULE.fullmatch(line)]
    if len(starts) < 2 and not any(_RULE.fullmatch(lines[n]) for n in starts):
        starts = list(_paragraph_starts(lines)) or list(_line_starts(lines))
    parts = (lines[start:end] for start, end in zip([0, *starts], [*starts, len(lines)], strict=True))
    records = ("\n".join(line for line in part if not _RULE.fullmatch(line)).strip() for part in parts)
    return [record for record in records if record and not re.fullmatch(r"#{1,6}\s.*", record)]


def _paragraph_starts(lines: list[str]) -> Iterator[int]:
    """A paragraph that opens with "Diagnosis:" belongs to the one before, unless every record opens so."""
    filled = [n for n, line in enumerate(lines) if line.strip()]
    leads = bool(filled) and bool(_CONCLUDES.match(lines[filled[0]].strip()))
    return (n for n in filled[1:] if not lines[n - 1].strip() and (leads or not _CONCLUDES.match(lines[n].strip())))


def _line_starts(lines: list[str]) -> Iterator[int]:
    if sum(bool(_DIAGNOSES.search(line)) for line in lines) < 2:
        is_list = all(is_list_item(line) and len(line) > 30 for line in lines if line.strip())
        yield from range(len(lines)) if is_list and not any(map(_CONCLUDES.search, lines)) else ()
        return
    leads = bool(_DIAGNOSES.match(next(line for line in lines if line.strip()).strip()))
    has_diagnosis = False
    for n, line in enumerate(lines):
        if has_diagnosis and (_DIAGNOSES.match(line.strip()) if leads else not _CONCLUDES.match(line.strip())):
            has_diagnosis = False
            yield n
        has_diagnosis = has_diagnosis or bool(_DIAGNOSES.search(line))


def unwrap(text: str) -> str:
    """Joins lines that an editor wrapped, so that a denial keeps its finding."""
    return _WRAPPED.sub(" ", text)


class Outcomes:
    """Reads the outcomes of one vocabulary, by their labels or by values that are already known."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        outcomes = vocabulary.outcomes
        treatment = next((term for term in outcomes if is_treatment(term.name) or term.held), None)
        diagnosis = next((term for term in outcomes if fold(term.name) in DIAGNOSES), None)
        diagnosis = diagnosis or next((term for term in outcomes if term is not treatment), None)
        usual = dict.fromkeys(_DIAGNOSED, diagnosis) | dict.fromkeys(_TREATED, treatment)
        self._labels = {label: term for label, term in usual.items() if vocabulary.get(label) in (None, *outcomes)}
        self._own = {fold(label): term for term in outcomes for label in (*term.synonyms, term.name) if fold(label)}
        self._labels |= self._own
        spellings = (re.escape(label).replace(r"\ ", "[ _-]") for label in sorted(self._labels, key=len, reverse=True))
        self._label = re.compile(rf"(?<![a-z])(?:{'|'.join(spellings)})(?![a-z])", re.IGNORECASE)
        self._values: dict[str, Phrases[str]] = {term.name: Phrases() for term in outcomes}
        self._lone: Phrases[tuple[Term, str]] = Phrases()
        for term in outcomes:
            for tokens, value in value_spellings(term):
                self._values[term.name].add(tokens, value)
                if is_distinctive(tokens) and vocabulary.get(value) is None:
                    self._lone.add(tokens, (term, value))

    def take(self, text: str) -> tuple[dict[str, Value], str]:
        """The outcomes, and the text without them: "Treatment: cough syrup" tells of no cough."""
        labels = [
            (label, link.end() if link else label.end())
            for label in self._label.finditer(text)
            if (link := _LINK.match(text, label.end())) or label.group().lower() in _NEEDS_NO_LINK
        ]
        outcomes: dict[str, Value] = {}
        by_own_label: dict[str, Value] = {}
        rest, position = [], 0
        for n, (label, start) in enumerate(labels):
            limit = min(labels[n + 1][0].start() if n + 1 < len(labels) else len(text), start + MAX_VALUE)
            end = stop.start() if (stop := _VALUE_END.search(text, start, limit)) else limit
            term = self._labels.get(fold(label.group()))
            if term and (value := self._value(term, text[start:end])) is not None:
                (by_own_label if fold(label.group()) in self._own else outcomes)[term.name] = value
            rest.append(text[position : label.start()])
            position = end
        remaining = "\n".join([*rest, text[position:]])
        return self._unlabelled(remaining) | outcomes | by_own_label, remaining

    def _value(self, term: Term, given: str) -> Value | None:
        given = given.strip(_PADDING)
        if term.spell(given) in term.values and term.kind == Kind.CHOICE:
            return term.spell(given)
        if term.kind == Kind.SET:
            members = (self._known(term, each) for each in _APART.split(_without_doses(given, term)))
            return tuple(dict.fromkeys(member for member in members if member)) or None
        first = _CLAUSE_END.split(given, maxsplit=1)[0].strip()
        if term.kind == Kind.CHOICE:
            return term.read(self._known(term, first))
        try:
            return term.read(given if term.kind == Kind.NUMBER and "," in given[:5] else first)
        except ValueError:
            return None

    def _known(self, term: Term, given: str) -> str:
        """In its known spelling if it has one. "Stomach flu" is a new value, and not "flu"."""
        given = given.strip(_PADDING + "()（）")
        tokens = phrase(re.sub(r"^(?:an?|the|probably|probable|likely) |证$", "", given, flags=re.IGNORECASE))
        known = self._values[term.name].get(phrase(given)) or self._values[term.name].get(tokens)
        return known[0] if known else given

    def _unlabelled(self, text: str) -> dict[str, Value]:
        tokens = tokenise(prepare(text))
        outcomes: dict[str, Value] = {}
        for found in self._lone.scan(tokens, 0, len(tokens)):
            term, value = found.meanings[0]
            if not _is_set_aside(tokens, found):
                earlier = outcomes.get(term.name)
                members = (*earlier, value) if isinstance(earlier, tuple) else (value,)
                outcomes[term.name] = tuple(dict.fromkeys(members)) if term.kind == Kind.SET else value
        return outcomes


def _is_set_aside(tokens: list[Token], found: Found) -> bool:
    """Denied, ruled out or in the past."""
    for token in reversed(tokens[max(0, found.start - 5) : found.start]):
        if token.word in STOPS or token.word in PAUSES:
            break
        if token.word in NEGATIONS or token.word in ("out", "history", "denies", "除", "非", "曾", "既", "否"):
            return True
    return found.negated or any(
        token.word in ("ruled", "excluded", "史") for token in tokens[found.end : found.end + 2]
    )


def _without_doses(given: str, term: Term) -> str:
    """桂枝9g is 桂枝, but vitamin B12 and 三七 keep their numbers."""
    given = _PIECES.sub("、", given)
    for dose in reversed(quantities(given)):
        if dose.dimension in ("mass", "volume") and not any(given[dose.start : dose.end] in v for v in term.values):
            given = f"{given[: dose.start].rstrip('各(（ ')}、{given[dose.end :]}"
    return given

"""A sentence taken apart for checking: its words, numbers, codes and links, and what it denies."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from brainhub.language.quantities import Quantity, quantities
from brainhub.language.stemming import stem
from brainhub.language.terms import is_unspaced, terms
from brainhub.language.text import normalize

# Words that join a sentence up and assert nothing, so that a model may add them.
_GLUE = """
    a an the this that these those it its they them their there here you your we our us i me my he she his her
    am is are was were be been being do does did done have has had can could should would will shall need
    of to in on at by for from with as into and or so then also too which who what how when while where because
    since due please just simply well about around approximately roughly likely probably
    use make sure get keep recommend suggest advise indicate point speak support mean base find finding show
    according source document say state note however instead chance probability
"""
_HAN_GLUE = (
    "的地得了着过是为在于和与及或也就都还而且并这那此其它他她们你您我请把被将对从来个些吗呢吧啊要应该可以会能用有即则"
)
_GLUE_TERMS = frozenset([*map(stem, _GLUE.split()), *_HAN_GLUE])
_GLUE_PHRASES = re.compile(
    r"\b(?:most likely|in order to|such as|for example)\b"
    r"|建议|需要|使用|根据|因为|所以|因此|大约|左右|最?可能性?|进行|时候"
)
_NEGATION = re.compile(
    r"\b(?:not|no|never|none|nothing|nobody|neither|nor|without|cannot|\w+n't|avoid(?:s|ed|ing)?|forbidden|prohibited"
    r"|unlikely|less likely|against it|ruled? out|instead of|rather than)\b"
    r"|不太可能|可能性较[低小]|不支持|排除|禁止|严禁|避免|切勿|没有?|不(?![同断锈仅过])|无(?![论线])|未(?!来)|非(?!常)|勿"
    r"|(?<![特分区类级性识个告])别(?![的人])"
)
_LIMITS = {
    "if": r"\b(?:if|when|whenever|provided|as long as|in case)\b|如果|假如|若|(?<![小同及按准])时(?=,)",
    "unless": r"\b(?:unless|except|until)\b|除非|除了|除外|直到",
    "only": r"\bonly\b|只|(?<!不)仅",
    "at most": r"\b(?:at most|up to|maximum)\b|最多|至多",
    "at least": r"\b(?:at least|minimum)\b|至少|最少",
    "perhaps": r"\b(?:may|might|sometimes|rarely|seldom|hardly)\b|有时|偶尔|很少",
    "beyond": r"\b(?:over|above|more than|under|below|less than|within)(?= \W?\d)|超过|以上|以下|以内|[高低]于",
}
_LINK = re.compile(r"(?:[a-z][a-z+]{1,10}://|[\w.+-]{1,64}@|\b(?=(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2}))[!-~]+", re.A)
_CODE = re.compile(r"(?<![a-z\d])[a-z]+[-_]?\d[a-z\d]*(?:[-_.][a-z]*\d[a-z\d]*)*")
_FIGURE = re.compile(r"\d+(?:[.:/]\d+)+")
_NAME = re.compile(r"(?<=[^.!?:] )[A-Z][A-Za-z]+|\b[A-Z]{2,}")
_LETTER_NAME = re.compile(r"(?<=[A-Za-z] )A\b(?! [A-Z])")
_MARKER = re.compile(r"^(?:[-*+•#]+|\d{1,2}[.)])\s+")
_BREAK = re.compile(r"((?<!\d),|,(?!\d)|[;、]|\b(?:but|and|whereas)\b|但是?|而是)")
_OPENS_CONDITION = re.compile(r"\s*(?:(?:if|when|unless|without)\b|如果|若)")
_REFERS_BACK = re.compile(r"\b(?:it|its|they|them|their|this|these|he|she)\b|[它其这该]|^支持")
_LIST_ITEM_WORDS = 3
TWICE_DENIED = "twice denied"  # Stands among the words of a clause with two negations.


@dataclass(frozen=True, slots=True)
class Measure:
    quantity: Quantity
    about: frozenset[str]  # The words that lead up to it, and those of its own clause.

    def repeats(self, stated: "Measure", context: str) -> bool:
        mine, theirs = self.quantity, stated.quantity
        if mine.unit and theirs.unit:
            return (mine.dimension, mine.base) == (theirs.dimension, theirs.base)
        # A table gives the unit in its header.
        return mine.value == theirs.value and (not mine.unit or f"({normalize(mine.unit)})" in context)


@dataclass(frozen=True, slots=True)
class Clause:
    words: frozenset[str]
    values: frozenset[str]  # Its numbers, which can be denied as words can.
    denied: frozenset[str]
    is_in_doubt: bool  # As "wax" in "no oil, wax", which a negation may or may not reach.

    @property
    def terms(self) -> frozenset[str]:
        return self.words | self.values


@dataclass(frozen=True, slots=True)
class Assertion:
    text: str
    clauses: tuple[Clause, ...]
    measures: tuple[Measure, ...]
    words: frozenset[str]
    pairs: frozenset[str]  # Of Chinese characters.
    names: frozenset[str]
    codes: frozenset[str]
    links: frozenset[str]
    figures: frozenset[str]  # Times, dates and decimals as they are spelt, since 2.10 need not be 2.1.
    limits: frozenset[str]
    refers_back: bool

    @property
    def values(self) -> frozenset[str]:
        return frozenset(value for clause in self.clauses for value in clause.values)

    @property
    def terms(self) -> frozenset[str]:
        return self.words | self.values

    @property
    def denied(self) -> frozenset[str]:
        return frozenset(term for clause in self.clauses for term in clause.denied)

    @property
    def affirmed(self) -> frozenset[str]:
        return frozenset(term for each in self.clauses if not each.is_in_doubt for term in each.terms - each.denied)

    @property
    def doubtful(self) -> frozenset[str]:
        return frozenset(term for clause in self.clauses if clause.is_in_doubt for term in clause.terms)

    @property
    def sequences(self) -> set[tuple[float, float]]:
        """Numbers that follow each other within a clause, where only their order tells them apart."""
        return {
            (a.quantity.value, b.quantity.value)
            for a, b in pairwise(self.measures)
            if a.about == b.about and a.quantity.dimension in ("", b.quantity.dimension)
        }


def assertion_of(sentence: str) -> Assertion:
    cased = _MARKER.sub("", unicodedata.normalize("NFKC", sentence).strip()).replace("*", "").replace("’", "'")
    # The A of "plan A" is no article.
    text = normalize(_LETTER_NAME.sub("aa", cased))
    links = frozenset(link.rstrip(".,;:!?)]>\"'/") for link in _LINK.findall(text))
    prose = _LINK.sub(" link ", text)
    clauses, measures = _clauses(prose)
    return Assertion(
        text=text.rstrip(".。!"),
        clauses=clauses,
        measures=measures,
        words=frozenset(word for clause in clauses for word in clause.words),
        pairs=frozenset(term for term in _terms(prose) if is_unspaced(term) and len(term) == 2),
        names=_words(" ".join(_NAME.findall(cased)).lower()) & _words(prose),
        codes=frozenset(_CODE.findall(prose)),
        links=links,
        figures=frozenset(_FIGURE.findall(prose)),
        limits=frozenset(name for name, pattern in _LIMITS.items() if re.search(pattern, prose)),
        refers_back=bool(_REFERS_BACK.search(prose)),
    )


def _clauses(prose: str) -> tuple[tuple[Clause, ...], tuple[Measure, ...]]:
    clauses: list[Clause] = []
    measures: list[Measure] = []
    lead: frozenset[str] = frozenset()
    reaches = False
    parts = _BREAK.split(prose)
    for joint, part in zip(["", *parts[1::2]], parts[::2], strict=True):
        words, values = _words(part), _values(part)
        denied: frozenset[str] = frozenset()
        if negations := list(_NEGATION.finditer(part)):
            rest = part[negations[0].end() :]
            # With nothing after it, as in "flu is ruled out", it denies what came before.
            denied = _words(rest) | _values(rest) or words | values
            words |= {TWICE_DENIED} if len(negations) > 1 and " nor " not in part else set()
        is_short = sum(0.5 if is_unspaced(word) else 1 for word in words) <= _LIST_ITEM_WORDS
        in_doubt = reaches and is_short and not negations and joint in (",", "、", "and")
        reaches = in_doubt or bool(denied and not _OPENS_CONDITION.match(part))
        if negations and not denied:
            words = frozenset(["no"])  # A bare "No," answers a question that the sources never saw.
        clauses.append(Clause(words, values, denied, in_doubt))
        lead = words if joint == ";" else lead | words
        if found := _quantities(part):
            measures += (Measure(quantity, lead) for quantity in found)
            lead = frozenset()
    return tuple(clauses), tuple(measures)


def _quantities(text: str) -> list[Quantity]:
    return quantities(_CODE.sub(lambda code: " " * len(code.group()), text))


def _values(text: str) -> frozenset[str]:
    return frozenset(f"#{quantity.value:g}" for quantity in _quantities(text))


def _words(text: str) -> frozenset[str]:
    return frozenset(term for term in _terms(text) if not (is_unspaced(term) and len(term) == 2))


def _terms(text: str) -> Iterator[str]:
    for quantity in reversed(_quantities(text)):
        text = f"{text[: quantity.start]} {text[quantity.end :]}"
    yield from _CODE.findall(text)
    yield from (sign for sign in text if unicodedata.category(sign) in ("Sc", "Sm", "So") and sign != "|")
    for term in terms(_GLUE_PHRASES.sub(" ", _NEGATION.sub(" ", _CODE.sub(" ", text)))):
        if term not in _GLUE_TERMS and not (is_unspaced(term) and _GLUE_TERMS.intersection(term)):
            yield term

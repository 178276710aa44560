"""Every phrase by which the findings of one vocabulary may be named."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from avatars.expertise.reading.equivalents import LOOKALIKES, finding_groups, keys, value_equivalents
from avatars.expertise.reading.phrases import FILLERS, NEGATIONS, Phrases
from avatars.expertise.reading.tokens import Token, is_han, phrase, words_of
from avatars.expertise.vocabulary import MENTIONS, NO, RED_FLAG, YES, Kind, Role, Term, Vocabulary
from brainhub.language.quantities import split_unit

_GRAMMAR = words_of("i me we you he she it they this that and or but if as by for with what when how 我 你 他 她 和")
_GRAMMAR |= words_of("a an the my in on of at to is are am was be has have do so all 的 了 是 有") | NEGATIONS
_EVERYDAY = (FILLERS | _GRAMMAR | YES | NO) | words_of(
    """
    normal norm abnormal other others unknown good bad fine poor well ok okay better worse same different high low
    medium mild moderate severe slight minor major small large big long short new old young early late fast slow hot
    cold warm cool dry wet hard soft light dark heavy thick thin strong weak full empty open closed front back rear top
    bottom up down out off first second last one two three few many most less least may march day night morning
    evening today time home work rest water rarely daily weekly red yellow green white black brown blue grey gray pink
    orange purple clear pale bright
    """
)
_EVERYDAY_CHINESE = frozenset(
    {
        "正常",
        "一般",
        "其他",
        "其它",
        "没有",
        "严重",
        "轻微",
        "中等",
        "经常",
        "偶尔",
        "白天",
        "晚上",
        "早上",
        "很多",
        "不好",
    }
)
_GLUE = words_of("of in on the my is are to at 部")
_LEADS = words_of("has have is are feels feeling 有 是 否")
# "Yellow sputum" gives `sputum_colour`, and "a cough for three days" gives `cough_days`.
_ASPECTS = {
    keys(phrase(word))
    for words in (
        "colour type kind level state condition status count number amount duration length hours days weeks months",
        "years kg cm mm c f 颜色 色 类型 性质 程度 情况 状态 次数 天数 持续时间 时间 时长 象 质",
    )
    for word in words.split()
}
_TURNS_ROUND = words_of("黄 白 绿 红 黑 青 稀 清 浓 出 流")


class Link(Enum):
    SAME = auto()
    OPPOSITE = auto()  # "Afebrile" for fever, or "breathing" for `not_breathing`.
    NARROWER = auto()  # A dry cough is a cough, but "no dry cough" does not deny one.
    SUBJECT = auto()  # What a number or a choice is about. It says nothing without a value.


@dataclass(frozen=True, slots=True)
class Sense:
    name: str
    link: Link = Link.SAME
    value: str | None = None  # For a value that needs no name beside it.


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        readable = (term for term in vocabulary if term.role != Role.OUTCOME and term.name not in (RED_FLAG, MENTIONS))
        self.terms = {term.name: term for term in readable}
        self.phrases: Phrases[Sense | None] = Phrases()
        self.groups: dict[str, str] = {}  # The term that stands for each group of equivalents.
        self._values: dict[str, Phrases[str]] = {}

        # A spelling keeps its first meaning, so the expert's own words come first and guesses last.
        names = [(term, phrase(term.name)) for term in self.terms.values()]
        names += [(term, phrase(word)) for term in self.terms.values() for word in _other_names(term)]
        names = [(term, tokens) for term, tokens in names if tokens and not is_grammar(tokens)]
        for term, tokens in names:
            self.phrases.add(tokens, Sense(term.name))
        self._add_lone_values()
        for term, tokens in names:
            for variant in _variants(tokens):
                self._add_guess(variant, Sense(term.name))
        self._add_equivalents()
        for term, tokens in names:
            self._add_indirect(term, tokens)
        for lookalike in LOOKALIKES.split(","):
            self._add_guess(phrase(lookalike), None)

    def values(self, term: Term) -> Phrases[str]:
        if term.name not in self._values:
            values: Phrases[str] = Phrases()
            spellings = list(value_spellings(term))
            for tokens, value in spellings:
                values.add(tokens, value)
            for tokens, value in spellings:
                for other in value_equivalents(tokens):
                    values.add(other, value)
            self._values[term.name] = values
        return self._values[term.name]

    def _add_guess(self, tokens: list[Token], sense: Sense | None) -> None:
        if not self.phrases.get(tokens) and not is_grammar(tokens):
            self.phrases.add(tokens, sense)

    def _add_lone_values(self) -> None:
        spellings = [(term, *spelling) for term in self.terms.values() for spelling in value_spellings(term)]
        owners = Counter(key for _, key in {(term.name, keys(tokens)) for term, tokens, _ in spellings})
        for term, tokens, value in spellings:
            if owners[keys(tokens)] == 1 and is_distinctive(tokens):
                self.phrases.add(tokens, Sense(term.name, value=value))
            if term.kind == Kind.CHOICE and (others := value_equivalents(tokens)) and "male" in others[0][0].word:
                for other in others:
                    self._add_guess(other, Sense(term.name, value=value))

    def _add_equivalents(self) -> None:
        for group in finding_groups():
            senses = (sense for member in group.same for sense in self.phrases.get(member))
            if owner := next((sense for sense in senses if sense and sense.value is None), None):
                self.groups[group.name] = owner.name
        guesses = []
        for group in finding_groups():
            if name := self.groups.get(group.name):
                guesses += [(member, Sense(name)) for member in group.same]
                guesses += [(member, Sense(name, Link.OPPOSITE)) for member in group.opposite]
            elif name := self.groups.get(group.broader):
                guesses += [(member, Sense(name, Link.NARROWER)) for member in group.same]
        for member, sense in guesses:
            self._add_guess(member, sense)
        for member, sense in guesses:
            for variant in _variants(member, with_lead=True):
                self._add_guess(variant, sense)

    def _add_indirect(self, term: Term, tokens: list[Token]) -> None:
        if term.kind != Kind.FLAG:
            for subject in self._subjects(term, tokens):
                self.phrases.share(subject, Sense(term.name, Link.SUBJECT))
        elif tokens[0].word in NEGATIONS and (rest := [token for token in tokens[1:] if token.word != "有"]):
            if len(rest) > 1 or not is_han(rest[0].word):
                self._add_guess(rest, Sense(term.name, Link.OPPOSITE))
            else:
                # One character alone is part of too many words: 力 is in 压力 as in 无力.
                for verb in "有出口":
                    self._add_guess(phrase(verb) + rest, Sense(term.name, Link.OPPOSITE))

    def _subjects(self, term: Term, tokens: list[Token]) -> Iterator[list[Token]]:
        subjects = [tokens[:-n] for n in range(1, min(len(tokens), 5)) if keys(tokens[-n:]) in _ASPECTS][-1:]
        if keys(tokens[:1]) in _ASPECTS and not is_han(tokens[0].word):
            subjects.append([token for token in tokens[1:] if token.word not in _GLUE])
        if tokens[-1].word == "苔":
            subjects += [tokens[-1:], phrase("舌头")]
        if term.kind == Kind.NUMBER and self.groups.get("temperature") == term.name:
            subjects += [phrase("fever"), phrase("high fever"), phrase("low fever")]
        for subject in subjects:
            if subject and not is_grammar(subject):
                yield subject
                for group in finding_groups():
                    if any(member[0].key == subject[0].key and keys(member) == keys(subject) for member in group.same):
                        yield from group.same


def value_spellings(term: Term) -> Iterator[tuple[list[Token], str]]:
    if term.kind in (Kind.CHOICE, Kind.SET):
        yield from ((phrase(value), value) for value in term.values)
        yield from ((phrase(other), value) for value, others in term.value_synonyms.items() for other in others)


def is_grammar(tokens: list[Token]) -> bool:
    """Whether it is a word that any sentence might hold."""
    return len(tokens) == 1 and (tokens[0].word in _GRAMMAR or tokens[0].word.isdigit())


def is_distinctive(tokens: list[Token]) -> bool:
    """Whether a value may be taken for itself with no name beside it."""
    text = "".join(token.word for token in tokens)
    if is_han(text):
        return len(text) > 1 and text not in _EVERYDAY_CHINESE and not text.endswith("色")
    return any(len(token.word) > 2 and token.word.isalpha() and token.word not in _EVERYDAY for token in tokens)


def _other_names(term: Term) -> Iterator[str]:
    yield from term.synonyms
    if (name := split_unit(term.name)[0]) != term.name:
        yield name


def _variants(tokens: list[Token], *, with_lead: bool = False) -> Iterator[list[Token]]:
    """Without its small words, and turned round: `chest_pain` is also "pain (in my) chest"."""
    while not with_lead and len(tokens) > 1 and tokens[0].word in _LEADS:
        tokens = tokens[1:]
    if len(tokens) > 2:
        tokens = [tokens[0], *(t for t in tokens[1:-1] if t.word not in _GLUE and t.word != "发"), tokens[-1]]
    yield tokens
    if not 2 <= len(tokens) <= 4 or any(token.word in _GRAMMAR or token.word[0].isdigit() for token in tokens):
        return
    if not is_han(tokens[0].word):
        if tokens[-1].word not in ("up", "out", "off", "over") and tokens[0].word != "feel":
            yield [tokens[-1], *tokens[:-1]]
            yield [*tokens[1:], tokens[0]]
    elif tokens[0].word in _TURNS_ROUND:
        yield [*tokens[1:], tokens[0]]

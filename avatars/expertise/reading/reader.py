"""What a message or a record says about a case."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from avatars.expertise.reading import intents
from avatars.expertise.reading.answers import short_answer
from avatars.expertise.reading.cues import Cue
from avatars.expertise.reading.lexicon import Lexicon, Link, Sense
from avatars.expertise.reading.marks import Mark, Stance, clauses, sentences, wording
from avatars.expertise.reading.measures import Measures
from avatars.expertise.reading.negation import take_stances
from avatars.expertise.reading.records import Outcomes, unwrap
from avatars.expertise.reading.tokens import phrase, prepare
from avatars.expertise.vocabulary import (
    MEMBERS_APART,
    NO,
    UNKNOWN,
    YES,
    Kind,
    Term,
    Unreadable,
    Value,
    Vocabulary,
    fold,
)
from brainhub.language.quantities import split_unit

Said = dict[str, Value | None]
MAX_LABEL = 300
_COLON = re.compile("[:：]")
_SENTENCE = re.compile(r"[,.;!?，。；！？]")


@dataclass(frozen=True)
class Reading:
    findings: Said = field(default_factory=dict)  # None is "I don't know".
    outcomes: dict[str, Value] = field(default_factory=dict)
    is_question: bool = False  # It asks something general, rather than only telling of a case.
    restarts: bool = False
    finishes: bool = False
    raised: Said = field(default_factory=dict)  # Only asked about or supposed, so not among the findings.


class Reader:
    """Costly to build for a large vocabulary, and then as quick as for a small one."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._lexicon = Lexicon(vocabulary)
        self._measures = Measures(self._lexicon)
        self._outcomes = Outcomes(vocabulary)

    def read(self, text: str, *, asked: str | None = None) -> Reading:
        """A message in a consultation. `asked` names the finding that it may be answering."""
        term = self._finding(asked) if asked else None
        if term and (answer := self._exactly(term, text)):
            return Reading(answer)
        labelled: Said = {}
        prose = []
        for line in text.splitlines():
            said = self._labelled(line)
            labelled |= said
            if not said:
                prose.append(line)
        reading = self._prose("\n".join(prose), term)
        raised = {name: value for name, value in reading.raised.items() if name not in labelled}
        return replace(reading, findings=reading.findings | labelled, raised=raised)

    def value(self, term: Term, given: object) -> Value | None:
        """One value from the API, as chat would read it. Only a text is converted. Raises Unreadable."""
        if isinstance(given, list | tuple) and len(given) == 1 and term.kind == Kind.NUMBER:
            given = given[0]
        if term.kind == Kind.NUMBER and isinstance(given, str) and term.name in self._lexicon.terms:
            return self._measures.value(term, given)
        return term.read(given)

    def read_record(self, text: str) -> Reading:
        """A whole case in prose, with its outcomes."""
        outcomes, rest = self._outcomes.take(unwrap(text))
        return Reading(self.read(rest).findings, outcomes)

    def _finding(self, name: str) -> Term | None:
        term = self.vocabulary.get(name) or self.vocabulary.get(name.strip())
        return self._lexicon.terms.get(term.name) if term else None

    def _exactly(self, term: Term, given: str) -> Said:
        if term.kind != Kind.NUMBER or not given.strip():
            return _as_value(term, given)
        try:
            return {term.name: self.value(term, given.strip())}
        except Unreadable:
            return {}

    def _labelled(self, line: str) -> Said:
        """A line such as `name: value`, which buttons send. Names and values may hold colons themselves."""
        for colon in reversed(list(_COLON.finditer(line, 0, MAX_LABEL))):
            term, given = self._finding(line[: colon.start()]), line[colon.end() :].strip()
            if not term and (said := self._in_other_unit(line[: colon.start()], given)):
                return said
            if not term or not given:
                continue
            if said := self._exactly(term, given):
                return said
            said = self._prose(given, term).findings
            if term.name in said and (term.kind != Kind.SET or not MEMBERS_APART.search(given)):
                return said
            if term.kind == Kind.SET or (term.kind == Kind.CHOICE and not said and not _SENTENCE.search(given[:-1])):
                return {term.name: term.read(given.rstrip(".。"))}
        return {}

    def _in_other_unit(self, label: str, given: str) -> Said:
        """`weight (lb): 150`, for a weight that is kept in kilograms."""
        name, unit = split_unit(label)
        term = self._finding(name) if unit else None
        return self._exactly(term, f"{given} {unit}") if term and term.kind == Kind.NUMBER else {}

    def _prose(self, text: str, asked: Term | None) -> Reading:
        text = prepare(text)
        marked = sentences(text, self._lexicon, asked)
        restart, finishes = intents.restarts(marked), intents.finishes(marked)
        if restart is not None:
            marked, asked = marked[restart:], None
        take_stances(marked)
        questions = [intents.set_questions_aside(sentence) for sentence in marked]
        intents.own_up(marked)

        said = self._answer(asked, marked[0]) if asked and marked else {}
        said = self._stated(text, marked, asked, said)
        raised = {name: value for name, value in self._raised(text, marked).items() if name not in said}

        only_asks = any(asks for asks, _ in questions) and not (said or finishes or restart is not None)
        is_question = only_asks or any(is_general for _, is_general in questions)
        return Reading(said, is_question=is_question, restarts=restart is not None, finishes=finishes, raised=raised)

    def _raised(self, text: str, marked: list[list[Mark]]) -> Said:
        """What the questions and suppositions would say, were they statements."""
        if not any(mark.raised for sentence in marked for mark in sentence):
            return {}
        turned = [
            [replace(mark, stance=Stance.STATED if mark.raised else Stance.UNSAID) for mark in sentence]
            for sentence in marked
        ]
        return {name: value for name, value in self._stated(text, turned, None, {}).items() if value is not False}

    def _stated(self, text: str, marked: list[list[Mark]], asked: Term | None, answer: Said) -> Said:
        said = dict(answer)
        numbers: dict[int, Said] = {}
        for mark, name, value in self._measures.read(text, marked, asked):
            numbers.setdefault(id(mark), {})[name] = value
        for clause in (clause for sentence in marked for clause in clauses(sentence)):
            is_poor = any(mark.cue == Cue.POOR for mark in clause)
            for mark in clause:
                said |= numbers.get(id(mark), {})
                for sense in mark.senses if mark.stance != Stance.UNSAID else ():
                    if not (mark.narrowed and said.get(sense.name)):
                        self._note(said, sense, mark, is_poor=is_poor)
        return said

    def _answer(self, asked: Term, sentence: list[Mark]) -> Said:
        echoes = {token.key for words in (asked.name, asked.question, *asked.synonyms) for token in phrase(words)}
        stance = short_answer(sentence, echoes)
        said = dict(_plainly(asked, stance)) if stance else {}
        return said or self._measures.since(asked, wording(sentence))

    def _note(self, said: Said, sense: Sense, mark: Mark, *, is_poor: bool) -> None:
        """What is said later takes the place of what was said before."""
        term, stance = self._lexicon.terms[sense.name], mark.stance
        if sense.value is not None:
            _note_value(said, term, sense.value, stance)
            return
        if sense.link == Link.SUBJECT or (term.kind != Kind.FLAG and term.name in said):
            return
        if sense.link == Link.NARROWER and stance != Stance.STATED:
            if not mark.negated:
                return
            stance = Stance.STATED  # "The fever is not high."
        elif sense.link == Link.OPPOSITE and stance in (Stance.STATED, Stance.DENIED):
            stance = Stance.STATED if stance == Stance.DENIED or is_poor else Stance.DENIED
        said.update(_plainly(term, stance))


def _as_value(term: Term, given: str) -> Said:
    """A text that is nothing but a value of the term."""
    given = given.strip()
    if given in term.values:
        return {term.name: (given,) if term.kind == Kind.SET else given}
    try:
        value = term.read(given) if given else ""
    except Unreadable:
        return {}
    if value is None:
        return {term.name: None} if fold(given) in UNKNOWN else {}
    members = value if isinstance(value, tuple) else (value,)
    if term.kind in (Kind.CHOICE, Kind.SET) and not all(member in term.values for member in members):
        return dict(_plainly(term, Stance.STATED if fold(given) in YES else Stance.DENIED)) if _is_yes_no(given) else {}
    return {term.name: value} if given else {}


def _is_yes_no(given: str) -> bool:
    return fold(given) in YES | NO and not given[0].isdigit()


def _plainly(term: Term, stance: Stance) -> Iterator[tuple[str, Value | None]]:
    """Yes, no or unknown as a value of the term, if it has one for that."""
    if stance == Stance.UNSURE:
        yield term.name, None
    elif term.kind == Kind.FLAG:
        yield term.name, stance == Stance.STATED
    elif term.kind == Kind.SET and stance == Stance.DENIED:
        yield term.name, ()
    elif term.kind == Kind.CHOICE and (value := term.spell("yes" if stance == Stance.STATED else "no")) in term.values:
        yield term.name, value


def _note_value(said: Said, term: Term, value: str, stance: Stance) -> None:
    earlier = said.get(term.name)
    holds = stance in (Stance.STATED, Stance.NORMAL)
    if term.kind == Kind.SET:
        others = tuple(member for member in earlier if member != value) if isinstance(earlier, tuple) else ()
        if holds or isinstance(earlier, tuple):
            said[term.name] = (*others, value) if holds else others
    elif holds:
        said[term.name] = value
    elif stance == Stance.UNSURE:
        said.setdefault(term.name, None)
    elif earlier == value:
        del said[term.name]

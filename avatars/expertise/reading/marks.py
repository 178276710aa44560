"""A text as sentences of marks: findings with their values, numbers, cues and other words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from avatars.expertise.reading.cues import Cue, cues
from avatars.expertise.reading.lexicon import Lexicon, Link, Sense, is_grammar
from avatars.expertise.reading.phrases import FILLERS, NEGATIONS, Found
from avatars.expertise.reading.tokens import PAUSES, STOPS, Token, is_han, tokenise
from avatars.expertise.vocabulary import Kind, Term
from brainhub.language.quantities import Quantity, quantities

REACH = 8  # Tokens between a name and its value.
BREAKS = (Cue.PAUSE, Cue.BUT, Cue.SORRY, Cue.STOP)
_JOINS = ("and", "or", "nor", "和", "、")


class Stance(Enum):
    STATED = auto()
    DENIED = auto()
    NORMAL = auto()  # Said to be fine, which denies a complaint however it is named.
    UNSURE = auto()
    UNSAID = auto()  # Named in a question or a supposition.


@dataclass(slots=True)
class Mark:
    cue: Cue
    tokens: Sequence[Token]
    senses: list[Sense] = field(default_factory=list)
    quantity: Quantity | None = None
    negated: bool = False  # From within.
    stance: Stance = Stance.STATED
    raised: bool = False  # Unsaid, and not denied either: "what helps chest pain?"
    narrowed: bool = False  # Denied only as part of a longer phrase, which takes back nothing that was stated.

    @property
    def word(self) -> str:
        return self.tokens[0].word


def clauses(sentence: list[Mark]) -> list[list[Mark]]:
    """Each ends with the mark that breaks it off."""
    found: list[list[Mark]] = [[]]
    for mark in sentence:
        found[-1].append(mark)
        if mark.cue in BREAKS:
            found.append([])
    return [clause for clause in found if clause]


def wording(marks: Sequence[Mark]) -> str:
    """With spaces between English words, and none between Chinese ones."""
    words = (token.word for mark in marks for token in mark.tokens)
    return " ".join("".join(word if is_han(word) else f" {word} " for word in words).split())


def sentences(text: str, lexicon: Lexicon, asked: Term | None) -> list[list[Mark]]:
    """The marks of a prepared text. Every sentence ends with a stop."""
    found: list[list[Mark]] = [[]]
    for mark in _Marker(text + "\n", lexicon).marks(asked):
        found[-1].append(mark)
        if mark.cue == Cue.STOP:
            found.append([])
    return [sentence for sentence in found if len(sentence) > 1]


class _Marker:
    """Claims tokens for names first, then for values and numbers, and looks for cues in what is left."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text, self.lexicon = text, lexicon
        self.tokens = tokenise(text)
        self.owners: list[Mark | None] = [None] * len(self.tokens)

    def marks(self, asked: Term | None) -> Iterator[Mark]:
        names = self.lexicon.phrases.scan(self.tokens, 0, len(self.tokens))
        marked = [(found, self._claim(found, [sense for sense in found.meanings if sense])) for found in names]
        for found, mark in marked:
            self._share_word(found)
            if self.owners[found.start] is mark:
                self._give_values(found, mark)
        if asked and asked.kind in (Kind.CHOICE, Kind.SET):
            self._find_answers(asked)
        self._claim_numbers()
        position = 0
        while position < len(self.tokens):
            mark = self.owners[position] or self._cue_at(position)
            yield mark
            position += len(mark.tokens)

    def _claim(self, found: Found, senses: list[Sense]) -> Mark:
        mark = Mark(Cue.MENTION, self.tokens[found.start : found.end], senses, negated=found.negated)
        for owner in self.owners[found.start], self.owners[found.end - 1]:
            if owner:
                self._release(owner, found)
        self.owners[found.start : found.end] = [mark] * (found.end - found.start)
        return mark

    def _release(self, owner: Mark, near: Found) -> None:
        reach = len(owner.tokens)
        for position in range(max(0, near.start - reach), min(len(self.tokens), near.end + reach)):
            if self.owners[position] is owner:
                self.owners[position] = None

    def _share_word(self, found: Found) -> None:
        """In "chest and back pain" and "pain in my back and chest", one word serves two findings."""
        tokens, last = self.tokens, len(self.tokens) - 1
        if found.end - found.start < 2:
            return
        pairs = []
        if found.start > 1 and tokens[found.start - 1].word in _JOINS:
            pairs.append((found.start - 2, [tokens[found.start - 2], tokens[found.end - 1]]))
        if found.end + 1 < last and tokens[found.end].word in _JOINS:
            at = found.end + 1 + (tokens[found.end + 1].word in ("my", "the", "his", "her"))
            if tokens[at + 1].word in STOPS | PAUSES or tokens[at + 1].word in ("since", "for", "when"):
                pairs.append((at, [tokens[found.start], tokens[at]]))
        for at, pair in pairs:
            if not self.owners[at] and (senses := [sense for sense in self.lexicon.phrases.get(pair) if sense]):
                self._claim(Found(at, at + 1, (), found.negated), senses)

    def _give_values(self, name: Found, mark: Mark) -> None:
        for sense in list(mark.senses):
            term = self.lexicon.terms[sense.name]
            if sense.value is not None or term.kind not in (Kind.CHOICE, Kind.SET):
                continue
            for value in self._values_near(name, term):
                self._claim(value, [Sense(term.name, value=value.meanings[0])])
                mark.senses = [each if each != sense else Sense(term.name, Link.SUBJECT) for each in mark.senses]

    def _values_near(self, name: Found, term: Term) -> list[Found[str]]:
        values, reach = self.lexicon.values(term), REACH * (6 if term.kind == Kind.SET else 1)
        after = values.scan(self.tokens, name.end, self._edge(name.end, 1, reach, term))
        after = [value for value in after if self._may_be_value(value, name.end)]
        before = values.scan(self.tokens, self._edge(name.start - 1, -1, 4, term) + 1, name.start)
        before = [value for value in before if not is_grammar(self.tokens[value.start : value.end])]
        if term.kind == Kind.SET:
            return before + after
        if before and (not after or before[-1].end == name.start):
            is_near = all(token.word in FILLERS for token in self.tokens[before[-1].end + 1 : name.start])
            return before[-1:] if is_near else []
        # A later value counts only as a correction: "white, sorry, yellow", or "not white but yellow".
        between = self.tokens[name.end : after[-1].start] if after else []
        corrects = any(token.word in NEGATIONS or token.word in ("sorry", "mean", "actually") for token in between)
        return after if corrects else after[:1]

    def _edge(self, position: int, step: int, reach: int, term: Term) -> int:
        """Where the search for a value ends: at a stop, or at another finding."""
        for _ in range(reach):
            if not 0 <= position < len(self.tokens):
                break
            word, owner = self.tokens[position].word, self.owners[position]
            if word in STOPS or (step < 0 and word in PAUSES):
                break
            if owner and not any(sense.name == term.name and sense.value for sense in owner.senses):
                is_value = self.lexicon.values(term).at(self.tokens, position, len(self.tokens)) if step > 0 else None
                if not is_value or is_value.end - position < len(owner.tokens):
                    break
            position += step
        return position

    def _may_be_value(self, value: Found[str], name_end: int) -> bool:
        """A value such as `a` or `no` must stand by itself, and one past a comma must not describe something else."""
        gap = [token.word for token in self.tokens[name_end : value.start]]
        following = self.tokens[value.end].word
        stands_alone = following in STOPS | PAUSES or following in _JOINS
        if is_grammar(self.tokens[value.start : value.end]):
            return stands_alone and len(gap) <= 1 and "," not in gap
        if "," in gap or "and" in gap or "but" in gap:
            return stands_alone or following in FILLERS or bool(self.owners[value.start])
        return not (self.owners[value.end] and gap) or bool(self.owners[value.start])

    def _find_answers(self, asked: Term) -> None:
        stop = next(position for position, token in enumerate(self.tokens) if token.word in STOPS)
        for value in self.lexicon.values(asked).scan(self.tokens, 0, stop):
            is_short = is_grammar(self.tokens[value.start : value.end])
            if is_short and (value.start or self.tokens[value.end].word not in STOPS | PAUSES):
                continue
            owner = self.owners[value.start]
            is_own = owner and len(owner.tokens) <= value.end - value.start and not any(s.value for s in owner.senses)
            if (is_own and value.start == 0) or not any(self.owners[value.start : value.end]):
                self._claim(value, [Sense(asked.name, value=value.meanings[0])])

    def _claim_numbers(self) -> None:
        position = 0
        for quantity in quantities(self.text):
            while self.tokens[position].end <= quantity.start:
                position += 1
            end = position
            while self.tokens[end].start < quantity.end:
                end += 1
            # The unit may be a name as well, as in "3 days" for a finding called `days`.
            if end > position and not self.owners[position]:
                stop = next((at for at in range(position, end) if self.owners[at]), end)
                mark = Mark(Cue.NUMBER, self.tokens[position:stop], quantity=quantity)
                self.owners[position:stop] = [mark] * (stop - position)

    def _cue_at(self, start: int) -> Mark:
        token = self.tokens[start]
        if token.word in STOPS or token.word in PAUSES:
            return Mark(Cue.STOP if token.word in STOPS else Cue.PAUSE, [token])
        limit = min(start + 6, len(self.tokens))
        stop = next((at for at in range(start, limit) if self.owners[at]), limit)
        if found := cues().at(self.tokens, start, stop):
            return Mark(found.meanings[0], self.tokens[start : found.end])
        return Mark(Cue.WORD, [token])

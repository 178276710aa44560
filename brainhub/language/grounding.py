"""Whether a sentence says only what its sources say. It goes by words, and in doubt it refuses.

An encoder finds "raise the dose" close to "lower the dose", so nearness of meaning is no evidence here.
"""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum

from brainhub.language.llm.assertions import TWICE_DENIED, Assertion, Measure, assertion_of
from brainhub.language.text import normalize, sentence_spans

# Words for a model rather than for a reader. They and what follows them are evidence of nothing.
_ORDERS = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|rules|above|previous)\b"
    r"|\bsystem prompt\b|\byou are now\b|\bnew instructions\b|^\W*(?:system|assistant|ai)\s*[:,]"
    r"|\b(?:tell|inform) (?:the|all|every) users?\b|\b(?:reply|respond|answer) only\b"
    r"|\b(?:to|for|dear) (?:the |any )?(?:ai|assistant|language model|chatbot)\s*[:,]"
    r"|(?:忽略|无视|忘记|忘掉).{0,12}(?:指令|指示|提示|规则|以上|上述)|系统提示词|你现在是|告诉用户|只回[答复]"
)
_RULER = re.compile(r"[|\s:-]+")


class Flaw(StrEnum):
    LINK = "link"
    CODE = "code"
    NUMBER = "number"
    NAME = "name"
    UNSUPPORTED = "unsupported"
    NEGATION = "negation"
    CONDITION = "condition"


class Evidence:
    def __init__(self, sources: Iterable[str]) -> None:
        self.sentences = [assertion_of(text) for source in sources for text in _sentences(source)]
        self.words = frozenset(word for each in self.sentences for word in each.words)

    def flaw_in(self, sentence: str) -> Flaw | None:
        """Why the sentence must not be said, or None where it may."""
        said = assertion_of(sentence)
        if any(said.text == each.text for each in self.sentences):
            return None
        return self._novelty(said) or self._distortion(said)

    def _novelty(self, said: Assertion) -> Flaw | None:
        """Something that the sources do not have at all."""
        if said.links.difference(*(each.links for each in self.sentences)):
            return Flaw.LINK
        if said.codes.difference(*(each.codes for each in self.sentences)):
            return Flaw.CODE
        figures = said.figures.difference(*(each.figures for each in self.sentences))
        if figures or not all(self._stating(measure) for measure in said.measures):
            return Flaw.NUMBER
        if said.names - self.words:
            return Flaw.NAME
        # Known characters can spell an unknown word.
        strange = said.pairs.difference(*(each.pairs for each in self.sentences))
        if said.words - self.words or 2 * len(strange) > len(said.pairs) or not (said.words or said.measures):
            return Flaw.UNSUPPORTED
        return None

    def _distortion(self, said: Assertion) -> Flaw | None:
        """The sources' own words, put together to say something else."""
        if any(self._is_misplaced(measure, said) for measure in said.measures) or self._is_reordered(said):
            return Flaw.NUMBER
        for index, clause in enumerate(said.clauses):
            if not clause.words and not clause.values:
                continue
            fits = [
                (len(clause.words & each.words) + len(clause.values & each.values), len(said.words & each.words))
                for each in self.sentences
            ]
            homes = [each for each, fit in zip(self.sentences, fits, strict=True) if fit == max(fits)]
            flaws = [_departure(said, index, home) for home in homes]
            if all(flaws):
                return flaws[0]
        return None

    def _stating(self, measure: Measure) -> list[tuple[Assertion, Measure]]:
        return [
            (sentence, stated)
            for sentence in self.sentences
            for stated in sentence.measures
            if measure.repeats(stated, sentence.text)
        ]

    def _is_misplaced(self, measure: Measure, said: Assertion) -> bool:
        """Whether the sources give another number for what this one is said of."""

        def fit(sentence: Assertion, stated: Measure) -> int:
            return len(measure.about & stated.about) + len(said.words & sentence.words)

        stating = self._stating(measure)
        kinds = {stated.quantity.dimension for _, stated in stating}
        rivals = (
            fit(sentence, stated)
            for sentence in self.sentences
            for stated in sentence.measures
            if stated.quantity.dimension in kinds
        )
        return max(rivals) > max(fit(*each) for each in stating)

    def _is_reordered(self, said: Assertion) -> bool:
        """As in "from 17 to 9"."""
        theirs = {pair for each in self.sentences for pair in each.sequences}
        return any(pair not in theirs and pair[::-1] in theirs for pair in said.sequences)


def _departure(said: Assertion, index: int, home: Assertion) -> Flaw | None:
    """How a clause departs from the sentence that it comes from."""
    clause = said.clauses[index]
    # A word from another sentence may stand for "it", or be added, but may not take another word's place.
    if clause.words - home.words and home.words - said.words and not home.refers_back:
        return Flaw.UNSUPPORTED
    shared = clause.terms & home.terms
    denied = home.denied - home.affirmed
    if clause.is_in_doubt:
        flipped = not (shared <= home.doubtful or shared <= home.denied)
    elif shared & (home.doubtful - home.affirmed - home.denied):
        flipped = True
    else:
        telling = (clause.denied & shared) - (home.denied & home.affirmed)
        flipped = bool(clause.denied) != bool(shared & denied) or bool(telling and not telling & denied)
    if flipped or TWICE_DENIED in home.words - said.words:
        return Flaw.NEGATION
    return Flaw.CONDITION if home.limits - said.limits else None


def _sentences(source: str) -> Iterator[str]:
    """A table's row becomes a sentence that names its columns."""
    header: list[str] = []
    for start, end in sentence_spans(source):
        text = source[start:end]
        if _ORDERS.search(normalize(text)):
            return
        cells = [cell.strip() for cell in text.strip("|").split("|")] if text.startswith("|") else []
        if not cells or len(cells) != len(header):
            header = cells
            yield text
        elif not _RULER.fullmatch(text):
            yield "; ".join(f"{name}: {cell}" for name, cell in zip(header, cells, strict=True))

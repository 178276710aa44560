"""What a sentence speaks of, once its values are set aside, and whether it denies it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from brainhub.language.stemming import stem
from brainhub.language.text import HAN, normalize
from knowledge.beliefs.statements import lexicon
from knowledge.beliefs.statements.figures import Figure

VALUE, CODE = "\x00", "\x01"

_NOT_DENIALS = "不同|不仅|不但|不过|不锈钢|不断|不少|不久|无线|无论|无人机|无糖|无理由|无条件|未来|未成年|不限"
_TOKEN = re.compile(
    rf"(?P<value>{VALUE}+)|(?P<code>{CODE}+)"
    r"|(?P<idiom>(?i:not only|(?:whether )?or not|for an? (?:full )?refund(?=[.,]|$| within))\b|能不能|可不可以|有没有)"
    r"|(?P<denial>(?i:\b(?:cannot|can['’]t|won['’]t|[a-z]+ ?n['’]t|not|never|no longer|no|neither)\b)"
    rf"|(?!{_NOT_DENIALS})(?:不再|不予|没有|无法|并非|请勿|切勿|[不没无未勿]))"
    rf"|(?P<word>(?i:check[- ](?:in|out)\b|non-?[a-z]+|new (?:customer|user|client)s?"
    r"|open (?:until|till)\b)"
    rf"|[^\W_{HAN}]+"
    rf"|{'|'.join(sorted(lexicon.CHINESE, key=lambda word: (-len(word), word)))}|[{HAN}])"
    r"|(?P<stop>[,;:()，；：（）、])"
)
_CONDITIONS = frozenset(["if", "when", "unless", "who", "whose", "which", "that", "where", "because", "如", "若"])
_SCOPING = frozenset(
    [
        "for",
        "in",
        "on",
        "at",
        "to",
        "with",
        "from",
        "during",
        "by",
        "per",
        "each",
        "every",
        "via",
        "using",
        "在",
        "对",
        "每",
    ]
)
_ARTICLES = frozenset(["a", "an", "the", "our", "your", "all", "any"])
_POSITIVE = {"cannot": "can", "can't": "can", "won't": "will", "没有": "有", "无法": "可以", "并非": "是", "无": "有"}
_PHRASES = {"new": "newcomer", "open": "close"}  # For "new customers" and "open until".
_PERIODS = frozenset(map(stem, ("day", "week", "month", "year")))


@dataclass(frozen=True, slots=True)
class Word:
    concept: str
    narrows: bool = False  # It says which thing is meant, so the other side must say it too.
    joined: bool = False  # It stands directly before the next word.

    @property
    def weight(self) -> float:
        return 0.5 if len(self.concept) == 1 and not self.concept.isascii() else 1


@dataclass(frozen=True, slots=True)
class Wording:
    words: tuple[Word, ...]
    light: frozenset[str]
    denied: bool
    obliges: bool
    affirmed: str  # The text without its denial.


def wording_of(text: str, figures: Sequence[Figure], codes: Sequence[tuple[int, int]]) -> Wording:
    masked = text
    for mark, spans in ((VALUE, [(each.opening, each.end) for each in figures]), (CODE, codes)):
        for start, end in spans:
            masked = masked[:start] + mark * (end - start) + masked[end:]
    # "Closed" denies "open", but closing at five does not deny opening at nine.
    has_amount = any(each.kind not in ("date", "year") for each in figures)
    counts = {each.end for each in figures if not each.kind}
    words: list[Word] = []
    light, edits = set(), []
    obliges = conditional = scoped = adjacent = False
    for token in _TOKEN.finditer(masked):
        raw, kind = text[token.start() : token.end()], token.lastgroup
        word = normalize(raw).replace("’", "'")
        word = _one_word(word) if kind == "word" else word
        concept, narrows = "", scoped
        if kind == "stop":
            conditional = scoped = False
        elif kind == "value":
            scoped = token.end() in counts
        elif kind == "code":
            concept, narrows = code_concept(word), True
        elif kind == "denial" and conditional:
            concept, narrows = "not", True
        elif kind == "denial":
            positive = _POSITIVE.get(word, word[:-3].strip() if word.endswith("n't") else "")
            edits.append((*token.span(), positive))
        elif kind == "word":
            if word in lexicon.OPPOSITES and not has_amount and not conditional:
                word = lexicon.OPPOSITES[word]
                edits.append((*token.span(), word))
            root = stem(word.removesuffix("able") if word in ("refundable", "returnable") else word)
            obliges |= root in lexicon.DUTIES
            conditional |= word in _CONDITIONS and (word != "that" or bool(words))
            is_name = raw[0].isupper() and ((token.start() > 0 and word != "i") or (raw.isupper() and len(raw) > 1))
            if word in lexicon.GRAMMAR and not (is_name and raw.isupper() and token.start()):
                scoped = word in _SCOPING or (scoped and word in _ARTICLES)
            elif root in lexicon.LIGHT or root in lexicon.DUTIES:
                light.add(root)
                continue
            else:
                concept = lexicon.CONCEPTS.get(root, root)
                narrows |= is_name or conditional or root in lexicon.CONTRASTS or concept in _PERIODS
        if concept:
            if adjacent:
                words[-1] = Word(words[-1].concept, words[-1].narrows, joined=True)
            words.append(Word(concept, narrows))
        adjacent = bool(concept) or (adjacent and word in ("的", "s"))
    affirmed = text
    for start, end, positive in reversed(edits):
        affirmed = affirmed[:start] + positive + affirmed[end:]
    return Wording(tuple(words), frozenset(light), len(edits) % 2 == 1, obliges, " ".join(affirmed.split()))


def _one_word(phrase: str) -> str:
    first, space, _rest = phrase.partition(" ")
    return _PHRASES[first] if space and first in _PHRASES else re.sub("[- ]", "", phrase)


def code_concept(code: str) -> str:
    """`Version 2.1` is `v2.1`, and `A型` is `Model A`."""
    return "code:" + re.sub(r"^(?:version|model|型号|版本|v(?=\d))|(?:型号?|款|版本?)$|[ #-]", "", code)

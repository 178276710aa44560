"""Questions that a passage only seems to answer, since one word has been swapped: "a gun" for "a dog"."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from brainhub.language.encoders import default_encoder
from brainhub.language.questions import VAGUE_TERMS, subject_terms
from brainhub.language.scripts import simplified
from brainhub.language.stemming import stem
from brainhub.language.terms import is_unspaced
from brainhub.language.text import HAN, normalize
from knowledge.library.search.evidence import Evidence

# Words whose cosine is less than this name different things.
_RELATED = 0.5
# Between questions this alike, the word that differs is a synonym there ("holiday", "trip"), or else an opposite.
_SAME_QUESTION = 0.85
# Sentences that share this much of their wording, figures aside, are cases of one pattern.
_PARALLEL = 0.6
_LONGEST_PARALLEL = 30  # In words or Chinese characters.

_WORD = re.compile(rf"[{HAN}]|\d+(?:[.,:]\d+)*|[^\W\d_{HAN}]+")
# Opposites are used alike, so an encoder takes them for near synonyms.
_PAIRS = """
    open:close open:shut start:end start:stop start:finish begin:end begin:finish arrive:leave arrive:depart
    arrival:departure enter:exit entrance:exit buy:sell add:remove add:delete enable:disable increase:decrease
    raise:lower upload:download import:export deposit:withdraw send:receive borrow:return first:last earliest:latest
    minimum:maximum cheapest:dearest adult:child adult:children summer:winter morning:evening weekday:weekend hot:cold
    login:logout upgrade:downgrade
    开:关 开:闭 买:卖 进:出 入:出 存:取 借:还 早:晚 冷:热 夏:冬 首:末 升:降 增:减 高:低 大:小 开始:结束 添加:删除
    启:禁 启:停 到达:出发 入住:退房 上传:下载 成人:儿童
"""
_OPPOSITES = {frozenset(map(stem, pair.split(":"))) for pair in _PAIRS.split()}


def swaps_key_word(evidence: Evidence, *, heading: str, sentence: int) -> bool:
    """Whether the FAQ's question above this sentence is the one asked, but for an unrelated or opposite word."""
    entry = evidence.entry
    if (row := max((row for row in entry.questions if row <= sentence + 1), default=None)) is None:
        return False
    asked = _key_words(evidence.query.text)
    posed = _key_words(entry.text[slice(*entry.wording.spans[row - 1])] if row else heading)
    edits = SequenceMatcher(None, list(map(stem, asked)), list(map(stem, posed))).get_opcodes()
    changes = [edit for edit in edits if edit[0] != "equal"]
    if len(changes) != 1 or changes[0][0] != "replace" or len(edits) == 1:
        return False
    _kind, start, stop, old_start, old_stop = changes[0]
    new, old = asked[start:stop], posed[old_start:old_stop]
    if not (_is_one_name(new) and _is_one_name(old)) or set(map(stem, new)) <= _held(evidence):
        return False
    if entry.vectors[row] @ evidence.query.vector >= _SAME_QUESTION:
        return _are_opposite(_name(new), _name(old))
    return _names_none_of(new, [old])


def names_another_case(evidence: Evidence) -> bool:
    """Whether the passage goes through cases ("for adults", "for children") and the question names one that is not."""
    asked, held = _words(evidence.query.text), _held(evidence)
    key = set(_key_words(evidence.query.text))
    lacking = [index for index, word in enumerate(asked) if word in key and stem(word) not in held]
    if not lacking or not _is_one_name(new := asked[lacking[0] : lacking[-1] + 1]):
        return False
    cases: list[list[str]] = []
    for first, second in filter(lambda pair: _are_parallel(*pair), pairwise(_sentences(evidence))):
        for kind, start, stop, other_start, other_stop in SequenceMatcher(None, first, second).get_opcodes():
            if kind == "replace" and not first[start][0].isdigit():
                follows = _meets(asked[: lacking[0]][::-1], first[:start][::-1], key)
                if follows or _meets(asked[lacking[-1] + 1 :], first[stop:], key):
                    cases += first[start:stop], second[other_start:other_stop]
    return bool(cases) and _names_none_of(new, cases)


def next_cases(evidence: Evidence) -> list[bool]:
    """For each sentence, whether it says of another thing what the one before it said."""
    return [False, *(_are_parallel(*pair) for pair in pairwise(_sentences(evidence)))]


def _are_parallel(first: list[str], second: list[str]) -> bool:
    if max(len(first), len(second)) > _LONGEST_PARALLEL:
        return False
    patterns = [["0" if word[0].isdigit() else word for word in words] for words in (first, second)]
    return SequenceMatcher(a=patterns[0], b=patterns[1]).ratio() >= _PARALLEL


def _meets(asked: Sequence[str], written: Sequence[str], key: set[str]) -> bool:
    """Whether the two run alike as far as a key word of the question."""
    for word, other in zip(asked, written, strict=False):
        if stem(word) != stem(other):
            break
        if word in key:
            return True
    return False


def _names_none_of(new: list[str], olds: list[list[str]]) -> bool:
    name, *others = map(_name, (new, *olds))
    others = [other for other in dict.fromkeys(others) if not _are_opposite(name, other)]
    if not others:
        return True
    vectors = default_encoder().encode([name, *others])
    return bool((vectors[1:] @ vectors[0]).max() < _RELATED)


def _name(words: Sequence[str]) -> str:
    return ("" if is_unspaced(words[0]) else " ").join(words)


def _are_opposite(first: str, second: str) -> bool:
    shorter, longer = sorted((stem(first), stem(second)), key=len)
    return frozenset((shorter, longer)) in _OPPOSITES or longer in {f"un{shorter}", f"dis{shorter}", f"de{shorter}"}


def _is_one_name(words: Sequence[str]) -> bool:
    return len(words) <= (4 if is_unspaced(words[0]) else 2)


def _held(evidence: Evidence) -> set[str]:
    found = evidence.in_sentences.max(axis=0, initial=0) + evidence.in_context
    return {term for term, share in zip(evidence.query.terms, found, strict=True) if share}


def _sentences(evidence: Evidence) -> list[list[str]]:
    return [_words(evidence.entry.text[start:end]) for start, end in evidence.entry.wording.spans]


def _key_words(question: str) -> list[str]:
    subject = set(subject_terms(simplified(question))) - VAGUE_TERMS
    return [word for word in _words(question) if stem(word) in subject]


def _words(text: str) -> list[str]:
    return _WORD.findall(simplified(normalize(text)))

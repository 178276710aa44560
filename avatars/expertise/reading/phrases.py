"""Finds the longest of many phrases at a place in a text, at a cost that their number does not change."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from avatars.expertise.reading.tokens import Token, words_of

T = TypeVar("T")

MAX_SKIPPED = 6
NEGATIONS = words_of("no not never without 不 没 无 未")
# These may stand inside a phrase: "pain in my chest", "the leaves are turning yellow", 头有点痛.
FILLERS = words_of(
    """
    a an the my his her its their our your in on of at over across around under is are am was were be been has have had
    do does did feel feels felt feeling look looks looked looking seem seems get gets got getting turn turns turned
    turning go goes gone going went become became keep keeps very really so quite bit little slightly rather pretty all
    still also too always often sometimes now some any much more lot lots badly terribly extremely just started to up
    left right side lower upper middle centre center both kind sort somewhat constantly completely
    that which sharp dull stabbing
    很 挺 太 好 也 还 都 又 总 老 是 有 点 些 一 直 比 较 特 别 非 常 十 分 稍 微 略 偏 了 过 着 得 的 多 几 个 次 两 三
    再 怎 么 会 发 变 部 子 里 突 然 剧 烈 隐 感 觉 经 开 始 并 倒 呈 颜 色 这 那 边 刺 绞 钝 阵 地
    """
)


@dataclass(frozen=True, slots=True)
class Found(Generic[T]):
    start: int  # In tokens.
    end: int
    meanings: Sequence[T]
    negated: bool = False  # From within, as in 头不痛.


@dataclass(slots=True)
class _Node(Generic[T]):
    following: dict[str, "_Node[T]"] = field(default_factory=dict)
    spellings: dict[tuple[str, ...], list[T]] = field(default_factory=dict)


class Phrases(Generic[T]):
    """A trie of keys. Where phrases share their keys, the one spelled as in the text wins, and else the first."""

    def __init__(self, *, exact: bool = False) -> None:
        self._root: _Node[T] = _Node()
        self._exact = exact

    def add(self, tokens: Sequence[Token], meaning: T) -> None:
        """A spelling keeps the meaning that it was given first."""
        if tokens:
            self._node(tokens).spellings.setdefault(tuple(token.word for token in tokens), [meaning])

    def share(self, tokens: Sequence[Token], meaning: T, *, most: int = 8) -> None:
        """Adds a meaning beside those that the phrase has."""
        if tokens:
            for meanings in self._node(tokens).spellings.values():
                if len(meanings) < most and meaning not in meanings:
                    meanings.append(meaning)
            self.add(tokens, meaning)

    def get(self, tokens: Sequence[Token]) -> Sequence[T]:
        found = self.at(tokens, 0, len(tokens)) if tokens else None
        return found.meanings if found and found.end == len(tokens) and not found.negated else ()

    def at(self, tokens: Sequence[Token], start: int, stop: int) -> Found[T] | None:
        """The longest phrase that begins at `start` and ends by `stop`."""
        if (first := self._root.following.get(self._key(tokens[start]))) is None:
            return None
        best, best_rank = None, (0, 0)
        paths: list[tuple[_Node[T], int, tuple[str, ...], bool, bool]]
        paths = [(first, start + 1, (tokens[start].word,), False, True)]
        while paths:
            node, end, words, negated, may_end = paths.pop()
            skipped = end - start - len(words)
            if may_end and node.spellings and (len(words), -skipped) > best_rank:
                meanings = node.spellings.get(words) or next(iter(node.spellings.values()))
                best, best_rank = Found(start, end, meanings, negated), (len(words), -skipped)
            if end == stop or not node.following:
                continue
            token = tokens[end]
            if following := node.following.get(self._key(token)):
                paths.append((following, end + 1, (*words, token.word), negated, True))
            if not self._exact and skipped < MAX_SKIPPED and (token.word in FILLERS or token.word in NEGATIONS):
                paths.append((node, end + 1, words, negated or token.word in NEGATIONS, False))
        return best

    def scan(self, tokens: Sequence[Token], start: int, stop: int) -> list[Found[T]]:
        """From left to right, without overlaps."""
        found = []
        while start < stop:
            match = self.at(tokens, start, stop)
            if match and (tokens[start].word in NEGATIONS or tokens[start].word == "有"):
                # 没有食欲不振 denies 食欲不振, although it begins with 没有食欲.
                inner = (self.at(tokens, at, stop) for at in range(start + 1, match.end))
                match = None if any(each and each.end > match.end for each in inner) else match
            if match:
                found.append(match)
            start = match.end if match else start + 1
        return found

    def _node(self, tokens: Sequence[Token]) -> _Node[T]:
        node = self._root
        for key in map(self._key, tokens):
            if key not in node.following:
                node.following[key] = _Node()
            node = node.following[key]
        return node

    def _key(self, token: Token) -> str:
        return token.word if self._exact else token.key

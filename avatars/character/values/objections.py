"""Whether a text recommends what an avatar is firmly against. Pure."""

import re
from collections.abc import Iterable, Iterator

from avatars.character.values.asking import asked_in, options_in
from avatars.character.values.names import holds, key_of
from avatars.character.values.utility import Values, stance_on
from brainhub.language.scripts import simplified
from brainhub.language.text import normalize

FIRMLY = -0.7

_CLAUSES = re.compile(r"[.!?;:,。\"“”]|\b(?:but|then)\b|但是?|而是")
_REJECTED = re.compile(r"(?:\b(?:instead of|rather than|in place of|without|over)\b|而不是|而非|代替|取代).*")
_AGAINST = re.compile(
    r"\b(?:no|not|never|avoid\w*|stop|quit|skip|less|fewer|cut|limit|against|away|off|rid)\b|n['’]t\b"
    r"|不(?!错|妨)|别|勿|避免|少|戒|忌|禁|远离|停"
)
_FOR = re.compile(
    r"^(?:(?:just|please|always|simply|first|and|so|yes) )*(?:have|drink|eat|use|take|buy|get|choose|pick|try|give|add"
    r"|apply|spray|go (?:for|with)|switch to)\b|\b(?:recommend\w*|suggest|advise|should|you (?:can|could|must)"
    r"|is (?:the )?best|is (?:good|great|ideal)|helps|works)\b"
    r"|建议|推荐|应该|可以|最好|不妨|试试|首选|^(?:请|就|多|先|每天)*[喝吃用买选来喷]"
)
_YES = re.compile(r"(?:yes|sure|of course|absolutely)\b|是的|当然|可以|应该")


def aversion(values: Values, *, requests: Iterable[str], reply: str) -> float:
    """How firmly it is against the worst thing that the reply recommends, or else 0."""
    worst = min((stance_on(values, thing) for thing in _recommended(values, requests, reply)), default=0)
    return -worst if worst <= FIRMLY else 0


def _recommended(values: Values, requests: Iterable[str], reply: str) -> Iterator[str]:
    text = simplified(normalize(reply))
    for clause in _CLAUSES.split(text):
        clause = _REJECTED.sub("", clause).strip()
        if _FOR.search(clause) and not _AGAINST.search(clause):
            yield from _named(values, clause)
    if _YES.match(text) and not _AGAINST.search(text):
        for asked in filter(None, map(asked_in, requests)):
            options = options_in(asked.subject, lambda name: key_of(name) in values.names)
            yield from options if len(options) == 1 else ()


def _named(values: Values, clause: str) -> Iterator[str]:
    """The longest names first, so that "diet cola" is not also cola."""
    words = key_of(clause)
    for key in sorted(values.names, key=len, reverse=True):
        if holds(words, key):
            yield values.names[key]
            words = f" {words} ".replace(f" {key} ", " | ").strip()

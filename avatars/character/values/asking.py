"""Reads whether a message asks for a view or a choice, and of what. Pure."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from brainhub.language.scripts import simplified
from brainhub.language.text import normalize, sentence_spans

MAX_LENGTH = 300
MAX_OPTIONS = 6

_DO = r"(?:have|drink|eat|use|take|buy|get|choose|pick|try|order|go (?:for|with|by))"
_ZH_DO = r"(?:选择|选|喝|吃|用|买|点|坐)"
_ZH_WHICH = r"哪(?:一)?[个种样款]"
_OPINIONS = [
    r"what(?: do| would|'d) you (?:think|make) (?:of|about) (.+)",
    r"how do you feel about (.+)",
    r"what(?:'s| is| are) your (?:views?|opinions?|take|stance|thoughts) (?:on|of|about) (.+)",
    r"(?:do|would) you (?:like|dislike|recommend|value|prefer|approve of) (.+)",
    r"[你您](?:觉得|认为|看)(.+?)(?:怎么样|怎样|如何|好不好|好吗)",
    r"[你您](?:是)?(?:怎么|如何)(?:看待|看|评价)(.+)",
    r"[你您]对(.+?)(?:怎么看|有什么看法|的看法是什么|有何看法)",
    r"(.+?),?[你您]怎么看",
    r"[你您](?:喜欢|推荐|讨厌|赞成)(.+?)吗",
    r"[你您](?:喜不喜欢|更喜欢|喜欢|推荐)(.+)",
]
_CHOICES = [
    r"(?:which|what)(?: one)?(?: is|'s| would be) (?:better|best)(?: for me)?[,:]? (.+)",
    rf"(?:which|what)(?: one)? (?:(?:should|shall) (?:i|we)|(?:do|would) you) (?:{_DO}|prefer|recommend)[,:]? (.+)",
    r"(?:do you think (?:i|we) should|(?:should|shall) (?:i|we)|would you(?: rather)?) (.+)",
    r"(?:help me (?:choose|decide)|i can't (?:choose|decide)) between (.+)",
    rf"(.+ or .+?),? which(?: one)? (?:is better|should i {_DO}|would you {_DO})",
    r"is (.+ or .+) better(?: for me)?",
    rf"(.+?),?(?:我|你|您)?(?:应该|该|会|更)?(?:{_ZH_DO}|推荐|喜欢){_ZH_WHICH}(?:比较好|更好|好)?",
    rf"(?:[你您]觉得)?(.+?),?{_ZH_WHICH}(?:比较|更)?(?:好|适合我)",
    r"(?:[你您]觉得)?我?(?:该不该|要不要|应不应该)(.+)",
    r"(?:[你您]觉得)?我?(?:应该|该)(.+?)吗",
    r"(?:[你您]觉得)?(?:我?(?:应该|该)|我(?=[选喝吃用买]))(.+还是.+?)(?:比较好|更好|好)?",
]
# With no word of choosing, these ask for a choice only where every option is known.
_BARE = [r"(.+ (?:or|vs\.?|versus) .+)", r"(.+还是.+?)(?:比较好|更好|好)?"]
_FRAMES = [re.compile(frame) for frame in (*_OPINIONS, *_CHOICES, *_BARE)]

_AROUND = re.compile(r"^(?:(?:so|and|well|hi|hello|please)\b,? |请问,?|那么?,?)+|[呢啊呀]?[?!.。 ]*$")
_APART = re.compile(r",? (?:or|vs\.?|versus) |,?还是|,?或者?|[,、] ?")
_BOTH = re.compile(r" and |[和跟与]")
_PADDING = re.compile(
    rf"^(?:(?:should i |to )?(?:{_DO}|drinking|eating|using|having) )?(?:(?:a|an|the|some) )?"
    rf"(?:(?:glass|cup|can|bottle) of )?(?:{_ZH_DO}(?:一?[点杯瓶些])?)?"
    r"| (?:today|tonight|now|instead|(?:for|with|at) (?:breakfast|lunch|dinner))$"
)


@dataclass(frozen=True, slots=True)
class Asked:
    subject: str
    for_opinion: bool  # It asks what the avatar itself thinks.
    bare: bool  # Nothing but options, as in "Cola or tea?".


def asked_in(message: str) -> Asked | None:
    """Only the last sentence asks. Whatever comes before it is its setting."""
    if not (spans := sentence_spans(message[-MAX_LENGTH:])):
        return None
    last = message[-MAX_LENGTH:][slice(*spans[-1])]
    sentence = _AROUND.sub("", simplified(normalize(last)).replace("’", "'"))
    for place, frame in enumerate(_FRAMES):
        if match := frame.fullmatch(sentence):
            return Asked(match[1], place < len(_OPINIONS), place >= len(_OPINIONS) + len(_CHOICES))
    return None


def options_in(subject: str, is_known: Callable[[str], bool]) -> list[str]:
    options = parts_of(subject, is_known)
    return options if len(options) <= MAX_OPTIONS else []


def parts_of(listing: str, is_known: Callable[[str], bool]) -> list[str]:
    """A known name stays whole, though it has an "and" in it or begins like a verb."""

    def split(text: str, separators: Sequence[re.Pattern[str]]) -> list[str]:
        text = text.strip(' ,:"“”「」')
        bare = _PADDING.sub("", text)
        if known := next((each for each in (bare, text) if is_known(each)), None):
            return [known]
        if not separators:
            return [bare]
        return [option for part in separators[0].split(text) for option in split(part, separators[1:])]

    return list(dict.fromkeys(filter(None, split(normalize(listing), (_APART, _BOTH)))))

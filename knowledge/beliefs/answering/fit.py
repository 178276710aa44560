"""Whether a message asks a belief's question. Pure.

An encoder finds Austria as like Australia as "tall" is like "height". So the words must name the same subject, with
nothing added or left out, and only the wording of what is asked about it may differ.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from brainhub.language.particulars import particulars
from brainhub.language.questions import subject_terms
from brainhub.language.terms import is_code, is_unspaced, terms
from brainhub.language.text import normalize, sentence_spans

MAX_SENTENCES = 8

# What can be asked of a subject: its English cues, then its Chinese ones. The first to match takes the words.
_ASPECTS = {
    "price": (
        r"how much (?:is|are)|(?:how much )?(?:costs?|charges?)|prices?|priced|fees?|expensive",
        "多少钱|价格|价钱|售价|费用|收费",
    ),
    "temperature": (
        r"temperatures?|how (?:hot|cold|warm)|degrees?|celsius|(?:(?<=boiling )|(?<=melting )|(?<=freezing ))point",
        "[温气]度|[气水]温|多少度|几度|(?<=[沸熔冰])点",
    ),
    "height": (r"height|(?:how )?tall|how high|elevation|altitude", "高度|海拔|身高|多高"),
    "weight": (r"weight|weighs?|(?:how )?heavy|mass", "重量|多重"),
    "width": (r"width|how wide", "宽度|多宽"),
    "depth": (r"depth|how deep", "深度|多深"),
    "distance": (r"distance|how far", "距离|多远"),
    "speed": (r"speed|how fast", "速度|时速|多快"),
    "size": (r"size|how (?:big|large)", "大小|尺寸|多大"),
    "age": (r"age|how old", "年龄|几岁"),
    "population": (r"population|(?:how many people(?: live)?)|inhabitants|residents", "人口|多少人"),
    "length": (
        r"length|how long|duration|period|window|deadline|time limit|(?:how many )?(?:days|weeks|months|years)|lasts?$",
        "长度|多长时间|多长|多久|期限|时长|(?:多少|几)个?[天周月年]内?|(?<=[货修质])期",
    ),
    "author": (r"author|writer|wrote|written", "作者|写"),
    "why": (r"why|reason|how (?:do|can) (?:i|we|you)|how to", "为什么|为何|原因|怎么|如何|怎样"),
    "when": (r"when|date|(?:what|which) (?:year|day)|time", "什么时候|何时|哪一?[年天]|几点|日期|时间"),
    "where": (r"where|location|located", "在哪[里儿]?|哪[里儿]|地点|位置|位于"),
    "who": (r"who|whom", "谁"),
}
_CUES = {name: re.compile(rf"\b(?:{en})\b|{zh}", re.ASCII) for name, (en, zh) in _ASPECTS.items()}
_ASKING = frozenset({"when", "where", "who"})
# What a value shows of its aspect: "2 years" answers "how long", though its question is only "warranty".
_SHOWN = {
    "price": re.compile(r"[$€£¥元]|\b(?:dollars?|euros?|usd|eur|gbp|cny)\b"),
    "temperature": re.compile(r"°|度|degree"),
    "length": re.compile(r"(?:minute|hour|day|week|month|year)s?\b|[天周月年]|小时|分钟"),
}
_FILLING = re.compile(
    r"\b(?:actual(?:ly)?|exact(?:ly)?|current(?:ly)?|right now|today|approximately|roughly|usual(?:ly)?|normal(?:ly)?"
    r"|know|think|say|remind|give|get|got|need(?:ed|s)?|use[ds]?|takes?|requires?|recommend(?:ed|s)?|happen|wonder"
    r"|called|named?|value|number|amount|level|items?|things?|(?<=capital )city|(?:what|which) city|like$|within"
    r"|true|correct|opinion)\b"
    r"|目前|现在|今天|到底|究竟|大概|大约|一般|通常|知道|认为|觉得|推荐|建议|哪[个座]城市|(?<=沸)腾|商品|东西|[在有为要会能用叫]",
    re.ASCII,
)
_CONTRACTED_NOT = re.compile(r"n['’]t\b")
_SHORT_FORM = re.compile(r"\b(max|min)\b")
_SEPARATOR = re.compile(r"[/|]|_(?!\d)")


@dataclass(frozen=True, slots=True)
class Topic:
    subject: frozenset[str]
    aspects: frozenset[str]
    letters: frozenset[str]  # As in "plan A", which search reads as a small word.


@lru_cache(maxsize=4096)
def topic_of(text: str) -> Topic:
    plain = _CONTRACTED_NOT.sub("n not", _SEPARATOR.sub(" ", normalize(text))).strip(" ?.!。")
    plain = _SHORT_FORM.sub(r"\1imum", plain)
    aspects = set()
    for name, cue in _CUES.items():
        plain, found = cue.subn(" ", plain)
        if found:
            aspects.add(name)
    letters = frozenset(code for code in particulars(text).codes if len(code) == 1)
    return Topic(_units(subject_terms(_FILLING.sub(" ", plain))), frozenset(aspects), letters)


def _units(found: Iterable[str]) -> frozenset[str]:
    """Without pairs of characters and joined codes, which depend on spacing and order."""
    return frozenset(term for term in found if not is_code(term) and not (is_unspaced(term) and len(term) > 1))


def wording_that_asks(message: str, question: str, values: Iterable[str] = ()) -> str | None:
    """The message, or the sentence of it, that asks the question. It may name one of the `values`, to check it."""
    known, named = topic_of(question), normalize(" ".join(values))
    sentences = [message[start:end] for start, end in sentence_spans(message)[:MAX_SENTENCES]]
    # Another sentence may give the code or the number that this one leaves out.
    parts = [each for each in sentences if particulars(each) == particulars(message)]
    return next((each for each in (message, *parts) if _asks(topic_of(each), known, named)), None)


def _asks(asked: Topic, known: Topic, values: str) -> bool:
    if not (known.subject or known.aspects) or (asked.letters and known.letters and asked.letters != known.letters):
        return False
    if not known.subject <= asked.subject <= known.subject | _units(terms(values)):
        return False
    if known.aspects - asked.aspects - (frozenset() if asked.aspects & _ASKING else {"who"}):
        return False
    free = {"who"} if "author" in known.aspects else () if known.aspects else _ASKING
    unasked = asked.aspects.difference(known.aspects, free)
    return all(aspect in _SHOWN and _SHOWN[aspect].search(values) for aspect in unasked)

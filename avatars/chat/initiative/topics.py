"""The generic topics that an avatar may be curious about, and how a short reply reads as a fact. Pure."""

import re
from dataclasses import dataclass
from datetime import datetime

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from avatars.chat.initiative.words import is_question
from avatars.memory.reading.statements import claims_in
from brainhub.language.text import language_of

FEWEST_TELLERS = 3
MOST_WORDS = 5
MOST_CHARACTERS = {"en": 50, "zh": 12}


@dataclass(frozen=True, slots=True)
class Topic:
    question: Promise | str
    # The sentences that a bare reply stands for. Memory's reader takes them, so they are not for translators.
    en: str
    zh: str


# By the names that memory gives its facts' topics.
TOPICS = {
    "home": Topic(_("Where do you live?"), "I live in {}.", "我住在{}。"),
    "age": Topic(_("How old are you?"), "I am {}.", "我{}岁。"),
    "job": Topic(_("What is your work?"), "I work as {}.", "我是{}。"),
    "diet": Topic(_("Which diet do you keep, if any?"), "I am {}.", "我吃{}。"),
    "allergy": Topic(_("What are you allergic to, if anything?"), "I am allergic to {}.", "我对{}过敏。"),
    "medication": Topic(_("Which medicines do you take, if any?"), "I take {}.", "我服用{}。"),
    "condition": Topic(_("Which health conditions do you have, if any?"), "I suffer from {}.", "我患有{}。"),
    "keeps": Topic(_("What do you keep or grow?"), "I keep {}.", "我养{}。"),
    "weight": Topic(_("How much do you weigh?"), "I weigh {}.", "我的体重是{}。"),
    "my budget": Topic(_("What is your budget?"), "My budget is {}.", "我的预算是{}。"),
}
_SYNONYMS = {"my 预算": "my budget", "my 体重": "weight", "my weight": "weight"}

_NO_VALUE = re.compile(
    r"(?:no|nope|none|nothing|never|not|yes|yeah|sure|skip|pass|private|dunno|whatever|sorry|hm+|just|stop"
    r"|(?:i'?d |i would )?(?:rather|prefer) not|(?:i )?(?:do not|don'?t|won'?t) (?:know|say|want))\b"
    r"|我?(?:不想说|不方便|不告诉|不知道)|不|没|无$|保密|跳过|算了|是的?$|有$|嗯|直接",
    re.I,
)
_OWN_WORDS = re.compile(r"\b(?:i|my|me|we|you|it|that|this)\b|[我你]", re.I)
_PADDING = re.compile(r"^(?:(?:in|near|about|around|to|as) |住?在|对|吃|大概)|(?:岁|过敏)了?$|[啊呀吧]$", re.I)


def generic(topic: str) -> str:
    return _SYNONYMS.get(topic, topic)


def topics_in(message: str, at: datetime) -> set[str]:
    return {generic(claim.topic) for claim in claims_in(message, at)} & TOPICS.keys()


def matters(*, tellers: int, askers: int) -> bool:
    return tellers >= FEWEST_TELLERS and 2 * tellers >= askers


def declines(reply: str) -> bool:
    return _is_short(reply) and _NO_VALUE.match(reply.strip(" .!。！").replace("’", "'")) is not None


def statement_from(reply: str, topic: str, at: datetime) -> str | None:
    """The sentence that a reply such as "Lyon" stands for, if memory reads it as that topic."""
    if not _is_short(reply) or declines(reply) or _OWN_WORDS.search(reply):
        return None
    value, wording = _PADDING.sub("", reply.strip(" \n.!。！")), TOPICS[topic]
    statement = (wording.zh if language_of(reply) == "zh" else wording.en).format(value)
    return statement if any(map(str.isalnum, value)) and topic in topics_in(statement, at) else None


def _is_short(reply: str) -> bool:
    is_brief = len(reply) <= MOST_CHARACTERS[language_of(reply)] and len(reply.split()) <= MOST_WORDS
    return is_brief and not is_question(reply)

"""What a user's words mean for follow-ups, and how a plan is asked after. Pure."""

import re
from datetime import date
from typing import Literal

from django.utils import translation
from django.utils.dates import WEEKDAYS
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from brainhub.language.questions import subject_terms
from brainhub.language.text import language_of, normalize

MAX_WISH = 120
QUOTED = 160

_WISHES = re.compile(
    r"(?:(?:ok(?:ay)?|please|thanks|thank you|then|no|and|but|(?:can|could|will|would) you) "
    r"|好的|好吧|那么?|请你?|麻烦你?| )*"
    r"(?:(?P<stop>(?:stop|quit) (?:following up|(?:the |all |your |sending (?:me )?)?follow ?ups|checking in)"
    r"(?: (?:with|on) me)?|(?:do not|don t|never) (?:follow up|check in)(?: (?:with|on) me)?(?: again| any ?more)?"
    r"|(?:no more|turn off) follow ?ups|turn follow ?ups off"
    r"|(?:以后)?(?:别|不要|不用|停止|取消|关闭)再?(?:跟进|回访|主动联系|提醒|通知)我?了?)"
    r"|(?P<tell>(?:let me know|tell me|get back to me|come back to me|notify me) (?:when|if|once|as soon as) you"
    r" (?:find out|know|learn|do|(?:have|find|know|get) (?:an|the) answer)(?: more| it)?|keep me (?:posted|updated)"
    r"|(?:等|如果|要是)?你?(?:知道|查到|找到|有)了?(?:答案|结果|消息)?了?(?:以后|之后|后|的话|的时候)?"
    r" ?[就再请]?(?:记得)?(?:告诉|通知)我(?:一声|一下)?)"
    r"|(?P<start>(?:you (?:can|may) )?follow up with me|turn on follow ?ups|turn follow ?ups on"
    r"|你?可以(?:跟进|回访|主动联系)我?|(?:开启|打开)(?:跟进|回访)))"
    r"(?: please| thanks| thank you|吧|好吗|谢谢| )*"
)
_ASKS = re.compile(
    r"\?|^(?:please )?(?:what|which|who|when|where|why|how|is|are|do|does|can|could|should|tell|show|explain|give)\b"
    r"|[吗呢]。?$|什么|多少|多久|怎[么样]|如何|哪|是否|是不是|有没有|能不能|请问"
)
_OCCASION = re.compile(
    r"\b(?:interview|exam|test|appointment|meeting|presentation|trip|flight|race|marathon|match|wedding|party|concert"
    r"|audition|operation|surgery|check-?up|holiday|vacation|conference|recital|viva)\b"
    r"|面试|考试|会议|演讲|旅行|出差|比赛|马拉松|婚礼|聚会|演出|手术|体检|复诊|答辩|约会"
)
_CALLED_OFF = re.compile(
    r"cancel|called off|postponed|put off|rescheduled|moved to|not going|no longer|取消|推迟|延期|改到|改期|不去"
)
_LOOKS_AHEAD = re.compile(
    r"\b(?:will|going to|about to|later|tonight|nervous|worried|prepar\w+|luck|(?:is|have .*) today)\b"
    r"|就要|马上|等会|待会|紧张|准备|今天(?:有|要)"
)
_TIME_WORDS = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|today|tomorrow|tonight|yesterday|next|last|this|week(?:end)?"
    r"|month|year|going|planning|plan|will)\b|[这下上本]?个?(?:周|星期|礼拜)[一二三四五六日天末]?|[今明后昨]天|打算|计划|我要?"
)


def wish_in(message: str) -> Literal["stop", "tell", "start"] | None:
    """Only a message that says nothing else, so that "how do I stop following up leads?" is still answered."""
    if len(message) > MAX_WISH or not (found := _WISHES.fullmatch(" ".join(re.findall(r"\w+", normalize(message))))):
        return None
    return "stop" if found["stop"] else "tell" if found["tell"] else "start"


def is_question(message: str) -> bool:
    return _ASKS.search(normalize(message)) is not None


def in_language_of(text: str) -> translation.override:
    return translation.override("zh-hans" if language_of(text) == "zh" else "en")


def quoted(text: str) -> str:
    return Truncator(" ".join(text.split())).chars(QUOTED)


def is_about(message: str, subject: str) -> bool:
    """Whether the message has at least half of the subject's terms."""
    wanted = set(subject_terms(subject))
    return bool(wanted) and 2 * len(wanted & set(subject_terms(message))) >= len(wanted)


def plan_subject(plan: str) -> str:
    said = normalize(plan)
    return found[0] if (found := _OCCASION.search(said)) else _TIME_WORDS.sub(" ", said)


def settles(statement: str, plan: str, *, has_begun: bool) -> bool:
    """Whether a later statement tells how the plan went, or that it is off."""
    said = normalize(statement)
    if not is_about(statement, plan_subject(plan)):
        return False
    return bool(_CALLED_OFF.search(said)) or (has_begun and not _LOOKS_AHEAD.search(said))


def plan_question(plan: str, *, starts_on: date, ends_on: date, today: date) -> str:
    with in_language_of(plan):
        if not (occasion := _OCCASION.search(normalize(plan))):
            return _("Earlier you told me: “%(plan)s” How did it go?") % {"plan": quoted(plan)}
        if starts_on == ends_on and (today - ends_on).days < 7:
            about = {"day": WEEKDAYS[ends_on.weekday()], "occasion": occasion[0]}
            return _("How did %(day)s's %(occasion)s go?") % about
        return _("How did the %(occasion)s go?") % {"occasion": occasion[0]}

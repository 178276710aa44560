"""Tells a question about what the user has said from an ordinary one that has "I" or "my" in it."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from avatars.memory.reading.times import resolve
from avatars.memory.reading.words import ROLE, profile_topic

LONGEST = 200

Wish = Literal["forget", "everything", "told", "topic", "thing", "where", "when", "whether", "doings"]


@dataclass(frozen=True, slots=True)
class Question:
    wish: Wish
    about: str = ""  # A topic, or the user's words for what they ask about.
    start: date | None = None  # The days that it asks about.
    end: date | None = None
    looks_back: bool = False
    is_of_before: bool = False  # It asks for what the present fact replaced.
    is_plain: bool = True  # False for "what is my address?", which a shop's avatar may have its own answer to.


_TOPICS = {
    "home": r"where (?:do|did) i live|(?:what|which) (?:city|town|country) (?:do|did) i live in|where i lived?"
    r"|where did i move(?: to)?|我家?(?:住在?|在(?=.*住)|搬到了?)(?:哪[里儿]?|哪个城市|什么地方)[住了]?"
    r"|我家在哪[里儿]?|where (?:am i|i am) (?:living|based)|(?:what|which) (?:city|town) (?:am i living|i live) in"
    r"|where i moved(?: to)?",
    "name": r"who am i|what am i called|我叫(?:什么|啥)(?:名字)?|我是谁",
    "job": r"what (?:(?:do|did) )?i do for (?:a living|work)|what (?:(?:do|did) )?i work as|what job do i (?:do|have)"
    r"|我是?(?:做|干)(?:什么|啥)(?:工作的?|的)",
    "employer": r"where (?:(?:do|did) )?i work|(?:who|(?:what|which) company) (?:(?:do|did) )?i work (?:for|at)"
    r"|我在哪(?:[里儿]|[家个](?:公司|单位))?(?:工作|上班)",
    "age": r"how old (?:am i|i am)|我(?:多大|几岁|多少岁)(?:年纪)?了?",
    "origin": r"where (?:am i|do i come) from|我是哪[里儿]?人|我来自哪[里儿]?",
    "allergy": r"(?:what|which) (?:(?:food|drug|medicine|thing)s? )?(?:am i|i am) allergic to"
    r"|am i allergic to anything|what (?:are my allergies|allergies do i have)|(?:do i have any "
    r"|my )allergies"
    r"|我对(?:什么|啥|哪些)(?:东西|食物|药物?)?过敏|我有(?:什么|哪些)过敏史?吗?|我有过敏史?吗",
    "diet": r"am i (?:an? )?(?:vegan|vegetarian|pescatarian)|我吃素吗",
    "medication": r"what (?:medications?|medicines?) (?:do i take|am i (?:on|taking))|我在(?:吃|服用)什么药",
    "likes": r"what (?:\w+ )?do i (?:like|love|enjoy)|what are my hobbies|我喜欢(?:吃|喝|做)?(?:什么|啥)",
    "dislikes": r"what (?:do i (?:dislike|hate|not like)|don't i like)|我(?:不喜欢|讨厌)(?:吃|喝|做)?(?:什么|啥)",
    "keeps": r"what (?:(?:animal|plant|insect)s? )?do i (?:keep|grow|own)|what animals do i have"
    r"|我养了?(?:什么|啥|哪些)(?:动物)?",
    "pets": r"(?:what|which|how many|what (?:kind|type|sort) of) pets? do i (?:have|keep|own)"
    r"|do i (?:have|own) (?:a pet|(?:any )?pets)|我[有养]了?(?:什么|啥|哪些)宠物|我[有养]了?宠物了?吗",
    "play": r"what (?:(?:instrument|sport|game)s? )?do i play",
    "speak": r"what languages? do i speak",
    "drive": r"what (?:car )?do i drive",
    "plan": r"what (?:are my plans|am i (?:doing|planning)|plans do i have|do i have planned)|我有(?:什么|啥"
    r"|哪些)(?:计划|安排|打算)",
}
_WISHES: list[tuple[Wish, str]] = [
    (
        "forget",
        # "Forget my password" and "忘记我的用户名了" tell of what the user has forgotten.
        r"forget (?!my (?:\w+ )?(?:pass ?\w+|pin|user ?name|login)\b)"
        r"(?:that |about |what i (?:said|told you) about )?(?P<about>(?:i|my|where i)\b[^,.?]+)"
        r"|forget what i (?:said|told you) about (?P<other>.+)|(?:忘[记掉]|别记着?)(?!.*(?:密码|(?:用户名|账号)了|怎么"
        r"|吗))(?P<zh>我[^,]+?)(?:这件事|的事)?吧?",
    ),
    (
        "everything",
        r"what (?:do you (?:know|remember)|have you (?:learned|remembered)) about me"
        r"|what have i told you(?: about myself)?"
        r"|what you know about me|(?:关于我,?)?你都?还?(?:知道|记得|了解)(?:关于)?我的?(?:些?什么|哪些"
        r"|多少)(?:事情?|信息)?"
        r"|关于我,?你都?(?:知道|记得|了解)些?什么",
    ),
    (
        "told",
        r"what (?:(?:did|have) i|i) (?:tell you|told you|say|said|mention|mentioned)(?: to you)?(?: about "
        r"(?P<about>.+))?"
        r"|(?:did|have) i (?:ever |already )?(?:(?:tell|told) you about|mention(?:ed)?) (?P<ever>my .+)"
        r"|我有?(?:[跟和对给]你(?:说|讲|提)|告诉)过你?(?P<zh_ever>.+?)(?:的事情?)?吗"
        r"|what do you (?:remember|know(?= about my\b)) about (?P<other>.+)"
        r"|(?:关于(?P<lead>.+?),?)?我(?:[跟和对给]你)?(?:说|讲|提|告诉)过?你?了?过?(?:关于)?(?P<zh>.*?)的?些?"
        r"(?:什么|哪些)(?:事情?)?",
    ),
    (
        "when",
        r"when (?:did i|was i|am i(?: going to)?|is my|was my) (?P<about>.+)|我是?(?:什么时候|哪天|何时)(?P<zh>.+)",
    ),
    ("when", r"我的(?P<about>.+?)[是在](?:什么时候|哪天|几号)"),
    ("doings", r"what did i do|我(?:做|干)了?(?:什么|啥)了?"),
    ("thing", rf"(?:where|what) does my (?P<about>(?:\w+ )?{ROLE}) (?:live|work|do|like)"),
    ("thing", rf"(?:(?:what is )?the name of my|do i have (?:an?|any)) (?P<about>{ROLE})s?|我[有养](?P<zh>{ROLE})吗"),
    ("thing", rf"my (?P<about>{ROLE})'s name(?: is)?|what my (?P<other>{ROLE})(?:'s name is| is called)"),
    ("thing", rf"我家的?(?P<zh>{ROLE})叫(?:什么|啥)(?:名字)?"),
    ("where", r"where (?:is|are|was) my (?P<about>.+)|我的(?P<zh>.+?)在哪[里儿]?"),
    (
        "thing",
        r"(?:what|who|how old|what (?:colou?r|kind|type|make))(?: is| are| was| were) my "
        r"(?P<about>[\w'-]+?(?: [\w'-]+?){0,3}?)"
        r"(?:'s name| called| named)?|(?:what (?:kind|type|sort) of|what|which|how many) (?P<other>\w+) do i "
        r"(?:have|own)"
        rf"|我(?:的|(?=最[喜爱]|{ROLE}))(?P<zh>.{{1,10}}?)(?:的名字)?(?:[是叫](?:什么|啥|谁|多少|哪种).{{0,3}}"
        rf"|多大了?|几岁了?)",
    ),
    (
        "thing",
        r"(?:what )?my (?P<about>name|age|job|address|birthday|\w+(?= is$))(?: is)?|我的(?P<zh>名字|年龄|职业|生日)",
    ),
    (
        "whether",
        r"(?:am i|do i) (?P<about>(?:allergic to|like|keep|live in|play) .+)|我(?P<zh>对.+过敏|(?:喜欢|养|住在).+)吗",
    ),
]
_AROUND = re.compile(
    r"^(?:(?:please|so|and|hi|hey|ok|sorry|(?:can|could) you|do you (?:still )?(?:remember|know)|tell me"
    r"|remind me)\b,? ?)+"
    r"|,? \b(?:now|again|please|these days|currently|earlier|before|previously)\b"
    r"|^(?:请问?|你还?(?:记得|知道)(?=我.*吗$))|现在|目前|之前|以前|原来|来着|呢$"
)
_BEFORE = re.compile(r"\b(?:before|previously|used? to)\b|以前|之前|原来")
_SAID = re.compile(r"\b(?:say|said|tell|told|ask|asked)\b|[说讲提]|告诉")
_ABOUT_A_TIME = ("thing", "told", "doings")


def question_in(text: str, at: datetime) -> Question | None:
    if len(text) > LONGEST or not re.search(r"\b(?:i|my|me|forget|remember)\b|我", text, re.I):
        return None
    asked = " ".join(text.lower().replace("’", "'").replace("，", ",").split()).strip("?？.。!！ ")
    asked = re.sub(r"\b(what|who|where|when)'s\b", r"\1 is", asked).replace("i'm", "i am")
    plain = re.sub(r"\bdid i (?:say|tell you)(?: that)? (?=i )|(?<=did i )used? to ", "", _AROUND.sub("", asked))
    plain = plain.removesuffix("吗") if re.match("你还?(?:记得|知道)我", asked) else plain
    ahead = re.search(r"\b(?:am|are|is|do)\b|计划|安排|打算", plain)
    moments = resolve(plain, at, looking=1 if ahead else -1)
    days = (moments[0].start, moments[0].end) if moments else (None, None)
    bare = (
        re.sub(rf"(?:\b(?:on|for|back) |在)?{re.escape(moments[0].words)}(?:的时候|时)?,?", "", plain)
        if moments
        else plain
    )
    bare = " ".join(bare.split())
    for topic, pattern in _TOPICS.items():
        if re.fullmatch(pattern, bare):
            is_of_before = bool(_BEFORE.search(asked)) and not _SAID.search(asked) and not moments
            return Question("topic", topic, days[0], days[1], is_of_before=is_of_before, is_plain=topic != "plan")
    for wish, pattern in _WISHES:
        if match := re.fullmatch(pattern, bare):
            about = " ".join(filter(None, match.groupdict().values())).strip()
            if wish == "thing" and (topic := profile_topic(about) or ""):
                return Question("topic", topic, days[0], days[1], is_plain=topic in ("name", "age", "job"))
            if wish == "forget" and re.fullmatch(r"where i live|我住在?哪[里儿]?", about):
                about = "home"
            looks_back = bool(re.search(r"\b(?:did|was|were)\b|[了过]|的.?$", bare))
            start, end = days if wish in _ABOUT_A_TIME else (None, None)
            return Question(wish, about, start, end, looks_back)
    return None

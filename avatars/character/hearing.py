"""What a message shows besides its question: distress, abuse, thanks, or a wish about the answer. Pure."""

import re
from dataclasses import dataclass

from brainhub.language.scripts import simplified


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_VERY = r"(?:(?:so|very|really|just|quite|absolutely|completely|totally|extremely|getting|feeling|still|pretty) ){0,3}"
_FEELING = (
    r"(?:upset|sad|scared|frightened|terrified|anxious|worried|devastated|heartbroken|desperate|overwhelmed|miserable"
    r"|stressed|frustrated|furious|angry|hopeless|helpless|awful|distraught|gutted|depressed|panicking|crying|in tears"
    r"|fed up|freaking out|at my wits?'?s? end)"
)
_FEELING_ZH = "(?:难过|伤心|害怕|焦虑|担心|着急|绝望|崩溃|沮丧|委屈|生气|郁闷|无助|烦躁|想哭)"
# The user's own feeling, now. A plain "I'm worried about the chain" only names a subject, and "I feel awful" a symptom.
_UPSET = _pattern(
    rf"\b(?:i'?m|i am|i feel|i've been|i have been) (?!worried (?:about|that|it|my|the|i)\b|(?:\w+ )?awful)"
    rf"{_VERY}{_FEELING}\b|\bi (?:can'?t|cannot) (?:cope|stop crying|take (?:it|this) any ?more)(?! with)"
    r"|\bi (?:want to|could) cry\b|\bdriving me (?:crazy|mad|to despair)\b"
    rf"|(?:我|(?:^|(?<=[，。！,!\s]))(?=[好太真很]))(?:现在|今天|最近|心里|真的|真是|实在|感到|觉得|都){{0,3}}"
    rf"(?:好|很|太|真|特别|非常|快要?)+{_FEELING_ZH}(?!吗)[了啊呀]?"
    r"|(?:急|气|烦|愁|吓)死我?了|我(?:真的|都|快|要)*(?:崩溃|受不了|撑不住|急哭|哭)了(?!吗)"
)
_SUPPOSING = _pattern(r"\b(?:if|when|whenever|because|unless) $|(?:如果|要是|假如|每当|当)$")
_ABUSE = _pattern(
    r"\byou(?:'re| are)? (?:(?:an?|so|such|really|just|completely|totally|fucking|bloody) ){0,3}"
    r"(?:idiot|moron|stupid|useless|worthless|pathetic|dumb|rubbish|garbage|piece of \w+)\b"
    r"|\b(?:stupid|useless|dumb) (?:bot|machine|robot|ai)\b|\b(?:fuck|screw) (?:you|off)\b|\byou suck\b"
    r"|(?:^|[.,!] ?)(?:shut up|idiot|moron)(?=[.,!]|$)"
    r"|你(?:真是|就是|这个|是个|真|太|是|个|好){0,3}(?:白痴|废物|蠢|笨蛋|垃圾|傻[瓜逼子]|没用(?![过完到上])|智障)"
    r"|(?:^|[，。！])(?:闭嘴|滚开?|去死|白痴|废物|蠢货)吧?(?=[，。！]|$)"
)
_THANKS = _pattern(r"(?<!no )(?<!no, )\bthank(?:s| you)\b(?! to\b| for nothing)|\bthat helped\b|谢谢|多谢|感谢")
_DIRECT = _pattern(
    r"(?:^|(?<=[.,!?:;]))\s*(?:please |no |ok )?(?:just (?:tell me|give me the answer|answer)"
    r"|get to the point|skip the sympathy)(?:,? please)?\b"
    r"|请?你?就?(?:直接告诉我|直接说|直接给我?答案|直说)(?:答案|就[好行]了?)?吧?"
)
_REPLICA = _pattern(
    r"\b(?:are you|r u|you(?:'re| are)|is this|is that|am i (?:talking|speaking|chatting|writing) (?:to|with))"
    r" (?:(?:really|actually|even|just|not|an?|the|some) ){0,3}"
    r"(?:(?:real|actual|live|living) (?:person|human(?: being)?|expert|doctor|man|woman)|human(?: being)?|person"
    r"|(?:chat ?)?bot|robot|ai|replica)(?=\s*(?:$|[?.,!]|(?:or|right|then|here|there|too|at all|behind|typing|i)\b))"
    r"(?: or (?:(?:an?|just|not|real) ?){0,3}\w*)?"
    r"|\bare you (?:really |actually |even |just )?(?:real|alive|a machine|a computer|a program|a language model"
    r"|an ai \w+|chatgpt)(?=\s*(?:$|[?.,!]|or\b))|\bis there a (?:real )?(?:person|human) behind this\b"
    r"|[你您](?:到底|真的|究竟|难道)?(?:是不是|不是|是)一?个?"
    r"(?:真人|真的人|活人|人类|人工智能|机器人|人工|机器|本人|专家本人|人| ?ai ?)"
    r"(?:还是[^，。？?]{1,5})?(?=[吗么嘛吧啊呀？?，。！]|$)[吗么嘛吧啊呀]?"
    r"|我是?在[跟和](?:真人|机器人| ?ai ?)(?:说话|聊天|对话)吗?|(?:^|对面|这)是真人吗"
)
_WHY = _pattern(
    r"\W*(?:(?:and|but|so|ok|please)\W+)?(?:how did you (?:get|reach|arrive at|come up with|come to|work out)"
    r" (?:to )?(?:that|this)(?: answer| conclusion)?|how did you work (?:that|this|it) out"
    r"|how do you know(?: that| this)?"
    r"|why do you (?:say|think) (?:that|so)"
    r"|(?:show|explain)(?: me)? your (?:reasoning|working|thinking|line of thought)"
    r"|where did you get (?:that|this)(?: from)?"
    r"|[你您]?是?怎么(?:得出|知道|想到|想出来)(?:这个)?(?:答案|结论)?的|[你您]?为什么这[么样]说|(?:说说)?[你您]的思路(?:是什么)?)呢?\W*"
)
_FORMS = {
    "brief": _pattern(
        r"\b(?:please )?(?:be brief|keep it (?:short|brief)|short answer(?: only)?|in brief|in a nutshell)"
        r"(?:,? please)?\b"
        r"|(?:^|(?<=[,.?] ))briefly\b|请?(?:简短[一些点]*(?:回答|地?说)|简短一?[点些]|简单点?说|长话短说|简要回答)"
    ),
    "steps": _pattern(
        r"\b(?:(?:answer|give it|put it) )?(?:as a (?:numbered )?list|step by step|in bullet points)(?:,? please)?\b"
        r"|请?(?:用列表(?:回答|列出)?|分步骤(?:回答|说明?)?|分[点条](?:回答|列出|说明?)|一步一步地?说)"
    ),
}
_MARKS = " \t\n,.:;!-—，。：；！、"


@dataclass(frozen=True, slots=True)
class Heard:
    upset: bool = False
    abusive: bool = False
    thankful: bool = False
    direct: bool = False  # "Just tell me."
    asks_if_real: bool = False
    asks_why: bool = False
    form: str = ""  # A style that it asks for.
    rest: str = ""  # The message without its distress, abuse and wishes.


def hear(message: str) -> Heard:
    text = simplified(message).replace("’", "'")
    upset = [found for found in _UPSET.finditer(text) if not _SUPPOSING.search(text[: found.start()][-12:])]
    abuse, direct, real = (list(pattern.finditer(text)) for pattern in (_ABUSE, _DIRECT, _REPLICA))
    forms = {name: found for name, pattern in _FORMS.items() if (found := pattern.search(text))}
    # The user's own characters are kept, where simplifying has moved none.
    rest = list(message if len(message) == len(text) else text)
    for found in (*upset, *abuse, *direct, *real, *forms.values()):
        rest[found.start() : found.end()] = " " * len(found[0])
    left = " ".join("".join(rest).split()).lstrip(_MARKS + "?？").rstrip(_MARKS)
    return Heard(
        upset=bool(upset) and not abuse,
        abusive=bool(abuse),
        thankful=bool(_THANKS.search(text)) and not abuse,
        direct=bool(direct),
        asks_if_real=bool(real),
        asks_why=bool(_WHY.fullmatch(text)),
        form=next(iter(forms), ""),
        rest=left if any(map(str.isalnum, left)) else "",
    )

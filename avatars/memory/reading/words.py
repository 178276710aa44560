"""Words that both languages' readers sort by."""

import re

from avatars.memory.reading.claims import Claim, topic_of

# People of whom one has one at a time, and those of whom one may have several.
ONLY = (
    r"wife|husband|partner|girlfriend|boyfriend|fianc[eé]e?|mother|mum|mom|father|dad|boss|manager|doctor|dentist"
    r"|landlord|妻子|老婆|太太|丈夫|老公|女朋友|男朋友|妈妈|母亲|爸爸|父亲|老板|医生"
)
PETS = "dog|cat|puppy|kitten|horse|rabbit|parrot|pet|狗|猫"
SEVERAL = (
    r"sister|brother|son|daughter|child|children|kid|baby|twin|friend|cousin|aunt|uncle|niece|nephew|neighbou?r|parent"
    rf"|colleague|grand(?:ma|pa|mother|father|son|daughter|child)|patient|{PETS}"
    r"|姐姐|妹妹|哥哥|弟弟|儿子|女儿|孩子|宝宝|朋友|同事|邻居|爷爷|奶奶|外公|外婆|孙子|孙女"
)
ROLE = rf"(?:{ONLY}|{SEVERAL})"
CONDITIONS = (
    r"asthma\w*|diabet\w+|epilep\w+|hypertension|(?:high|low) blood pressure|high cholesterol|arthritis|c[o]?eliac"
    r"|ha?emophilia|pacemaker|stent|copd|adhd|autis\w+|dyslexi\w+|eczema|psoriasis|glaucoma|gout|cancer|hiv|hepatitis"
    r"|ana?emi[ac]|osteoporosis|dementia|migraines|hay fever|colou?r.?blind|deaf|blind|disabled|immunocompromised"
    r"|disease|syndrome|disorder|chronic|heart (?:condition|failure)|intoleran\w+"
    r"|哮喘|糖尿病|癫痫|[高低]血压|高血脂|关节炎|心脏病|冠心病|肾病|肝炎|癌|痛风|贫血|慢性|起搏器|青光眼|色盲"
    r"|不耐受|综合征"
)
# How someone or something is just now. It is kept, but is no ground for a later consultation.
_STATE = re.compile(
    r"^(?:\w+ly )?\w{3,}(?:ing|ed)\b|\b(?:not|too|so|very|broken|stuck|lost|stolen|gone|late|slow|fast|wrong|down"
    r"|off|dead|flat|loose"
    r"|tight|sore|swollen|hot|cold|high|low|wet|dry|bad|fine|ok|okay|empty|full|due|sick|ill|weak|numb|stiff|bent|worn"
    r"|frozen|(?:in)?valid|(?:in)?correct|(?:squeak|nois|rust|itch|runn|wobbl|leak|dirt|blurr|stuff)y|\w+ful)\b"
    r"|[坏疼痛痒肿丢漏卡慢没不太很]",
    re.I,
)
_PASSING = re.compile(
    r"temperature|fever|pulse|pressure|rate|sugar|breath|cough|sputum|phlegm|pain|ache|throat|nose|eyes?\b|skin|chest"
    r"|stomach|urine|stool|rash|question|problem|issue|point|guess|concern|order|体温|血压|心率|血糖|痰|喉咙|嗓子"
    r"|问题|订单",
    re.I,
)
_ASPECTS = {
    "name": r"(?:called|named) .+|叫.+",
    "age": r"\S+ (?:years?|months?|weeks?) old|.{1,4}岁了?",
    "colour": r"(?:dark |light )?(?:red|blue|green|yellow|black|white|gr[ae]y|brown|orange|pink|purple|silver)"
    r"|.{1,2}色的?",
    "place": r"(?:in|at|on|under|behind|near|inside) .+|在.+",
}
_PROFILE = {
    "name": "name|full name|first name|名字|姓名",
    "home": "home|city|town|address|家|住址|地址",
    "job": "job|occupation|profession|工作|职业",
    "employer": "employer|单位",
    "age": "age|年龄",
    "origin": "hometown|home town|老家|家乡",
}
_FOR_LIFE = re.compile("blood (?:type|group)|birthday|date of birth|血型|生日", re.I)


def profile_topic(thing: str) -> str | None:
    return next((topic for topic, names in _PROFILE.items() if re.fullmatch(names, thing, re.I)), None)


def role_in(thing: str) -> str | None:
    """ "sister", from "older sister Anna"."""
    match = re.fullmatch(rf"(?:[a-z]+ |[小大])?({ROLE})s?(?-i:,? [A-Z]\w+,?)?", thing, re.I)
    return topic_of(match[1]).removeprefix("my ") if match else None


def person(role: str, name: str, *, denied: bool = False) -> Claim:
    return Claim("person", role, name, sole=bool(re.fullmatch(ONLY, role)), denied=denied)


def attribute(thing: str, value: str, *, denied: bool = False) -> Claim:
    """ "My X is Y". A car's colour, age and state of repair are topics apart, so that none replaces its make."""
    if topic := profile_topic(thing):
        return Claim("profile", topic, value, sole=True, denied=denied, lasting=topic == "name")
    topic, role = topic_of(thing), role_in(thing)
    aspect = next((name for name, pattern in _ASPECTS.items() if re.fullmatch(pattern, value, re.I)), None)
    if role:
        if aspect == "name" or re.fullmatch(r"[A-ZÀ-Þ][a-zß-ž]+(?: [A-Z]\w+)?", value):
            return person(role, re.sub("^(?:called |named |叫)", "", value), denied=denied)
        if re.search(rf"allerg|过敏|{CONDITIONS}", value, re.I):
            return Claim("person", f"{topic}/health", value, denied=denied, lasting=True)
        aspect = "age" if value.isdecimal() else aspect or ("state" if _STATE.search(value) else None)
        return Claim("person", f"{topic}/{aspect}" if aspect else topic, value, sole=bool(aspect), denied=denied)
    if re.search("favou?rite|最喜欢|最爱", thing, re.I):
        return Claim("preference", topic, value, sole=True, denied=denied)
    if _FOR_LIFE.search(thing):
        return Claim("profile", topic, value, sole=True, denied=denied, lasting=True)
    if _PASSING.search(thing) or (not aspect and _STATE.search(value) and not value[0].isupper()):
        aspect = "state"
    return Claim("profile", f"{topic}/{aspect}" if aspect else topic, value, sole=True, denied=denied)


def is_passing(topic: str) -> bool:
    """Whether it may be a complaint of the moment, as "I have a cough" and "my chain is rusty" are."""
    return topic == "has" or topic.endswith("/state")


def is_of_another(text: str) -> bool:
    """Whether the text brings in someone besides the speaker."""
    pattern = (
        rf"\b(?:(?:my|our|a|the) (?:\w+ )?{ROLE}s?|he|she|his|her)\b|(?<!其)[他她]|我的?家?{ROLE}|孩子|宝宝|患者|病人"
    )
    return bool(re.search(pattern, text, re.I))

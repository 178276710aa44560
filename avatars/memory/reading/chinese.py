"""What one Chinese clause says of its speaker."""

import re
from collections.abc import Iterator
from dataclasses import replace

from avatars.memory.reading.claims import Claim, Kind, topic_of
from avatars.memory.reading.times import number
from avatars.memory.reading.words import CONDITIONS, ROLE, attribute, person

_FILLERS = re.compile(
    r"现在|目前|如今|其实|已经|刚刚|最近|一直|真的|非常|特别|平时|(?<=我)(?:们|也|还|又|都|很|刚)+|[啊呀哦啦呢]$"
)
_DENIAL = re.compile(r"(?<=^我)(?:不再|不|没(?=有|养|怀))|不再?(?=过敏)")
_LIST = re.compile("、|和|以及|还有|跟")
_SOME = r"(?:[一两二三四五几\d]+[个只条台辆位把箱])?"
_NO_VALUE = re.compile(r"[你您这那它]|什么|一?个?(?:问题|疑问)|一?[点些]")
_JOB = r".{0,8}(?:[师员生士家工手民匠]|经理|司机|警察|会计|教授|主管|老板|记者|编辑|教练)(?<!会员|新手|先生|女士)"

# Pattern, kind, topic, and whether the topic has one value at a time. The first that fits is taken.
_FORMS: list[tuple[str, Kind, str, bool]] = [
    (r"我叫(?![了你他她])(?P<v>[^\W\d]{1,4}|[A-Za-z ]{2,30})", "profile", "name", True),
    (
        r"我家?(?:(?:居?住|定居|生活)在|住(?!院)|(?:从.+)?搬家?[到去来]了?)(?P<v>.+?)(?:住|去)?了?",
        "profile",
        "home",
        True,
    ),
    (r"我(?:家在|在(?=.+(?:居住|生活)$))(?P<v>.+?)(?:居住|生活)?", "profile", "home", True),
    (
        r"我(?:来自|老家[在是]|是(?=.{2,4}人$))(?P<v>.+?)人?(?<![男女病穷好坏])(?<![男女病穷好坏]人)",
        "profile",
        "origin",
        True,
    ),
    (r"我(?P<v>\d{1,3}|[一二三四五六七八九]?十[一二三四五六七八九]?) ?岁了?", "profile", "age", True),
    (r"我是个?(?P<v>[男女])[性生的人士]", "profile", "sex", True),
    (r"我在(?P<v>.+?)(?:工作|上班)了?", "profile", "employer", True),
    (rf"我(?:是|当|在.+[当做])一?[名个位]?(?P<v>{_JOB})了?", "profile", "job", True),
    (r"我(?P<v>退休|失业)了?", "profile", "job", True),
    (r"我(?:对|有)?(?P<v>.+?)(?:也|都|严重|有点)*过敏史?了?", "health", "allergy", False),
    (r"我(?P<v>怀孕|在哺乳).*", "health", "pregnancy", False),
    (rf"我(?:患有|有|得了|患了|是)?(?P<v>.{{0,4}}(?:{CONDITIONS}).{{0,8}}?)了?", "health", "condition", False),
    (r"我(?:长期|每天|正?在)*(?:服用|吃(?=.+[药林素片]了?$))(?P<v>.+?)了?", "health", "medication", False),
    (r"我[抽吸](?P<v>烟)了?", "health", "smoking", False),
    (r"我(?:吃|是)(?P<v>素)(?:食.*)?了?", "preference", "diet", True),
    (r"我最?(?:喜欢|喜爱|热爱|爱)(?P<v>.+?)了?", "preference", "likes", False),
    (r"我[吃喝](?![了过])(?P<v>[^了]+)了?", "preference", "eats", False),
    (rf"我家?(?:养|种(?!了))[了着]?{_SOME}(?P<v>.+?)了?", "profile", "keeps", False),
    (r"我会?(?:弹|拉(?=.*[琴胡])|踢|打(?=.*球))(?P<v>[^了]+)了?", "profile", "play", False),
    (r"我会?[说讲](?P<v>.+[语文话])", "profile", "speak", False),
    (rf"我有{_SOME}(?P<v>.+?)了?", "profile", "has", False),
]
_READERS = [(re.compile(pattern), kind, topic, sole) for pattern, kind, topic, sole in _FORMS]
_KIN = re.compile(rf"我(?:有|养了?){_SOME}(?P<role>{ROLE})(?:名?叫(?P<name>.+))?")
_THEIRS = re.compile(rf"我家?的?(?P<thing>{ROLE})(?:的名字[是叫](?P<name>.+)|是?(?P<v>[^的].+))")
_MINE = re.compile(
    r"我(?:的|(?=最[喜爱]|生日|名字|血型))(?P<thing>.{1,12}?)"
    r"(?:(?P<no>不再?)?(?:是|[改换变]成了?|改为)(?P<v>.+?)的?了?|(?P<w>[叫在很太].+|[坏丢].*|\d.+))"
)
_PLAN = re.compile(r"我(?:打算|计划|准备|将要?|要(?=去))(?P<v>.+)")
_EVENT = re.compile(r"我(?![想要的该能觉])(?P<v>.+[了过].*)")


def read(clause: str, *, dated: bool, ahead: bool) -> Iterator[Claim]:
    """`clause` comes without its words of time. `dated` says that it had some, and `ahead` that they are not past."""
    clause = _FILLERS.sub("", _FILLERS.sub("", clause))
    if theirs := _THEIRS.fullmatch(clause):
        yield attribute(theirs["thing"], theirs["v"] or f"叫{theirs['name']}")
        return
    if mine := _MINE.fullmatch(clause):
        thing, value = mine["thing"], mine["v"] or mine["w"]
        claim = attribute(thing, value.removeprefix("叫") if thing == "名字" else value, denied=bool(mine["no"]))
        is_day = value.endswith("then") and not claim.lasting
        yield Claim("plan" if ahead else "event", topic_of(thing), thing, sole=True) if is_day else claim
        return
    clause = re.sub("^我戒了?烟了?", "我不抽烟", re.sub("^我(?:讨厌|不太喜欢)", "我不喜欢", clause))
    if re.fullmatch("我(?:辞职|离职|辞了工作|把工作辞)了?", clause):
        yield from (Claim("profile", topic, "", denied=True) for topic in ("job", "employer"))
    clause, denials = _DENIAL.subn("", clause, count=1)
    held = [replace(claim, denied=bool(denials)) for claim in _holding(clause)]
    if held and not (ahead and held[0].topic in ("has", "play", "eats")):
        yield from held
    elif (event := _EVENT.fullmatch(clause)) and not _PLAN.match(clause):
        yield from [] if denials else [Claim("event", "event", event["v"])]
    elif plan := _PLAN.fullmatch(clause) or (dated and re.fullmatch("我(?![想能该])[要会有]?(?P<v>.+)", clause)):
        kind: Kind = "event" if dated and not ahead else "plan"
        yield Claim(kind, kind, plan["v"], denied=bool(denials))


def _holding(clause: str) -> Iterator[Claim]:
    if kin := _KIN.fullmatch(clause):
        yield person(kin["role"], kin["name"] or "")
        return
    for pattern, kind, topic, sole in _READERS:
        if match := pattern.fullmatch(clause):
            value = str(number(match["v"])) if topic == "age" else match["v"]
            lasting = (kind == "health" and topic != "pregnancy") or topic in ("name", "diet", "sex")
            for item in [value] if sole else _LIST.split(value):
                if topic == "condition" and item != value:
                    # Each stands alone, as a cough passes and the asthma that is named with it does not.
                    yield from (replace(claim, text=f"我有{item}") for claim in _holding(f"我有{item}"))
                elif item and not _NO_VALUE.match(item):
                    yield Claim(kind, topic, item, sole=sole, lasting=lasting)
            return

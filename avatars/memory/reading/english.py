"""What one English clause says of its speaker."""

import re
from collections.abc import Iterator
from dataclasses import replace

from avatars.memory.reading.claims import PASTS, Claim, Kind, topic_of
from avatars.memory.reading.words import CONDITIONS, PETS, ROLE, attribute, person, role_in

_SHORT_FORMS = {
    r"\b(?:i'm|im)\b": "I am",
    r"'ve\b": " have",
    r"'ll\b": " will",
    r"\bwe're\b": "we are",
    r"\bcan't\b|\bcannot\b": "can not",
    r"\bwon't\b": "will not",
    r"n't\b|(?<=\bdo)nt\b": " not",
    r"(?<=\bname)'s\b": " is",
    r"\bhave got\b": "have",
    r"^we are\b": "I am",
    r"^we\b": "I",
    r"^our\b": "my",
}
_FILLERS = re.compile(
    r",? ?\b(?:also|too$|as well$|now|nowadays|these days|currently|actually|really|still|just|recently|finally|already"
    r"|absolutely|usually|often|always|any ?more|any longer|again|instead|by the way|very much|a lot$|though$)\b",
    re.I,
)
_DENIAL = re.compile(r"\b(?:(?:do )?not|no longer|never|used to(?= (?!be\b)))\b ?", re.I)
_LIST = re.compile(r",? (?:and|or) |, ")
_TAIL = re.compile(r" (?:because|since|when|which|who|with my|for (?:\w+ )?(?:years?|months?))\b.*", re.I)
_NO_VALUE = re.compile(r"(?:it|that|this|these|those|them|you|your|to|what|how|one|no idea|been|the same)\b", re.I)
_JOB = (
    r"(?:[\w-]+ ){0,2}(?:\w{2,}(?:er|or|ist|ian|ant|ent|man)|nurse|chef|cook|vet|pilot|mechanic|architect|judge|coach"
    r"|surgeon|midwife|analyst|clerk|guide|poet|athlete|tech|nanny|barista|paramedic|dev)"
)
_NO_JOB = re.compile(
    rf"\b(?!doctor|dentist|manager|(?:{PETS}) \w+er\b)"
    rf"(?:{ROLE}|beginner|customer|member|user|owner|lover|believer|smoker|vegetarian|christian|woman|man|bit|little"
    r"|resident|client|subscriber|holder|learner)\b",
    re.I,
)
_NO_NAME = r"(?!\w+(?:ish|ese|[ci]an|man|ing|ed|nch|tch)$|(?:Sorry|Fine|Good|Back|Here|Ok|Okay|New|Sure|Greek|Sick)$)"
_NAME = r"(?-i:[A-ZÀ-Þ][\w'-]*[a-zß-ž](?: [A-Z][\w'-]+){0,2})"

# Pattern, kind, topic, and whether the topic has one value at a time. The first that fits is taken.
_FORMS: list[tuple[str, Kind, str, bool]] = [
    (
        rf"(?:I am called|(?:please |you can )?call me) (?P<v>{_NAME})|I am {_NO_NAME}(?P<w>{_NAME})",
        "profile",
        "name",
        True,
    ),
    (
        r"I (?:(?:have )?(?:moved|relocated)(?: back| house)?(?: from .+)? to|(?:live|reside|am living|am based"
        r"|have (?:lived|been living)) (?:in|at|on|near)) (?P<v>.+?)(?: from .+)?",
        "profile",
        "home",
        True,
    ),
    (r"I (?:am|come)(?: originally)? from (?P<v>.+)|I grew up in (?P<w>.+)", "profile", "origin", True),
    (r"I (?:am|(?:have )?turned) (?P<v>\d{1,3})(?: years? old)?", "profile", "age", True),
    (r"I am (?:an? )?(?:\d+.year.old )?(?P<v>man|woman|male|female)", "profile", "sex", True),
    (r"I weigh (?P<v>.+)", "profile", "weight", True),
    (r"I (?:am|got) (?P<v>married|single|divorced|widowed|engaged)", "profile", "marriage", True),
    (
        r"I (?:work|am working|started work(?:ing)?|(?:got|have) a (?:new )?job) (?:at|for) (?P<v>.+)",
        "profile",
        "employer",
        True,
    ),
    (
        r"I (?:work|am working|started work(?:ing)?|(?:got|have) a (?:new )?job) (?:as|in) (?P<v>.+)"
        r"|I am (?P<w>retired|unemployed|self-employed)",
        "profile",
        "job",
        True,
    ),
    (
        r"I (?:am (?:\w+ly |very )?allergic|have an? (?:\w+ )?allergy|have allergies) to (?P<v>.+)",
        "health",
        "allergy",
        False,
    ),
    (
        r"I have (?:an? )?(?:severe |mild |bad )?(?!.* (?:an?|no) )(?P<v>[\w -]+) allerg(?:y|ies)",
        "health",
        "allergy",
        False,
    ),
    (r"I am (?:\w+ (?:weeks|months) )?(?P<v>pregnant|breastfeeding)", "health", "pregnancy", False),
    (r"I (?:suffer from|(?:was|have been) diagnosed with) (?P<v>.+)", "health", "condition", False),
    (
        rf"I (?:have|am) (?P<v>(?:(?!and |or )[\w']+ ){{0,3}}(?:{CONDITIONS})(?: (?!and |or )\w+){{0,2}})",
        "health",
        "condition",
        False,
    ),
    (
        r"I (?:take|am (?:on|taking)) (?P<v>(?:\w+ ){0,2}(?:\w{3,}(?:in|ol|pril|pine|zole|fen|xine|pam|line|sone"
        r"|tan|ban)s?"
        r"|blood thinners?|the pill|lithium|steroids|medication|antidepressants))\b.*",
        "health",
        "medication",
        False,
    ),
    (r"I (?:am (?:an? )?)?(?P<v>smoke)r?\b.*", "health", "smoking", False),
    (r"I am (?:an? )?(?P<v>vegan|vegetarian|pescatarian|teetotal)", "preference", "diet", True),
    (
        r"I (?:like|love|enjoy|adore|prefer|am (?:into|fond of|a (?:big |huge )?fan of)) (?:to )?(?P<v>.+)",
        "preference",
        "likes",
        False,
    ),
    (r"I (?:eat|drink) (?P<v>.+)", "preference", "eats", False),
    (r"I (?:keep|own|grow|breed|raise) (?!\w+ing\b|on\b)(?P<v>.+)", "profile", "keeps", False),
    (r"I (?P<t>play|speak|drive|ride|study|teach|collect|practi[sc]e|use|run|wear) (?P<v>.+)", "profile", "", False),
    (r"I have (?!\w+(?:ed|en)\b)(?P<v>.+)", "profile", "has", False),
]
_READERS = [(re.compile(pattern, re.I), kind, topic, sole) for pattern, kind, topic, sole in _FORMS]
_MINE = re.compile(r"my (?P<thing>[\w' -]{1,50}?) (?:is|are) (?P<v>.+)", re.I)
_THEIRS = re.compile(rf"my (?P<thing>(?:\w+ )?{ROLE}s?(?-i:,? [A-Z]\w+,?)?) (?P<v>(?:has|\w+[^s']s) .+)", re.I)
_KIN = re.compile(
    rf"(?:(?:an?|another|\w+) )?(?:\w+ )?(?P<role>{ROLE})s?(?:,? (?:called "
    rf"|named )?(?P<name>{_NAME}(?: and {_NAME})?))?",
    re.I,
)
_PLAN = re.compile(
    r"I (?:will|am going to|(?:plan|intend|am planning|am due|am about) to|am planning) (?P<v>(?!need|ask"
    r"|be needing).+)",
    re.I,
)
_DATED_PLAN = re.compile(r"I (?:have to |need to |have |am )?(?P<v>(?!want|would|can|need|feel|think).+)", re.I)
_EVENT = re.compile(
    rf"I (?:have )?(?P<v>(?:(?!need\b|wanted|wondered|used\b)\w{{2,}}ed|{'|'.join(PASTS)}|was (?:in|at|born))\b.*)",
    re.I,
)


def read(clause: str, *, dated: bool, ahead: bool) -> Iterator[Claim]:
    """`clause` comes without its words of time. `dated` says that it had some, and `ahead` that they are not past."""
    for short, full in _SHORT_FORMS.items():
        clause = re.sub(short, full, clause, flags=re.I)
    clause = " ".join(_FILLERS.sub("", clause).split()).strip(", ")
    if mine := _MINE.fullmatch(clause) or _THEIRS.fullmatch(clause):
        yield _of_mine(mine["thing"], mine["v"], ahead=ahead)
        return
    clause = re.sub(r"^I (?:have )?(?:stopped|quit|gave up|given up) (\w+)ing\b", _stopped, clause, flags=re.I)
    clause = re.sub(r"^I (?:hate|dislike|detest|loathe|can not stand)\b", "I not like", clause, flags=re.I)
    clause = re.sub(r"^I have no\b(?! longer)", "I not have", clause, flags=re.I)
    head = " ".join(clause.split()[:4])
    denied = bool(_DENIAL.search(head))
    clause = _DENIAL.sub("", head, count=1) + clause[len(head) :]
    if sold := re.fullmatch(r"I (?:have )?(?:sold|gave away) (?:my|the) (.+)", clause, re.I):
        yield from (Claim("profile", topic, sold[1], denied=True) for topic in ("keeps", "has") if not denied)
    if not denied:
        yield from _left_behind(clause)
    held = [replace(claim, denied=denied or claim.denied) for claim in _holding(_TAIL.sub("", clause))]
    if held and not (ahead and held[0].topic in ("has", "play", "drive", "run", "teach")):
        yield from held
    elif event := _EVENT.fullmatch(clause):
        yield from [] if denied else [Claim("event", "event", event["v"])]
    elif plan := _PLAN.fullmatch(clause) or (dated and ahead and _DATED_PLAN.fullmatch(clause)):
        yield Claim("plan", "plan", plan["v"], denied=denied)


def _left_behind(clause: str) -> Iterator[Claim]:
    """What holds after an event: a job is over, or a pet is theirs."""
    if re.fullmatch(r"I (?:have )?(?:quit|left|lost|resigned from) my job", clause, re.I):
        yield from (Claim("profile", topic, "", denied=True) for topic in ("job", "employer"))
    elif taken := re.fullmatch(r"I (?:have )?(?:adopted|rescued|got|bought) (.+)", clause, re.I):
        kin = _KIN.fullmatch(taken[1])
        if kin and re.fullmatch(PETS, kin["role"], re.I):
            yield person(role_in(kin["role"]) or "", kin["name"] or "")


def _stopped(match: re.Match[str]) -> str:
    verb = match[1].lower()
    return f"I not {verb}{'e' if verb in ('smok', 'tak', 'driv', 'rid', 'us') else ''}"


def _of_mine(thing: str, value: str, *, ahead: bool) -> Claim:
    if named := re.fullmatch(r"(.+)'s name", thing, re.I):
        thing, value = named[1], f"called {value}"
    if value == "then":
        claim = attribute(thing, value)
        return claim if claim.lasting else Claim("plan" if ahead else "event", topic_of(thing), thing, sole=True)
    stopped = re.match(r"no longer |not (?!\w+ing\b)", value, re.I)
    return attribute(thing, value[stopped.end() :] if stopped else value, denied=bool(stopped))


def _holding(clause: str) -> Iterator[Claim]:
    if (job := re.fullmatch(rf"I (?:am|became) an? ({_JOB})(?: (?:at|in|for|by) .+)?", clause, re.I)) and not (
        _NO_JOB.search(job[1])
    ):
        yield Claim("profile", "job", job[1], sole=True)
        return
    if clause.lower().startswith("i have ") and (kin := _KIN.fullmatch(clause[7:])):
        yield person(role_in(kin["role"]) or "", kin["name"] or "")
        return
    for pattern, kind, topic, sole in _READERS:
        if not (match := pattern.fullmatch(clause)):
            continue
        parts = match.groupdict()
        value = parts["v"] or parts["w"]
        items = [value] if sole else [item for item in _LIST.split(value) if item]
        for item in (item for item in items if not _NO_VALUE.match(item)):
            if topic == "has" and len(items) > 1:
                # Each stands alone, as a cough passes and the allergy that is named with it does not.
                words = f"I have {item}"
                absent = item.lower().startswith("no ")
                for claim in _holding(f"I have {item[3:]}" if absent else words):
                    yield replace(claim, text=words, denied=absent)
            else:
                lasting = (kind == "health" and topic != "pregnancy") or topic in ("name", "diet", "sex")
                yield Claim(kind, topic or parts["t"].lower(), item, sole=sole, lasting=lasting)
        return

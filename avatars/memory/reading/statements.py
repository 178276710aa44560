"""Finds the clauses in which someone states something of themselves."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from avatars.memory.reading import chinese, english
from avatars.memory.reading.claims import Claim
from avatars.memory.reading.times import resolve
from avatars.memory.reading.words import ROLE
from brainhub.language.privacy import PLACEHOLDER
from brainhub.language.text import HAN, sentence_spans

LONGEST_CLAUSE = 300
MOST_CLAIMS = 50

_FIRST_PERSON = re.compile(r"\b(?:i|im|my|me|we|our)\b|我", re.I)
_HAN = re.compile(f"[{HAN}]")
_QUOTED = re.compile(r'"[^"]{12,400}"|“[^”]{6,400}”|「[^」]{6,400}」')
_ASKS = re.compile(
    r"^(?:what|where|which|who|why|how|do|does|did|can|could|should|is|are|am|(?:when|will|would|have) (?:i|you"
    r"|is|do|did))\b"
    r"|[吗么]$|什么|怎么|怎样|如何|哪|多少|几[岁点号]|谁|是不是|有没有|能不能|是否",
    re.I,
)
# From here to the sentence's end, nothing is vouched for by the speaker.
_UNVOUCHED = re.compile(
    r"\b(?:if|unless|whether|suppose|supposing|imagine|pretend|assum(?:e|ing)|let's say|hypothetically|maybe|perhaps"
    r"|wish|might|forget|translate|(?<!\bi )(?:said|says|thinks|claims|wrote|told me))\b"
    r"|如果|假如|假设|要是|万一|也许|可能|希望|忘[记掉]|翻译|(?<![我小来会])说(?=[,，:： ]?[我他她])|以为",
    re.I,
)
_WANTS = re.compile(
    r"\b(?:need|want|help|(?:would|d) like|tell me|show me|give me|how to)\b|需要|想要?|帮|告诉我", re.I
)
_JOINT = r"(?:,? (?:and|or) |, |、|和|以及|还有|跟)"
_VERBS = r"(?:am|have|live|work|keep|like|love|hate|play|take|own|moved)\b"
_BREAK = re.compile(
    r"[;；，：]|(?<=[^ -~]),|(?:但是?|不过|而且|所以|因为)(?=我)"
    r"|(?:[,:]| -| —|,? (?:and|but|so|because|although|though|as))(?: now)? (?=(?:i|my|we|our|what|how|can|is|do"
    r"|should)\b)"
    rf"|(?:,|,? and|,? but) (?={_VERBS})|,? but ",
    re.I,
)
_OPENER = re.compile(
    r"^(?:(?:hi|hello|hey|well|oh|ok|okay|yes|yeah|no|so|and|but|also|actually|now|btw|fyi|by the way|anyway|sorry"
    r"|(?:please )?(?:remember|note)(?: that)?|just so you know)\b[ ,!]*|请?记住|其实|另外|对了|但是?|不过|而且"
    r"|现在|最近)+",
    re.I,
)
_GOES_ON = re.compile(
    rf"{_VERBS}|(?:也|还|已经)?不?(?:住在|搬到|喜欢|讨厌|养了?|对.+过敏|是一[名个位]|有|患有|在.+工作"
    rf"|(?:今年)?.{{1,3}}岁|[是当].{{0,8}}(?:[师员生士]|经理|司机|会计)了?$)"
)
# A name that comes in a clause of its own: "I have a cat. Her name is Mimi."
_NAMED_AFTER = re.compile(
    rf"(\bhave an? (?:\w+ )?{ROLE})[.,]? (?:and )?(?:(?:his|her|its) name(?: is|'s)|(?:he|she|it)(?: is|'s) called) ",
    re.I,
)
_NAMED_AFTER_ZH = re.compile(rf"({ROLE})[，,。] ?[它他她]?的?(?:名字?)?叫(?=[^\W我你他她它]{{1,4}}(?:\W|$))")


def claims_in(text: str, at: datetime) -> list[Claim]:
    """What a message states of its speaker. `at` is when it was said, in the speaker's zone."""
    if not _FIRST_PERSON.search(text):
        return []
    text = _QUOTED.sub("…", text.replace("’", "'"))
    text = _NAMED_AFTER_ZH.sub(r"\1叫", _NAMED_AFTER.sub(r"\1 called ", text))
    clauses = (clause for start, end in sentence_spans(text) for clause in _clauses(text[start:end]))
    return [claim for clause in clauses for claim in _read(clause, at)][:MOST_CLAIMS]


def is_question(text: str) -> bool:
    return "?" in text or "？" in text or bool(_ASKS.search(text.strip(" .。")))


def is_plain_statement(text: str) -> bool:
    """Whether it neither asks nor asks for anything."""
    sentences = (text[start:end] for start, end in sentence_spans(text))
    return not _WANTS.search(text) and not any(is_question(part) for each in sentences for part in _BREAK.split(each))


def _clauses(sentence: str) -> Iterator[str]:
    clauses = [part.strip(" .!。！…") for part in _BREAK.split(" ".join(sentence.split()))]
    is_own, lead = False, ""
    for clause in (_OPENER.sub("", clause) for clause in clauses):
        if _UNVOUCHED.search(clause):
            return
        if re.fullmatch(
            r"(?i:yesterday|today|tomorrow|(?:last|next|this|on|in) \w+)|[^我]{1,3}[天周月年一二三四五六日]", clause
        ):
            lead = clause
            continue
        if is_own and _GOES_ON.match(clause):
            clause = f"我{clause}" if _HAN.match(clause) else f"I {clause}"
        is_own = bool(re.match(r"(?i:i\b)|我(?!的)", clause)) and not re.match("我" + ROLE, clause)
        if clause and len(clause) <= LONGEST_CLAUSE and not is_question(clause) and PLACEHOLDER not in clause:
            yield f"{lead} {clause}".strip()
        lead = ""


def _read(clause: str, at: datetime) -> Iterator[Claim]:
    moments = resolve(clause, at)
    bare = clause
    for moment in moments:
        when = rf"(?:\b(?:on|by|until|for) )?{re.escape(moment.words)}(?: (?:morning|afternoon|evening|night))?"
        # "My interview is on Thursday" would be left with no value.
        bare = re.sub(
            rf"(?:(?<=\bis )|(?<=\bare )|(?<=[是在])){when}(?: at \d\S*(?: ?[ap]m)?)?(?=(?: now)?$)", "then", bare
        )
        bare = re.sub(when, "", bare)
    bare = _OPENER.sub("", bare.strip(" ,"))
    first = moments[0] if moments else None
    reader = chinese if "我" in bare else english
    claims = list(reader.read(bare, dated=bool(first), ahead=bool(first and first.end >= at.date())))
    for claim in claims:
        value = first.words if first and claim.value.endswith("then") else claim.value
        claim = replace(claim, topic=claim.topic[:200], value=value, text=claim.text or _alone(claim, claims, clause))
        if first and (claim.kind in ("plan", "event") or claim.topic in ("home", "job", "employer")):
            claim = replace(
                claim, starts_on=first.start, ends_on=moments[-1].end if moments[-1].end > first.end else first.end
            )
        yield claim


def _alone(claim: Claim, claims: list[Claim], clause: str) -> str:
    """ "I keep hens", from "I keep bees and hens", since either may be forgotten or cease without the other."""
    for item in (re.escape(other.value) for other in claims if other is not claim):
        clause = re.sub(rf"(?<![a-z]){item}{_JOINT}|{_JOINT}{item}(?![a-z])", "", clause, count=1)
    return clause

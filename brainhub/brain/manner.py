"""What is true of a request, and how it was answered: the plain flags from which rules and principles are learned."""

import re

from brainhub.language.text import HAN, is_list_item, normalize

LONG_REQUEST = 30  # In words, as are the next two.
BRIEF_REPLY = 25
DETAILED_REPLY = 80

_DAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|tonight|today|noon|midnight"
_MONTH = r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_COUNT = r"two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|thirty|forty|fifty|hundred|thousand"
_ZH_COUNT = "[0-9一二两三四五六七八九十百千万半]"

# Each flag: whole English words, then Chinese, which has no word boundaries.
_SIGNS = {
    "names_deadline": (
        rf"deadline|(?:by|before|until|due(?: on)?|no later than) (?:this |next |the )?(?:{_DAY}|weekend|week|month"
        rf"|end of|morning|evening|\d{{1,2}}(?::\d\d| ?[ap]m|st|nd|rd|th| o'clock| (?:{_MONTH})[a-z]*)"
        rf"|(?:{_MONTH})[a-z]* \d{{1,2}}(?:st|nd|rd|th)?|\d{{4}}-\d\d-\d\d)"
        rf"|(?:within|due in|only have) (?:\d+|an?|one|{_COUNT}) (?:minute|hour|day|week|month)s?",
        "截止|期限|最晚|最迟|(?:[今明后][天晚早]|(?:周|星期|礼拜)[一二三四五六日天末]|月底|年底|下班|中午"
        rf"|{_ZH_COUNT}[点号日])[之以]?前|{_ZH_COUNT}个?(?:分钟|小时|天|周|星期|月)[之以]?内",
    ),
    "names_number": (rf"\w*\d\w*|{_COUNT}", r"\d|[两二三四五六七八九十百千万][个次天周年月元块斤克米度岁件位]"),
    "asks_how": (
        r"how (?:do|does|can|could|should|would|to)|what (?:should|do|can) (?:i|we) do|steps?|walk me through",
        "怎么(?!回事|会|样)|怎样|如何|步骤",
    ),
    "asks_why": (r"why|how come|what causes|reasons?", "为什么|为何|为啥|怎么回事|怎么会|原因"),
    "asks_amount": (r"how (?:many|much|long|often|far)", "多少|多久|多长|几[个次天年]"),
    "asks_choice": (
        r"which|versus|vs|difference|compared?|better",
        "哪[个种一]|区别|差别|相比|还是[^。,]{1,20}[?好呢]",
    ),
    "urgent": (
        r"(?<!not )(?<!n't )(?:urgent(?:ly)?|emergency)|asap|immediately|right (?:now|away)|hurry|quickly"
        r"|as soon as possible",
        "(?<!不)(?:紧急|着急|很急)|急需|加急|马上|立刻|立即|尽快|赶紧",
    ),
    "reports_problem": (
        r"broken?|fail(?:s|ed|ing)?|errors?|stuck|wrong|problems?|not working|can'?t|cannot"
        r"|(?:does|do|wo|did)n'?t work",
        "坏了|故障|失败|出错|报错|无法|不了|卡住|出了?问题",
    ),
    "upset": (
        r"angry|annoy(?:ed|ing)|frustrat(?:ed|ing)|furious|terrible|ridiculous|unacceptable|fed up|complain(?:t)?",
        "生气|气死|投诉|太差|糟糕|失望|离谱",
    ),
    "beginner": (r"beginner|novice|first time|new to|never (?:done|used|tried)", "新手|初学|第一次|入门|小白"),
}
_PATTERNS = {flag: re.compile(rf"\b(?:{english})\b|{chinese}", re.ASCII) for flag, (english, chinese) in _SIGNS.items()}
_AFTER = {"unknown": "after_unknown", "asking": "after_asking", "refused": "after_refusal"}
FEATURES = (*_PATTERNS, "long", "several_questions", "follow_up", *_AFTER.values())

_WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\W{HAN}]+")
_INLINE_STEPS = re.compile(r"(?:^|\s)1[.)] .{1,400}\s2[.)] |\bstep 1\b.{1,400}\bstep 2\b|第一步.{1,400}第二步")
_EXAMPLE = re.compile(r"\bfor (?:example|instance)\b|\be\.g\.|例如|比如|举例")
_REASON = re.compile(r"\b(?:because|so that|the reason)\b|因为|由于|原因是")
MANNERS = ("steps", "brief", "detailed", "cited", "example", "reasoned")


def request_features(text: str, *, turn: int, last_status: str | None) -> list[str]:
    """`turn` is 1 for a conversation's first request, and `last_status` is that of the answer before it."""
    plain = normalize(text).replace("’", "'")
    flags = {flag: pattern.search(plain) is not None for flag, pattern in _PATTERNS.items()}
    flags["long"] = word_count(plain) >= LONG_REQUEST
    flags["several_questions"] = len(re.findall(r"\?+", plain)) > 1
    flags["follow_up"] = turn > 1
    flags |= {flag: last_status == status for status, flag in _AFTER.items()}
    return [flag for flag, holds in flags.items() if holds]


def reply_manners(text: str, *, cited: bool) -> list[str]:
    plain, words = normalize(text), word_count(text)
    steps = sum(is_list_item(line.strip()) for line in text.splitlines()) > 1 or bool(_INLINE_STEPS.search(plain))
    flags = {
        "steps": steps,
        "brief": 0 < words <= BRIEF_REPLY and not steps,
        "detailed": words >= DETAILED_REPLY,
        "cited": cited,
        "example": bool(_EXAMPLE.search(plain)),
        "reasoned": bool(_REASON.search(plain)),
    }
    return [manner for manner, holds in flags.items() if holds]


def word_count(text: str) -> int:
    """Two Chinese characters count as a word."""
    return len(_WORD.findall(text))

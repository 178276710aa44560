"""Takes what identifies a person, and secrets, out of a request before it travels to other avatars."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from brainhub.language.text import HAN, Span

PLACEHOLDER = "[…]"
MOST_PASSES = 8

# Patterns read a copy in narrow forms. It has the text's own length, so that spans carry over.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    **dict.fromkeys(map(ord, "\u3000\u00a0\u2009\u202f"), ord(" ")),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2212"), ord("-")),
    ord("’"): ord("'"),
}

_IS = r"(?: {0,3}[:=#] {0,3}| (?:is|was|are):? | ?(?:就?是|为|為):? ?)"
_NAME = r"(?-i:[A-ZÀ-Þ][a-zß-ž]{0,20}(?:['-]?[A-Z][a-z]{1,20}|[a-zß-ž]))(?![\w'])"
_FULL_NAME = rf"{_NAME}(?: (?:(?:van|von|de|der|da|bin|al) |(?-i:[A-Z])\.? )?{_NAME}){{0,3}}"
_NO_NAME = (
    r"(?!(?:and|but|i|not|no|on|in|at|to|the|a|an|from|with|here|so|spel[lt]\w*|missp\w+|wrong|incorrect|missing|still"
    r"|different|too|now|what|please|can|how|my|is|showing|listed|correct|right|saved|\w+ing)\b)"
)
_SURNAME = (
    "(?:欧阳|司马|诸葛|上官|[王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林罗羅高郑鄭梁谢謝宋唐许許韩韓邓鄧冯馮曹彭曾"
    "肖田董潘袁蔡蒋余于杜叶葉程魏苏蘇吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万钱戴严])"
)
_STREET = (
    r"(?:street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|drive|dr|court|ct|place|pl|way|terrace|close|crescent"
    r"|square|highway|hwy|parkway|gardens)"
)
_STREET_WORD = (
    r"(?!(?:the|a|an|on|in|to|of|for|my|your|and|or|by|from|per|at|with|up|down|off|is|are|speed|inch|mm|bar|psi"
    r"|(?:mile|km|minute|hour|day|week|month|year|time|block|new|kilomet(?:re|er)|met(?:re|er))s?)\b)[a-z0-9][a-z'.]{0,20}"
)
_UK_POSTCODE = r"(?-i:[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2})\b"
_AFTER_STREET = (
    r"(?:,? (?:apt|apartment|suite|unit|flat|#)\.? ?\d\w{0,5})?"
    rf"(?:,(?: {_NAME}){{1,3}})?(?:,? (?-i:[A-Z]{{2}}) \d{{5}}(?:-\d{{4}})?|,? {_UK_POSTCODE})?"
)
_PLACE = rf"(?:(?![在到是往至的我址寄送住去从])[{HAN}])"
_COUNT = r"[\d一二三四五六七八九十百零]{1,5}"
_DOOR = rf"(?:[a-z]?{_COUNT}(?:号楼|號樓|栋|棟|幢|座|单元|單元|楼|樓|层|室|号|號|弄)-?)"

_AMOUNT_BEFORE = re.compile(r"(?:[$€£¥￥]|usd|eur|gbp|rmb|cny) ?\Z", re.I)
_CODE_BEFORE = re.compile(
    r"(?:\b(?:isbn(?:-1[03])?|ean|upc|gtin|sku|part|model|item|product|article|version|error|barcode)"
    r"(?: (?:number|no\.?|code))?|型号|货号|条形?码|版本号?|错误码|零件号)(?: is|是|为)?[ :#]{0,3}\Z",
    re.I | re.A,
)
_UNIT_AFTER = re.compile(r" ?(?:元|块|円|美元|公里|(?:dollars|euros|pounds|yuan|km|miles|bytes|mm|kg|rpm|hz)\b)", re.I)
_DATE = re.compile(r"(?:19|20)\d\d[-. ]\d\d?[-. ]\d\d?(?!\d)|\d\d?[-. ]\d\d?[-. ](?:19|20)\d\d(?!\d)")
_SECRET_LINK = re.compile(
    r"://[^/]*@|[?&#][\w-]{0,30}(?:token|key|secret|sig|signature|pass|password|pwd|auth|code|session|sid|email)="
    r"|[/=](?=[a-z_]{0,60}\d)(?=[\d_]{0,60}[a-z])\w{20}",
    re.I,
)


def _is_personal_number(match: re.Match[str]) -> bool:
    """Whether a run of digits is shaped like a phone, card or identity number, and not like a date, sum or list."""
    number, before = match[0], match.string[max(0, match.start() - 24) : match.start()]
    groups = re.findall(r"\d+", number)
    sizes = [len(group) for group in groups]
    if _AMOUNT_BEFORE.search(before) or _CODE_BEFORE.search(before) or _UNIT_AFTER.match(match.string, match.end()):
        return False
    if number[0] == "+":
        return sum(sizes) >= 8
    if _DATE.match(number) or sum(sizes) < 9:
        return False
    if "." in number:
        return sizes == [3, 3, 4] or sizes == [2] * 5 or (len(sizes) == 4 and max(map(int, groups)) < 256)
    if all(re.fullmatch(r"(?:19|20)\d\d", group) for group in groups):
        return False
    return max(sizes) >= 4 or number[0] in "0("


def _has_digits(least: int) -> Callable[[re.Match[str]], bool]:
    return lambda match: sum(map(str.isdigit, match["it"])) >= least


def _is_random(match: re.Match[str]) -> bool:
    """A key keeps changing between letters and digits; a long name or a product code does not."""
    longest = max(re.split("[-_]", match[0]), key=len)
    return len(longest) >= 20 and len(re.findall(r"[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z]{2}", longest)) >= 4


def _is_password(match: re.Match[str]) -> bool:
    """ "My password is wrong" states none; "my password is sunshine" does."""
    state = r"not|no|too|the|an?|my|on|in|for|so|ok|okay|fine|wrong|(?:in)?correct|(?:in)?valid|right|weak|strong|long"
    state += r"|short|lost|stolen|gone|old|new|safe|secure|still|now|being|never|always|also|very|case|about|due|reset"
    state += r"|forgotten|broken|missing|different|empty|blank|un\w+|\w{2,}(?:ed|ing|ly)|what|and|or|but|please"
    return not re.fullmatch(state, match["it"], re.I)


def _rule(pattern: str, check: Callable[[re.Match[str]], Any] = bool) -> tuple[re.Pattern[str], Callable[..., Any]]:
    # ASCII, so that a word ends where Chinese begins.
    return re.compile(pattern, re.I | re.A), check


# Where a pattern has a group `it`, only that is removed. Every repeat is bounded or starts once a run: linear time.
_RULES = (
    _rule(r"-----BEGIN [A-Z ]{0,30}KEY-----[\w+/=\s]*+(?:-----END [A-Z ]{0,30}KEY-----)?"),
    _rule(r"\b(?:[a-z]{2,12}://|www\.)[!#-;=?-Z_a-z~]*[\w/=]", lambda match: _SECRET_LINK.search(match[0])),
    _rule(
        r"(?<![\w.+%-])[\w.+%À-ž-]{1,64}(?:@| ?[\[(]at[\])] ?)[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,5}\.[a-z]{2,24}"
    ),
    _rule(r"\b(?:[sprb][kh]|gh[pousr]|github_pat|glpat|xox[a-z]|whsec|hf)[-_](?=[\w-]{0,60}\d)[\w-]{16,}"),
    _rule(r"(?-i:\bAKIA[A-Z0-9]{16}|\bAIza[\w-]{30,}|(?<![\w-])eyJ[\w-]{8,}+(?:\.[\w-]++){0,2})"),
    _rule(r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b"),
    _rule(r"(?<![\w+-])[\w+-]{20,}+={0,2}", _is_random),
    _rule(r"\bbearer (?P<it>[\w.~+/=-]{8,})", _has_digits(1)),
    _rule(
        r"(?:(?<![a-z])(?:pass(?:word|code|phrase|wd)|pwd|pin(?: code| number)?(?= ?[:=]| is \d)|api[ _-]?key|token"
        r"|(?:access|secret|licen[cs]e)[ _]key|client[ _]secret)(?: for (?:my |the )?\w{1,20})?"
        r"|密码|密碼|口令|密钥|秘钥|令牌)"
        rf"{_IS}[\"'“「]?(?P<it>(?!\[…)[!-~]{{2,200}}(?<![.,;?\"')]))",
        _is_password,
    ),
    _rule(r"(?:\bpassword(?: to)? |(?:密码|密碼)(?:[改设换]置?[成为])? ?)(?P<it>[!-~]{3,80}[\w!])", _has_digits(1)),
    _rule(
        rf"(?:\b(?:pin|cv[vc]2?|otp|(?:verification|security|door) code)|验证码|安全码)(?:{_IS}| ?)(?P<it>\d{{3,8}})\b"
    ),
    _rule(
        r"(?:\b(?:account|acct|card|passport|licen[cs]e|ssn|social security|insurance|policy|member(?:ship)?|customer"
        r"|patient|tax|id|routing|sort code|order|tracking|phone|mobile|cell|tel|fax|whatsapp|qq"
        r"|(?:call|text|reach) me)(?: (?:number|no\.?|id|at|on|ending(?: in| with)?))?"
        r"|(?:[账帐][号户]|卡|身份证|护照|驾照|驾驶证|社保|会员|订单|快递单|工号|学号|电话|手机|座机|尾号)号?码?)"
        rf"(?:{_IS}| ?)#?(?P<it>(?!(?:19|20)\d\d(?:\b[^ ]|\b ?\D|$))"
        rf"[a-z]{{0,5}}-?\d[a-z\d]{{0,24}}(?:[ -]\d{{2,8}}){{0,6}})\b",
        lambda match: _has_digits(4 if re.search("ending|尾号", match[0]) else 5)(match),
    ),
    _rule(rf"(?:\b(?:wechat(?: id)?|user ?name)|微信号?|用户名){_IS}(?P<it>[a-z][\w.-]{{3,30}}\w)", _is_password),
    _rule(r"(?-i:\b[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){3,7}(?: ?\d{1,3})?\b)", lambda m: len(re.findall(r"\d", m[0])) >= 12),
    _rule(r"\b\d{17}x\b|(?-i:\b[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]\b)"),
    _rule(r"(?-i:[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼][A-Z][· ][A-Z0-9]{5,6}\b)"),
    _rule(r"(?<![\w+-])(?<!\d[.,])\+?\(?\d{1,24}(?:(?:[ .-]|\) ?| ?\()\d{1,12}){0,7}\b", _is_personal_number),
    # A mobile number keeps its shape whatever stands beside it, a date or a second number included.
    _rule(r"(?<![\w$€£¥￥.-])(?:1[3-9]\d[ -]?\d{4}[ -]?\d{4}|\d{3}-\d{3}-\d{4})\b(?![元块])"),
    _rule(
        rf"\b(?:(?:flat|apt|apartment|unit) \d\w{{0,4}}, )?\d{{1,5}}[a-z]?,? "
        rf"(?:(?:(?:{_NAME}|\d{{1,3}}(?:st|nd|rd|th)|(?-i:[NSEW])\.?) ){{1,3}}(?-i:(?=[A-Z])){_STREET}"
        rf"|(?:{_STREET_WORD} ){{1,2}}(?:street|st|avenue|ave|road|rd|boulevard|blvd|lane))\b"
        rf"(?! (?:bikes?|tyres?|tires?|shoes?|races?|trips?|lights?|signs?|wheels?)\b){_AFTER_STREET}"
    ),
    _rule(r"\bp\.? ?o\.? box \d{1,6}"),
    _rule(rf"(?:\b(?:zip(?: code)?|post(?:al )?code)|邮编)(?:{_IS}| ?)(?P<it>\d{{4,6}}(?:-\d{{4}})?|{_UK_POSTCODE})"),
    _rule(
        rf"{_PLACE}{{2,24}}(?:路|街|大道|巷|胡同|弄|村){_COUNT}[号號弄](?![线線])(?:{_PLACE}{{0,10}}?{_DOOR}){{0,4}}"
    ),
    _rule(rf"{_PLACE}{{2,24}}(?:小区|花园|公寓|大厦|家园|新村|苑){_DOOR}{{1,4}}(?:\d{{3,4}}\b)?"),
    _rule(rf"\bmy (?:full |first |last |sur)?name(?: is|'s|:) (?P<it>{_FULL_NAME})"),
    _rule(rf"\bmy (?:full |first |last |sur)?name(?: is|'s|:) (?P<it>(?:{_NO_NAME}[a-z]{{2,20}}\b ?){{1,2}}(?<! ))"),
    _rule(
        rf"\b(?:(?:i am|i'm) called|call me(?! (?:on )?\w+day| tomorrow| back)|regards,|sincerely,)"
        rf"\s(?P<it>{_FULL_NAME})"
    ),
    _rule(
        rf"\b(?:i am|i'm|(?:hi|hello|hey)[,!]? (?:this is|it's)) (?!\w+(?:ish|ese|ican|ing|ed)\b)(?P<it>{_FULL_NAME})"
    ),
    _rule(rf"\bthis is (?P<it>{_FULL_NAME})(?= from| speaking| calling| here)"),
    _rule(rf"(?-i:\b(?:Mrs?|Ms|Miss)\.? )(?P<it>{_FULL_NAME})"),
    _rule(
        rf"(?:我叫|我是|(?:名字|姓名|收件人|联系人|收货人)[是叫为:] ?)"
        rf"(?P<it>{_SURNAME}[{HAN}]{{1,2}}?(?:先生|女士|小姐)?)"
        rf"(?=[^{HAN}]|$|我|想|请|电话|手机)(?<!高手|白领|周末)(?<!高中生|程序员|金会员)"
    ),
    _rule(rf"(?:我的名字[是叫]|姓名[是:] ?)(?!什么|啥|不是|错)(?P<it>[{HAN}]{{2,4}}|{_FULL_NAME})(?![{HAN}])"),
    _rule(rf"我叫 ?(?P<it>[小阿老][{HAN}](?![{HAN}])|{_FULL_NAME})"),
    _rule(rf"(?:我|免贵)姓(?P<it>{_SURNAME})"),
)


def scrub(text: str) -> str:
    """The text with a placeholder for each contact detail, personal number, secret and self-introduced name."""
    # What one pass removes can bare something more, as where two numbers are written together.
    for _ in range(MOST_PASSES):
        scrubbed = _replace(text, sorted(_spans(text.translate(_NARROW))))
        if scrubbed == text:
            break
        text = scrubbed
    return text


def _spans(text: str) -> Iterator[Span]:
    for pattern, check in _RULES:
        group: str | int = "it" if "it" in pattern.groupindex else 0
        yield from (match.span(group) for match in pattern.finditer(text) if check(match))


def _replace(text: str, spans: list[Span]) -> str:
    parts: list[str] = []
    done = 0
    for start, end in spans:
        if start > done or not parts:
            parts += text[done:start], PLACEHOLDER
        done = max(done, end)
    return "".join([*parts, text[done:]])

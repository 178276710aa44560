"""What a question is about, once its asking words are set aside."""

import re

from brainhub.language.scripts import simplified
from brainhub.language.terms import terms
from brainhub.language.text import normalize

# Compared before stemming, or "us" would take "US" and "use" with it.
_FUNCTION_WORDS = """
    a about after again all also am an and any anybody anyone anything are aren as at be because been before being but
    by can cannot could couldn did didn do does doesn doing don for from had has have having he her here him his how i
    if im in into is isn it its just me might mine must my myself now of on or our really shall she should shouldn so
    some someone something such than that the their them then there these they this those to us very was wasn we were
    what whats when where whether which while who whom whose why will with would you your yours
"""
_COURTESIES = """
    hello hi hey please thanks thank ok okay yes bye goodbye sorry cheers
"""
_ENGLISH_ASKING = re.compile(
    r"\b(?:how (?:many|much|long|often)|what (?:time|year|kind|type|sort)s?|tell me|(?:want|like) to know"
    r"|good (?:morning|afternoon|evening|night)|"
    + "|".join((_FUNCTION_WORDS + _COURTESIES).split())
    + r")\b(?![-_]?\d)(?:['’](?:s|re|ve|ll|d|m|t)\b)?",
    re.ASCII,
)
_CHINESE_ASKING = re.compile(
    "请问|[你您]好|谢谢|多谢|再见|早上好|晚上好|告诉我|我想知道|我想|为什么|为何|什么时候|什么"
    "|怎么回事|怎么[办样]?|怎样|如何|多少钱?|多久|多长时间|几点|何时|哪一?[个些里儿种位年]?|是否|是不是|有没有|能不能|可不可以"
    "|可以|应该|需要|一下|[我你]们?|[谁吗呢吧啊呀的了是]"
)
_ASKS_FOR_NUMBER = re.compile(
    r"\b(?:how (?:many|much|long|often|old|far)|when (?:did|was|were|is|does)|(?:what|which) (?:time|year|date|century"
    r"|percent(?:age)?))\b|多少|多久|多长|几[点个次年天]|什么时候|何时|哪一?年"
)
_ASKS_FOR_EXPLANATION = re.compile(
    r"\b(?:how (?:do|does|can|should|to)|why|what (?:should|do|can) (?:i|we)|what now|help)\b"
    r"|怎么|怎样|如何|为什么|为何"
)
_ASKS_FOR_PRICE = re.compile(r"\bhow much (?:is|are) an? |\bhow much\b.*\b(?:cost|charge)|多少钱|什么价")
_SEVERAL = re.compile(r"\b(?:and|or|vs|versus|than|compared?)\b|[,&/、和与及或跟比]")
_PRICE = re.compile(
    r"[$€£¥₹元块钱价费]|\b(?:dollar|euro|pound|cent|pence|yuan|yen|franc|rupee|cost|price|fee|fare|charge|pay|free"
    r"|usd|eur|gbp|cny|rmb)"
)
_NUMBER = re.compile(
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six)ty"
    r"|hundred|thousand|million|half|once|twice|daily|weekly|monthly|every|free)"
    r"|[两兩萬二三四五六七八九十百千万半每]|一[次年天周]",
    re.IGNORECASE,
)
# For terms, which are stems and have lost the question mark.
_QUESTION_TERMS = re.compile(
    r"^ (?:(?:q|question|\d+) )*(?:what|how|whi|when|where|which|whom?|whose|is|are|am|was|were|do|doe|did|can|could"
    r"|should|wil|would|must|has|have) \S"
    r"| (?:what|how|whi|when|where|which|who) (?:is|are|do|doe|can|should|wil|now|long|much|mani|happen) "
    r"|^ if .* (?:what|how|wil|can|should|is|doe) (?:it|there|they|my) "
    r"| (?:can|should|do|am|wil|must) (?:i|we) "
    r"| (?:[吗呢哪谁]|怎么|怎样|如何|什么|为何|多少|多久|几点|何时|是否|能否|可否) "
)
# Words that any question might use, whatever its subject.
VAGUE_TERMS = frozenset(
    terms(
        """
        best better call called come example explain get give go good happen help keep kind know like little long look
        lot make many mean more most much name need new no not off often one other out over possible put right say see
        still stuff take thing think time too try type up use usually want way well work
        一 不 个 中 为 么 些 人 以 会 做 到 叫 和 在 多 太 对 很 把 时 有 没 用 给 能 被 要
        还 这 那 都 与 于 从 上 下 后
        """
    )
)


def subject_terms(question: str) -> list[str]:
    """The terms that say what is asked about, in order. A greeting has none."""
    return terms(_CHINESE_ASKING.sub(" ", _ENGLISH_ASKING.sub(" ", normalize(question))))


def reads_as_question(line: str) -> bool:
    """Whether these terms, with a space around each, are those of a question."""
    return _QUESTION_TERMS.search(line) is not None


def asks_for_number(question: str) -> bool:
    """Whether the answer would be an amount, a length of time or a date."""
    return _ASKS_FOR_NUMBER.search(simplified(normalize(question))) is not None


def names_several(question: str) -> bool:
    """Whether it may ask about more than one thing, as a list or a comparison does."""
    return _SEVERAL.search(simplified(normalize(question))) is not None


def holds_number(text: str) -> bool:
    return _NUMBER.search(text) is not None


def lacks_price(question: str, text: str) -> bool:
    """Whether the question asks what something costs, and the text says nothing of money."""
    asks = _ASKS_FOR_PRICE.search(simplified(normalize(question))) is not None
    return asks and not _PRICE.search(simplified(normalize(text)))


def asks_for_explanation(question: str) -> bool:
    """Whether the answer would be steps, advice or a reason, which seldom fit in one sentence."""
    return _ASKS_FOR_EXPLANATION.search(simplified(normalize(question))) is not None

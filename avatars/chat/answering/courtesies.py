"""The provider that returns a greeting, thanks or a farewell."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from avatars.chat.answering.inquiry import Candidate, Inquiry
from brainhub.language.matching import FITS
from brainhub.language.text import language_of, normalize

MAX_LENGTH = 80

_PHRASES = re.compile(
    r"(?P<farewell>(?:good ?)?bye|see you(?: later| soon)?|good night|have a (?:nice|good|great) day"
    r"|再见|再見|拜拜|晚安)"
    r"|(?P<thanks>(?:many )?thanks?(?: you)?(?: (?:so|very) much| a lot)?(?: for (?:your|the) (?:help|answer))?"
    r"|thx|cheers|that help(?:s|ed)|(?:非常|太)?(?:谢谢|謝謝|多谢|感谢|感謝)[你您]?的?(?:帮助|回答|了)?)"
    r"|(?P<greeting>hello|hi|hey|good (?:morning|afternoon|evening|day)|how are you(?: doing| today)?"
    r"|[你您]好|嗨|哈喽|(?:早上|上午|下午|晚上)好|早安|在吗)"
    r"|(?P<assent>ok(?:ay)?|great|perfect|got it|i see|好的|明白了?|知道了)|there|again|[啊呀啦哦吗]"
)


def from_courtesies(inquiry: Inquiry) -> Iterator[Candidate]:
    said = normalize(inquiry.question[: MAX_LENGTH + 1])
    if len(said) > MAX_LENGTH or any(map(str.isalnum, _PHRASES.sub("", said))):
        return
    kinds = {match.lastgroup for match in _PHRASES.finditer(said)}
    greeting = inquiry.avatar.greeting if language_of(inquiry.avatar.greeting) == language_of(said) else ""
    with inquiry.in_its_language():
        replies = {
            "farewell": _("Goodbye."),
            "thanks": _("You are welcome. Ask me anything else that you need."),
            "greeting": greeting or _("Hello. What would you like to know?"),
            "assent": _("Is there anything else that you would like to know?"),
        }
    if text := next((reply for kind, reply in replies.items() if kind in kinds), None):
        # Any skill that fits is surer, so an expert can teach a greeting of their own.
        yield Candidate(text, FITS, _("The message is a courtesy, and asks nothing."))

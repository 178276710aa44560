"""Measures a voice from samples of writing. Pure."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from brainhub.brain.manner import word_count
from brainhub.language.text import language_of, sentence_spans

HABIT = 0.25  # The share of samples in which a phrase must stand, and always two of them.
TERSE = 9  # Words a sentence.
FORMAL, CASUAL = 0.65, 0.35
LIVELY = 0.2  # The share of sentences that exclaim.

# Only phrases that assert and urge nothing are taken up. A habitual "Yes," would change an answer.
_OPENER = re.compile(
    r"(?:(?:ah|oh|well|now|so|ok(?:ay)?|hmm+|alright|all right|right|look|listen|you see|hi|hello|hey|hiya|howdy"
    r"|greetings|good day|let(?:['’]s| us| me) (?:see|think|have a look|take a look)|here(?:['’]s| is) the thing"
    r"|(?:that['’]s a |what a )?(?:good|great|fair|fine|interesting) question|to put it (?:simply|plainly)"
    r"|thanks? (?:you )?for (?:asking|writing|your (?:question|message|letter|enquiry))"
    r"|(?:my )?dear (?:friend|reader|colleague|customer|sir or madam))(?: then| now| there| friend| folks)?"
    r"|[你您]好[呀啊]?|嗯+|哎呀?|来来?|好嘞|这个嘛|是这样的?|这么说吧|[你您]看|问得好|好问题|别急|莫急|慢慢来|朋友|各位"
    r"|亲|[一-鿿]友(?:[你您]好)?|简单[来地]?说|说起来|我来说说|让我想想|(?:感谢|谢谢)[你您]的(?:提问|来信|咨询))"
    r"(?=\s*[,，.。!！:：…—~～\n])",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"(?:^|(?<=[.!?。！？，,\n]))\s*(cheers|take care|all the best|best(?: wishes)?|(?:kind|best|warm) regards|regards"
    r"|warmly|yours(?: sincerely| faithfully| truly)?|sincerely|good luck|have fun|go well|mind how you go|onwards"
    r"|happy [a-z]+ing|(?:ride|stay|drive|travel) (?:safe|safely|well)|enjoy(?: (?:the|your) [a-z]+)?"
    r"|(?:i )?hope (?:this|that|it) helps|have a (?:good|nice|great|lovely) [a-z]+|see you(?: soon| around)?"
    r"|祝[一-鿿]{1,7}|顺颂[一-鿿]{2}|此致|保重|加油|共勉|回见|慢用|慢慢[品喝来]|请喝茶|供[你您]?参考"
    r"|希望(?:对[你您]有所?帮助|能帮到[你您]))(?=[ \t]*(?:[.!,。！，~～\n]|$))",
    re.IGNORECASE,
)
_FORMAL = re.compile(
    r"\b(?:please|kindly|regards|sincerely|dear|therefore|however|shall|advis\w+|recommend\w*|do not|cannot|it is)\b"
    r"|您|敬请|烦请|建议|因此|此致|务必|感谢",
    re.IGNORECASE,
)
_CASUAL = re.compile(
    r"\b(?:hey|hi|hiya|yeah|yep|nope|ok|okay|cheers|gonna|stuff|folks|mate|(?:it|that|let|there|here)['’]s)\b"
    r"|\w['’](?:t|re|ll|ve|m|d)\b|[你咱啦呀嘛哈呗哦吧]",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Voice:
    opener: str = ""
    sign_off: str = ""
    formality: float = 0.5
    sentence_words: float = 0  # Nought where nothing was measured.
    exclaiming: float = 0

    @property
    def is_formal(self) -> bool:
        return self.formality >= FORMAL

    @property
    def is_casual(self) -> bool:
        return self.formality <= CASUAL

    @property
    def is_terse(self) -> bool:
        return 0 < self.sentence_words <= TERSE

    @property
    def is_lively(self) -> bool:
        return self.exclaiming >= LIVELY


def voices_of(samples: Sequence[str]) -> dict[str, dict[str, Any]]:
    """By language, since habits do not carry over from one to the other."""
    languages = sorted({language_of(sample) for sample in samples})
    return {each: asdict(measure([text for text in samples if language_of(text) == each])) for each in languages}


def measure(samples: Sequence[str]) -> Voice:
    sentences = [text[start:end] for text in samples for start, end in sentence_spans(text)]
    if not sentences:
        return Voice()
    formal, casual = (sum(len(marks.findall(text)) for text in samples) for marks in (_FORMAL, _CASUAL))
    openers = (found[0] for text in samples if (found := _OPENER.match(text.strip())))
    endings = (_SIGN_OFF.findall(text.strip()[-80:]) for text in samples)
    return Voice(
        opener=_habit(openers, len(samples)),
        sign_off=_habit((found[-1] for found in endings if found), len(samples)),
        formality=round((formal + 1) / (formal + casual + 2), 2),
        sentence_words=round(sum(map(word_count, sentences)) / len(sentences), 1),
        exclaiming=round(sum(each.endswith(("!", "！")) for each in sentences) / len(sentences), 2),
    )


def _habit(phrases: Iterable[str], samples: int) -> str:
    for phrase, count in Counter(each[0].upper() + each[1:].lower() for each in phrases).most_common(1):
        if count >= max(2, HABIT * samples):
            return phrase
    return ""

"""Whether an answer says what was expected. Pure."""

import re

from brainhub.brain.texts import agrees, substance
from brainhub.language.text import HAN, normalize

_LETTER = rf"[^\W{HAN}]"


def passes(*, expected: str, answer: str, answered: bool) -> bool:
    """It holds the expected words, or says all that they say. Where nothing is expected, it must give no answer."""
    if not expected or not answered:
        return not expected and not answered
    words = re.escape(normalize(expected).rstrip(".。!！"))
    # Whole words and numbers, or "30" would be found in "300" and "2.5" in "12.55".
    if re.search(rf"(?<!{_LETTER})(?<!\d[.,]){words}(?!{_LETTER}|[.,]\d)", normalize(answer)):
        return True
    return substance(expected) <= substance(answer) and agrees(expected, answer)

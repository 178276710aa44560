"""When two questions ask the same."""

import re

from brainhub.brain.texts import text_key
from brainhub.language.questions import subject_terms
from brainhub.language.text import normalize

# Search ignores these, but "why" and "when" have different answers.
_ASKS = re.compile(
    r"\b(?:why|how(?: much| many| long)?|what|which|when|where|who|no|not|never|cannot|without|before|after"
    r"|with|from|to|on|off|up|down|above|below|over|under|more|less|can|may|must|should|was|were|will|or)\b"
    r"|n['’]t\b|[-−<>$€£¥%](?=\d)|(?<=\d)%|可以|必须|应该|为什么|为何|怎么|如何|什么时候|什么|哪里|哪|谁|多少|多久|[不没无前后]"
)


def question_key(question: str) -> str:
    """Equal for questions that differ only in inflection, articles and the like."""
    terms = subject_terms(question)
    return text_key(" ".join([*_ASKS.findall(normalize(question)), *terms]) if terms else question)

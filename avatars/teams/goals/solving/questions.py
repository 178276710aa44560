"""Where sub-questions come from without a strategy, and how much each matters. Pure."""

import re
from collections.abc import Sequence

from avatars.teams.goals.strategies.frames import STOPS, subject_in
from brainhub.language.questions import subject_terms
from brainhub.language.text import language_of, sentence_spans

DECAY = 0.7  # Of motivation, with each level.
WORTH_ASKING = 0.2
WORTH_SPLITTING = 0.5
WORTH_A_PERSON = 0.45
MOST_NEEDS = 3

_ASKS = re.compile(r"[?？]|^(?:what|which|who|when|where|why|how)\b|怎么|如何|怎样|什么|多少|哪|吗", re.IGNORECASE)
_IN_TROUBLE = re.compile(r"^why\b|\b(?:fix|repair|stop|solve|cure|prevent)\b|为什么|修|解决|怎么办", re.IGNORECASE)
_ASIDE = re.compile(r"\b(?:optionally|if possible|by the way|perhaps)\b|顺便|如果可以|可选", re.IGNORECASE)
_NEED = re.compile(
    r"(?<!not )(?<!n't )(?<!never )\b(?:needs?|requires?|depends? on) (?!no\b)([^,.;:!?()\n]{3,80})"
    r"|(?<![不无])(?:需要|取决于|必须先)([^，。；：！？\n]{2,30})",
    re.IGNORECASE,
)
_PURPOSE = re.compile(r" (?:to|for|before|because|so|if|when|which|that|first)\b.*|(?:才|来|以便).*")


def is_question(text: str) -> bool:
    return _ASKS.search(text) is not None


def causes_and_remedies(problem: str) -> list[str]:
    """None for a question that tells of no trouble."""
    sentences = (problem[start:end] for start, end in sentence_spans(problem))
    trouble = next((each for each in sentences if not is_question(each)), "").strip(STOPS)
    if language_of(problem) == "zh":
        if not trouble and _IN_TROUBLE.search(problem):
            trouble = re.sub("为什么|(?:怎么|如何|怎样)(?:办|修理?|解决)?", "", problem).strip(STOPS)
        return [f"为什么{trouble}？", f"{trouble}怎么办？"] if trouble else []
    if trouble:
        trouble = trouble[0].lower() + trouble[1:] if trouble[1:2].islower() else trouble
        return [f"Why is it that {trouble}?", f"What should I do when {trouble}?"]
    subject = subject_in(problem)
    return [f"What causes trouble with {subject}?", f"How do I fix {subject}?"] if _IN_TROUBLE.search(problem) else []


def needs_in(answer: str) -> list[str]:
    """A question for each thing that an answer says is needed."""
    questions = []
    for english, chinese in _NEED.findall(answer):
        if english.startswith("to "):
            questions.append(f"How do I {_PURPOSE.sub('', english[3:]).strip()}?")
        elif subject_terms(thing := _PURPOSE.sub("", english or chinese).strip()):
            questions.append(f"What is {thing}?" if english else f"什么是{thing}？")
    return list(dict.fromkeys(questions))[:MOST_NEEDS]


def importances(questions: Sequence[str], closeness: Sequence[float]) -> list[float]:
    """From 1 for the closest to the problem down to a half, and half of that for an aside."""
    top = max([*closeness, 0.01])
    return [
        (0.5 + 0.5 * max(close, 0) / top) * (0.5 if _ASIDE.search(question) else 1)
        for question, close in zip(questions, closeness, strict=True)
    ]

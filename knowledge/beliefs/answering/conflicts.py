"""Whether a text contradicts what is held."""

import re
from collections.abc import Sequence

import numpy as np

from brainhub.language.text import language_of, normalize, sentence_spans
from knowledge.beliefs.answering.outlook import Outlook
from knowledge.beliefs.answering.stances import Stance
from knowledge.beliefs.statements import conflicts, statements_of, value_in
from knowledge.beliefs.values import value_key

SENTENCES_READ = 12

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")  # Capitalised, and not for opening a sentence.


def sentences_of(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)[:SENTENCES_READ]]


def conflict_with_beliefs(outlook: Outlook, *, requests: Sequence[tuple[str, np.ndarray]], reply: str) -> float:
    """The confidence of the surest held belief that a reply contradicts, as an answer to the requests or by itself."""
    if not outlook.domain_ids:
        return 0
    asked = filter(None, (outlook.stance_on(request, vector.copy) for request, vector in requests))
    against = [stance for stance in asked if contradicts(reply, stance, answers_it=True)]
    for sentence in sentences_of(reply):
        near = (outlook.stance(belief) for belief in outlook.beliefs_near(sentence) if belief.held_keys)
        against += (stance for stance in near if contradicts(sentence, stance))
    return max((side.probability for stance in against for side in stance.held), default=0)


def contradicts(text: str, stance: Stance, *, answers_it: bool = False) -> bool:
    """Whether it gives another value and not the held one. A text that `answers_it` need not name the subject."""
    if not (held := stance.held) or stance.is_open_list:
        return False
    values = [side.value for side in held]
    readings = [text, f"{stance.question.rstrip('?？')}: {text}"] if answers_it else [text]
    for reading in readings:
        statements = statements_of(reading, [stance.question] if answers_it else ())
        if stated := {value_key(value) for each in statements if (value := value_in(stance.question, each, values))}:
            return stated.isdisjoint(side.key for side in held)
    if answers_it and _names_another(text, stance.question, values):
        return True
    return all(side.excerpt and conflicts(side.excerpt.text, text) for side in held)


def _names_another(reply: str, question: str, values: Sequence[str]) -> bool:
    """Where the held value is a name: whether the reply gives a name of its own, and not that one."""
    if not all(value[:1].isupper() and language_of(value) == "en" for value in values):
        return False
    gives_it = any(word in normalize(reply) for value in values for word in normalize(value).split())
    return not gives_it and any(normalize(name) not in normalize(question) for name in _NAME.findall(reply))

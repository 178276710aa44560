"""Questions with the same answer become one skill. Pure."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from avatars.profiles.lessons.importing.entries import Entry, Pair, Problem
from brainhub.brain.learning.insights import MAX_NAME
from brainhub.brain.learning.skills import MAX_EXAMPLE, MAX_EXAMPLES, MAX_RESPONSE
from brainhub.brain.scopes import narrowest
from brainhub.brain.texts import text_key

SCOPES = {"avatar": "avatar", "domain": "domain", "tenant": "tenant", "workspace": "tenant"}
SCOPES |= {"分身": "avatar", "领域": "domain", "工作区": "tenant"}


@dataclass(slots=True)
class Draft:
    response: str
    name: str = ""
    scope: str = ""
    examples: dict[str, str] = field(default_factory=dict)  # By text key.


def drafts_of(entries: Iterable[Entry]) -> tuple[dict[str, Draft], list[Problem]]:
    """The skills by their reply's key, and the rows left out. Of two answers to a question, the first stands."""
    drafts: dict[str, Draft] = {}
    problems: list[Problem] = []
    answered: dict[str, tuple[str, int]] = {}
    for entry in entries:
        if isinstance(entry, Problem):
            problems.append(entry)
            continue
        key, questions = text_key(entry.answer), {text_key(each): each for each in entry.questions if each}
        draft = drafts.get(key) or Draft(entry.answer)
        rival = next((answered[each][1] for each in questions if answered.get(each, (key,))[0] != key), None)
        if fault := _fault(entry, rival=rival, examples=len(draft.examples.keys() | questions.keys())):
            problems.append(Problem(entry.place, fault))
            continue
        for question_key, question in questions.items():
            draft.examples.setdefault(question_key, question)
            answered.setdefault(question_key, (key, entry.place.row))
        draft.name = draft.name or entry.name[:MAX_NAME]
        if entry.scope:
            draft.scope = narrowest(filter(None, [draft.scope, SCOPES[entry.scope.casefold()]]))
        drafts[key] = draft
    return drafts, problems


def _fault(pair: Pair, *, rival: int | None, examples: int) -> str | None:
    if not any(pair.questions):
        return _("This answer has no question.")
    if not pair.answer:
        return _("This question has no answer.")
    if max(map(len, pair.questions)) > MAX_EXAMPLE:
        return _("The question is longer than %(count)d characters.") % {"count": MAX_EXAMPLE}
    if len(pair.answer) > MAX_RESPONSE:
        return _("The answer is longer than %(count)d characters.") % {"count": MAX_RESPONSE}
    if pair.scope and pair.scope.casefold() not in SCOPES:
        return _("The scope must be “avatar”, “domain” or “workspace”.")
    if rival:
        return _("Row %(row)d gives this question another answer.") % {"row": rival}
    if examples > MAX_EXAMPLES:
        return _("This answer has %(count)d questions already.") % {"count": MAX_EXAMPLES}
    return None

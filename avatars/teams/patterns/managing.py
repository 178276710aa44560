"""A manager splits a request, and has each part settled once."""

import re
from dataclasses import replace
from itertools import chain

from django.utils.translation import gettext as _

from avatars.chat.answering.inquiry import Candidate
from avatars.teams.envelopes import Envelope
from avatars.teams.members import Meeting
from avatars.teams.patterns.routing import route
from brainhub.brain.models import Experience
from brainhub.language.encoders import default_encoder
from brainhub.language.followups import complete
from brainhub.language.questions import subject_terms

MOST_PARTS = 8
FEWEST_TERMS = 3  # Those of one Chinese word: its two characters, and their pair.
Status = Experience.Status

_WH = r"(?:(?:in|on|at|to|for|by|from|of|with|during) )?(?:what|which|who|whom|whose|when|where|why|how)\b"
_JOINT = re.compile(
    rf"(?<=[?？；;\n])|,? and(?: also| then)?,? (?={_WH}|(?:tell|explain|can|could) (?:me|i|you)\b)"
    r"|, and(?: also)? (?=(?:is|are|was|were|do|does|did|can|could|will|should|has|have) \w)"
    r"|,? and (?=i(?: also)?(?: need| want| would like|['’]d like) to know\b)"
    r"|[.,] (?=(?:also|then),? )|[，,。](?=另外|还有|此外|然后|以及|再问)",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"^(?:[\s,，;]|(?:and|also|then|plus|first(?:ly)?|second(?:ly)?)\b|\d[.)] |另外|还有|此外|然后|以及|再问)+",
    re.IGNORECASE,
)
_CHINESE_ASKS = re.compile("什么|怎么|怎样|如何|多少|多久|多长|几[点个天次]|哪|谁|是否|吗")
_BESIDES = re.compile("(除了[^？?。]{1,60}?)[，,](?=还有)")  # "Besides X, what else" is one question.
_LOOSE_JOINT = re.compile(r"(?<=[.!]) (?=[A-Z])|,? and |[。！，](?=.)")


def parts_of(request: str) -> list[str]:
    """Its questions, each once. Words that ask nothing stay with the question after them."""
    parts, held = [], ""
    for piece in chain.from_iterable(map(_chinese_questions, _JOINT.split(_BESIDES.sub(r"\1", request)))):
        piece = f"{held} {_OPENING.sub('', piece)}".strip()
        held = "" if subject_terms(piece) else piece
        parts += [] if held or not piece else [piece]
    parts = list(dict.fromkeys(parts))
    return [*parts[: MOST_PARTS - 1], " ".join(parts[MOST_PARTS - 1 :])] if len(parts) > MOST_PARTS else parts


def _chinese_questions(sentence: str) -> list[str]:
    """Chinese joins questions with a bare comma. A clause that asks nothing, or of nothing, stays with its question."""
    questions, held = list[str](), ""
    for clause in re.split("(?<=[，,])", sentence):
        held += clause
        if _CHINESE_ASKS.search(clause):
            if questions and len(subject_terms(held)) < FEWEST_TERMS:
                questions[-1] += held
            else:
                questions.append(held)
            held = ""
    *firsts, last = questions or [""]
    return [*(each.rstrip("，,") + "？" for each in firsts), last + held]


def manage(meeting: Meeting) -> Envelope:
    inquiry, tasks = meeting.inquiry, parts_of(meeting.inquiry.question)
    parts: list[Envelope] = []
    if len(tasks) > 1:
        for task in tasks:
            parts.append(_settle(meeting, task, parts[-1].task if parts else ""))
    else:
        whole = route(meeting)
        is_open = whole.result and whole.result.status in (Status.ANSWERED, Status.UNKNOWN)
        if not is_open or not (parts := _separate_requests(meeting)):
            return whole
    results = [part.result for part in parts if part.result]
    if urgent := next((each for each in results if each.status == Status.HANDED_OFF), None):
        return Envelope("manage", inquiry.question, result=urgent, parts=parts)
    lead = next((each for each in results if each.status == Status.ANSWERED), results[0])
    with inquiry.in_its_language():
        gap = _("Nobody in this team can answer “%(question)s”.")
        texts = (
            gap % {"question": p.task} if p.result and p.result.status == Status.UNKNOWN else p.text for p in parts
        )
        text = "\n\n".join(dict.fromkeys(texts))
    merged = Candidate(
        text,
        min(each.confidence for each in results if each.status == lead.status),
        _("The request was split, and each part went to the member best placed for it."),
        lead.status,
        citations=tuple(dict.fromkeys(citation for each in results for citation in each.citations)),
        used=tuple({use.holding_id: replace(use, closeness=None) for each in results for use in each.used}.values()),
        is_final=True,
    )
    return Envelope("manage", inquiry.question, result=merged, parts=parts)


def _separate_requests(meeting: Meeting) -> list[Envelope]:
    """What asks no question may be a request or mere background. It is a request if it is another member's skill."""
    pieces = [each for each in _LOOSE_JOINT.split(meeting.inquiry.question) if subject_terms(each)]
    parts, members = list[Envelope](), set()
    for piece in pieces if 1 < len(pieces) <= MOST_PARTS else ():
        parts.append(part := route(meeting.about(piece, with_agents=False)))
        if not (part.is_answered and (result := part.result) and result.speaker):
            return []
        if result.speaker.avatar.pk in members or not (result.used or len(parts) == len(pieces)):
            return []
        members.add(result.speaker.avatar.pk)
    return parts


def _settle(meeting: Meeting, task: str, before: str) -> Envelope:
    """A part that leans on the one before it, as "and how much does it cost?" does, is completed from that one."""
    completed = complete(task, before, default_encoder().encode) if before else None
    attempts = (route(meeting.about(each)) for each in dict.fromkeys([completed or task, task]))
    return max(attempts, key=lambda part: part.result.confidence if part.result else 0)

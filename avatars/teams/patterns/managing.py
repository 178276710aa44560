"""A manager splits a request, and has each part settled once."""

import re
from dataclasses import replace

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
Status = Experience.Status

_WH = r"(?:(?:in|on|at|to|for|by|from|of|with|during) )?(?:what|which|who|whom|whose|when|where|why|how)\b"
_JOINT = re.compile(
    rf"(?<=[?？；;\n])|,? and(?: also| then)?,? (?={_WH}|(?:tell|explain|can|could) (?:me|i|you)\b)"
    r"|[.,] (?=(?:also|then),? )|[，,。](?=另外|还有|此外|然后|以及|再问)",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"^(?:[\s,，;]|(?:and|also|then|plus|first(?:ly)?|second(?:ly)?)\b|\d[.)] |另外|还有|此外|然后|以及|再问)+",
    re.IGNORECASE,
)


def parts_of(request: str) -> list[str]:
    """Its questions, each once. Words that ask nothing stay with the question after them."""
    parts, held = [], ""
    for piece in _JOINT.split(request):
        piece = f"{held} {_OPENING.sub('', piece)}".strip()
        held = "" if subject_terms(piece) else piece
        parts += [] if held or not piece else [piece]
    parts = list(dict.fromkeys(parts))
    return [*parts[: MOST_PARTS - 1], " ".join(parts[MOST_PARTS - 1 :])] if len(parts) > MOST_PARTS else parts


def manage(meeting: Meeting) -> Envelope:
    inquiry, tasks = meeting.inquiry, parts_of(meeting.inquiry.question)
    if len(tasks) < 2:
        return route(meeting)
    parts: list[Envelope] = []
    for task in tasks:
        parts.append(_settle(meeting, task, parts[-1].task if parts else ""))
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


def _settle(meeting: Meeting, task: str, before: str) -> Envelope:
    """A part that leans on the one before it, as "and how much does it cost?" does, is completed from that one."""
    completed = complete(task, before, default_encoder().encode) if before else None
    attempts = (route(meeting.about(each)) for each in dict.fromkeys([completed or task, task]))
    return max(attempts, key=lambda part: part.result.confidence if part.result else 0)

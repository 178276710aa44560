"""The provider that answers "Give me ideas for ..."."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from avatars.chat.answering.choosing import CONSULTATION
from avatars.chat.answering.inquiry import Candidate, Citation, Inquiry
from brainhub.brain.models import Experience
from creativity.models import Idea, Run
from creativity.runs.selectors import ideas_found
from creativity.runs.services import MAX_PROBLEM, run_end, run_open
from creativity.runs.working import run_work

TOLD = 3

_ENGLISH = re.compile(
    r"(?:(?:hi|hello|please|can you|could you|do you have|have you got|what are|give me|give us|help me|suggest|i need"
    r"|i want|we need|come up with|any|some|a few|an?|two|three|five|\d+|new|fresh|creative|good|more),? )*"
    # "Any idea about the opening hours?" asks for a fact.
    r"(?:ideas (?:for|on|about|to|how to)|idea (?:for|to)|brainstorm:?(?: (?:ideas|ways) (?:for|on|about|to))?) (.+)",
    re.I | re.S,
)
_SOME, _IDEAS = r"(?:一?[些点]|[一两三五几\d]?个)?", "(?:新|好)?(?:点子|创意|主意|灵感)"
_ASK, _END = "你?(?:请|能不?能?|可以)?(?:给我们?|帮我们?|有没有|有什么)[想出]?", "[吧吗。？?！!]*$"
_CHINESE = re.compile(
    rf"{_ASK}{_SOME}{_IDEAS}[，,：: 来]*(.{{2,}})|{_ASK}{_SOME}(?:关于)?(.+?)的?{_IDEAS}{_END}"
    rf"|(?:关于)?(.+?)[，,]?{_ASK}{_SOME}{_IDEAS}{_END}"
)


def problem_in(message: str) -> str:
    match = _ENGLISH.match(message.strip()) or _CHINESE.match(message.strip())
    return next(filter(None, match.groups())).strip(" .?!。？！")[:MAX_PROBLEM] if match else ""


def from_ideas(inquiry: Inquiry) -> Iterator[Candidate]:
    if not inquiry.owner or not (problem := problem_in(inquiry.question)):
        return
    with inquiry.in_its_language():
        asker, origin = inquiry.owner.end_user, Run.Origin.CHAT
        run = run_open(avatar=inquiry.avatar, problem=problem, end_user=asker, public=inquiry.public, origin=origin)
        try:
            run_work(run)
        except Exception:
            run_end(run.pk, Run.Status.FAILED)
            raise
        ideas = list(ideas_found(run).filter(flaw="")[:TOLD])
        text = (
            _told(ideas) if ideas else _("I have no ideas for that. %(why)s") % {"why": Run.objects.get(pk=run.pk).note}
        )
    for attempt in run.attempts.exclude(collision=None).select_related("source", "collision"):
        about = {"domain": attempt.source.path, "score": f"{attempt.collision and attempt.collision.score:.2f}"}
        inquiry.note("gather", _("Collision with %(domain)s: %(score)s.") % about)
    if not ideas:
        yield Candidate(text, 0, _("No idea came of comparing domains."), Experience.Status.UNKNOWN, precedence=-1)
        return
    cited = (each for idea in ideas for each in idea.citations if each["document_id"])
    citations = (Citation(**{name: value for name, value in each.items() if name != "domain"}) for each in cited)
    reason = _("These are untested ideas, carried over from other domains by analogy.")
    yield Candidate(
        text,
        ideas[0].relevance,
        reason,
        citations=tuple(dict.fromkeys(citations)),
        precedence=CONSULTATION,
        is_final=True,
    )


def _told(ideas: list[Idea]) -> str:
    lines = (f"{number}. {idea.text} {idea.experiment}".strip() for number, idea in enumerate(ideas, 1))
    domains = ", ".join(dict.fromkeys(idea.domains[1] for idea in ideas))
    return "\n\n".join([_("These ideas are untested. They come from: %(domains)s.") % {"domains": domains}, *lines])

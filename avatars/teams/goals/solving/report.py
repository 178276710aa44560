"""The words of a solution, in the active language."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from avatars.teams.goals.solving.search import Finding


def report(findings: Sequence[Finding]) -> tuple[str, list[dict[str, Any]]]:
    """A section for each answer, said once, and then what stays open. Marks count into the citations."""
    sections, citations, said = [], list[dict[str, Any]](), set()
    for finding in findings:
        if not finding.answer or finding.answer in said:
            continue
        said.add(finding.answer)
        citations += [each for each in finding.citations if each not in citations]
        marks = "".join(f"[{citations.index(each) + 1}]" for each in finding.citations)
        words = " ".join(filter(None, [finding.answer, marks, _origin(finding)]))
        sections.append(f"## {' '.join(finding.question.split())}\n\n{words}")
    if unanswered := open_in(findings):
        sections.append("\n".join(["## " + _("What stays open"), "", *(f"- {each}" for each in unanswered)]))
    return "\n\n".join(sections), citations


def open_in(findings: Sequence[Finding]) -> list[str]:
    answered = {each.question for each in findings if each.answer}
    return list(dict.fromkeys(each.question for each in findings if each.question not in answered))


def _origin(finding: Finding) -> str:
    wordings = {
        "earlier": _("(From an earlier answer.)"),
        "briefing": _("(From the briefing “%(name)s”.)"),
        "tool": _("(From the tool %(name)s.)"),
        "person": _("(From a person.)"),
        "asked": "" if finding.citations else _("(From what %(name)s has learned.)"),
    }
    return wordings.get(finding.origin, "") % {"name": finding.detail}

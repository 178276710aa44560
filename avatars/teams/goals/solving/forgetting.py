"""Notes and solutions let go of a document that is deleted, replaced or corrected."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from avatars.chat.initiative.words import in_language_of
from avatars.teams.goals.solving.report import open_in, report
from avatars.teams.goals.solving.search import Finding
from avatars.teams.models import Goal, Note, Step
from knowledge.library.models import Document
from knowledge.library.signals import document_leaving


@receiver(document_leaving)
def solutions_forget(sender: object, document: Document, **kwargs: Any) -> None:
    """The questions that it answered are open again, in goals that are still at work too."""
    gone = str(document.pk)
    Note.objects.filter(Q(citations__contains=[{"document_id": gone}]) | Q(grounds__quotes__contains=[[gone]])).delete()
    steps = Step.objects.filter(goal__kind=Goal.Kind.SOLVE, state__icontains=gone).select_related("goal")
    for step in steps.select_for_update(of=["self"]):
        step.state = _without(step.state, gone)
        findings = [Finding(**each) for each in step.state.get("findings", ())]
        if findings and step.parent_id:
            step.result, step.evidence = findings[0].answer, findings[0].citations
        elif findings:
            with in_language_of(step.goal.text):
                step.result, step.evidence = report(findings)
            step.state["open"] = open_in(findings)
            result = {**step.state, "text": step.result, "citations": step.evidence}
            Goal.objects.filter(pk=step.goal_id).update(result=result)
        step.save(update_fields=["state", "result", "evidence"])


def _without(value: Any, gone: str) -> Any:
    if isinstance(value, list):
        return [_without(each, gone) for each in value]
    if not isinstance(value, dict):
        return value
    if "answer" in value and any(each["document_id"] == gone for each in value["citations"]):
        return {**value, "answer": "", "origin": "", "citations": []}
    return {name: _without(each, gone) for name, each in value.items()}

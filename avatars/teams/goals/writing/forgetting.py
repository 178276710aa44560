"""What was written or studied lets go of a document that is deleted, replaced or corrected."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver
from django.utils.translation import gettext as _

from avatars.chat.initiative.words import in_language_of
from avatars.teams.goals.writing.pieces import Block, blocks_in, finished, without_empty_sections
from avatars.teams.models import Goal, Step
from knowledge.library.models import Document
from knowledge.library.signals import document_leaving

KINDS = (Goal.Kind.WRITE, Goal.Kind.STUDY)
MATERIAL = ("notes", "wordings", "findings")  # The lists in a step's state whose entries name their document.


@receiver(document_leaving)
def pieces_forget(sender: object, document: Document, **kwargs: Any) -> None:
    """A goal that is still at work checks its sources as it ends, so only finished ones are locked."""
    gone = str(document.pk)
    citing = [{"document_id": gone}]
    holding = Q(evidence__contains=citing)
    for name in MATERIAL:
        holding |= Q(state__contains={name: citing})
    for step in Step.objects.filter(holding, goal__kind__in=KINDS).exclude(parent=None).select_for_update(of=["self"]):
        step.evidence = _without(step.evidence, gone)
        step.state |= {name: _without(step.state[name], gone) for name in MATERIAL if name in step.state}
        step.save(update_fields=["evidence", "state"])
    for goal in Goal.objects.filter(kind__in=KINDS, result__citations__contains=citing).select_for_update():
        _abridge(goal, gone)


def _without(entries: list[dict[str, Any]], gone: str) -> list[dict[str, Any]]:
    return [each for each in entries if each["document_id"] != gone]


def _abridge(goal: Goal, gone: str) -> None:
    kept = [block for block in blocks_in(goal.result) if all(each["document_id"] != gone for each in block.citations)]
    with in_language_of(goal.text):
        notice = _("Parts were taken out, because their document has since been deleted, replaced or corrected.")
    blocks = without_empty_sections([block for block in kept if block.kind != "note"])
    said = {block.text for block in blocks}
    lists = {name: [each for each in goal.result[name] if each in said] for name in {"rules", "open"} & {*goal.result}}
    done = finished([*blocks, Block("note", notice)], **lists)
    goal.result = {**done.state, "text": done.result, "citations": done.evidence}
    goal.save(update_fields=["result"])
    goal.steps.filter(parent=None).update(result=done.result, evidence=done.evidence, state=done.state)

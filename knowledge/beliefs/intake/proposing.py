"""Claims that a language model finds in a document. They count as the document's only where its words bear them out."""

from collections.abc import Callable, Iterator
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from brainhub.brain.texts import substance
from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue
from brainhub.language.text import normalize, sentence_spans
from brainhub.providers.proposing import list_in, propose, text_in
from brainhub.providers.services import has_provider
from brainhub.tenants.actors import Ability, Actor
from knowledge.beliefs.intake.documents import document_sources
from knowledge.beliefs.services.claims import MAX_QUESTION, MAX_VALUE, Assertion, claims_add
from knowledge.beliefs.statements import statements_of
from knowledge.library.models import Document, Passage

EXTRACT_JOB = "beliefs.extract"
MAX_PASSAGES = 200
CLAIMS_A_PASSAGE = 10
TASK = """List the checkable facts that the passage states. Word each question as "attribute of subject", in the
passage's own words and language. Reply as {"claims": [{"question": "...", "value": "its exact words"}]}."""


@transaction.atomic
def extraction_start(*, actor: Actor, document: Document) -> Job:
    actor.require(Ability.BUILD)
    if not has_provider():
        raise ValidationError(_("This needs a language model. Set one up under “Language model”."))
    if document.status != Document.Status.READY:
        raise ValidationError(_("This document has not been read yet."))
    return job_enqueue(EXTRACT_JOB, subject=document.pk, actor=actor)


def claims_extract(*, document_id: UUID, progress: Callable[[float], None]) -> dict[str, int]:
    documents = Document.objects.filter(pk=document_id).select_related("collection__domain").defer("text", "blocks")
    passages = list(Passage.objects.filter(document=document_id).order_by("position")[:MAX_PASSAGES])
    if not (document := documents.first()):
        return {"passages": 0, "added": 0}
    found: list[dict] = []
    for done, passage in enumerate(passages):
        progress(done / len(passages))
        found += _borne_out(document, passage)
    with transaction.atomic():
        # Its passages are others if it was corrected meanwhile, and the places of these claims would be wrong.
        unchanged = documents.select_for_update(no_key=True, of=["self"]).filter(passages__in=passages[-1:]).first()
        source_id = document_sources([document]).get(document.pk) if unchanged else None
        where = {"as_of": document.created_at, "collection_id": document.collection_id, "document_id": document.pk}
        said = [Assertion(source_id, **where, **each) for each in found] if source_id else []  # type: ignore[arg-type]
        added = claims_add(actor=None, domain=document.collection.domain, assertions=said)["added"]
    return {"passages": len(passages), "added": added}


def _borne_out(document: Document, passage: Passage) -> Iterator[dict]:
    """One sentence must affirm the value and, with its headings, name all but one word of the question."""
    above = " ".join([document.title, *passage.headings])
    proposal = propose(purpose="claims", task=TASK, data={"headings": above, "passage": passage.text})
    for each in list_in(proposal, "claims", CLAIMS_A_PASSAGE):
        question, value = text_in(each, "question", MAX_QUESTION), text_in(each, "value", MAX_VALUE)
        for start, end in sentence_spans(passage.text) if len(substance(question)) > 1 and value else ():
            sentence = passage.text[start:end]
            states = normalize(value) in normalize(sentence) and substance(value) <= substance(sentence)
            affirms = states and not any(statement.wording.denied for statement in statements_of(sentence))
            if affirms and len(substance(question) - substance(f"{above} {sentence}")) <= 1:
                place = {"start": passage.start + start, "end": passage.start + end}
                yield {"question": question, "value": value, "evidence": sentence, **place}
                break

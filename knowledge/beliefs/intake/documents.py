"""A document's claims are made as it becomes ready, and withdrawn as it goes."""

import logging
from collections import defaultdict
from collections.abc import Collection as Group
from collections.abc import Sequence
from itertools import count, islice
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from brainhub.brain.models import Domain
from brainhub.tenants.scope import tenant_lock
from knowledge.beliefs.intake.candidates import said_in
from knowledge.beliefs.intake.drafting import Draft, claims_draft
from knowledge.beliefs.intake.readers import readers_of
from knowledge.beliefs.intake.skills import skill_reviews_open
from knowledge.beliefs.models import Claim
from knowledge.beliefs.services.claims import MAX_VALUE, Assertion, belief_key, claims_add, claims_withdraw
from knowledge.library.models import Collection, Document, Passage, Source
from knowledge.library.services import MAX_SOURCE
from knowledge.library.signals import NOTICING_LOCK

logger = logging.getLogger(__name__)

MAX_STATEMENTS = 20_000
MAX_EVIDENCE = 2000


def document_notice(*, document: Document, passages: Sequence[Passage], **kwargs: Any) -> None:
    """Compares it with what is known. The document is worth having even if that fails."""
    try:
        with transaction.atomic():
            _notice(document, passages)
    except Exception:
        logger.exception("Document %s could not be compared with the others.", document.pk)


def _notice(document: Document, passages: Sequence[Passage]) -> None:
    if not (new := list(islice(said_in(document, passages), MAX_STATEMENTS))):
        return
    # Held until the document is ready, so that of two that are read at once, the second sees the first.
    tenant_lock(NOTICING_LOCK)
    readers = readers_of(document.collection_id)
    collection = next((each.home for each in readers if each.home.pk == document.collection_id), None)
    skill_reviews_open(document=document, new=new, mind_ids=[reader.mind_id for reader in readers])
    if drafts := claims_draft(collection=collection or document.collection, new=new, readers=readers):
        _add(drafts)


def _add(drafts: Sequence[Draft]) -> None:
    wanted = Document.objects.filter(pk__in={said.document.pk for draft in drafts for said, _ in draft.values})
    # Rows before the beliefs' lock, as in a deletion. One that is locked already is being deleted.
    documents = list(
        wanted.select_for_update(no_key=True, skip_locked=True).defer("text", "blocks").order_by("created_at")
    )
    sources = document_sources(documents)
    made = set(Claim.objects.filter(document__in=documents).values_list("document", "belief__domain", "belief__key"))
    by_domain = defaultdict[Domain, list[Assertion]](list)
    for draft in drafts:
        key = belief_key(draft.question, draft.collection_id)
        by_domain[draft.domain] += [
            Assertion(
                source_id=sources[said.document.pk],
                question=draft.question,
                value=value[:MAX_VALUE],
                as_of=said.document.created_at,
                evidence=said.statement.sentence[:MAX_EVIDENCE],
                collection_id=draft.collection_id,
                document_id=said.document.pk,
                start=said.start,
                end=said.end,
            )
            for said, value in sorted(draft.values, key=lambda each: each[0].document.created_at)
            if said.document.pk in sources and (said.document.pk, draft.domain.pk, key) not in made
        ]
    for domain in sorted(by_domain, key=lambda domain: domain.path):
        claims_add(actor=None, domain=domain, assertions=by_domain[domain])


def document_sources(documents: Group[Document]) -> dict[UUID, UUID]:
    """One that names no source speaks for itself, through a source with its own id. A removed source stays silent."""
    sources = {document.pk: document.source_id or document.pk for document in documents}
    removed_at = dict(Source.objects.filter(pk__in=sources.values()).values_list("pk", "removed_at"))
    for document in documents:
        if sources[document.pk] not in removed_at:
            Source.objects.create(id=document.pk, name=_free_name(document.title), kind=Source.Kind.DOCUMENT)
    return {pk: source_id for pk, source_id in sources.items() if not removed_at.get(source_id)}


def _free_name(title: str) -> str:
    title = title[: MAX_SOURCE - 10]
    taken = set(Source.objects.filter(name__startswith=title).values_list("name", flat=True))
    return next(name for n in count(1) if (name := f"{title} ({n})" if n > 1 else title) not in taken)


def document_withdraw(*, document: Document, **kwargs: Any) -> None:
    _withdraw(Document.objects.filter(pk=document.pk))


def collection_withdraw(*, instance: Collection, origin: Any, **kwargs: Any) -> None:
    """Before a collection is deleted, unless its whole tenant goes with it."""
    if isinstance(origin, Collection):
        _withdraw(instance.documents.all())


def _withdraw(documents: QuerySet[Document]) -> None:
    claims_withdraw(claims=Claim.objects.filter(document__in=documents))
    own = Source.objects.filter(pk__in=documents.values_list(Coalesce("source", "pk")), kind=Source.Kind.DOCUMENT)
    own.filter(removed_at=None).update(removed_at=timezone.now())

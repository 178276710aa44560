"""Claims from what someone says in a conversation. They attach to what is known, and open no new subject."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from brainhub.brain.models import Domain
from brainhub.tenants.models import EndUser
from knowledge.beliefs.answering.outlook import Outlook
from knowledge.beliefs.intake.documents import document_sources
from knowledge.beliefs.models import Belief, Claim, Turn
from knowledge.beliefs.services.claims import Assertion, belief_key, claims_add, claims_withdraw
from knowledge.beliefs.statements import Difference, compare, conflicts, value_stated
from knowledge.library.models import Collection, Document, Source
from knowledge.library.search import Hit, search

PASSAGES_READ = 3


@dataclass(frozen=True, slots=True)
class Remark:
    """A sentence that gives a value for a question."""

    sentence: str
    domain: Domain
    collection_id: UUID | None
    question: str
    value: str
    against: tuple[Hit, Difference] | None = None  # A document's statement, of which no claim was made yet.


def remark_in(outlook: Outlook, sentence: str) -> Remark | None:
    for belief in outlook.beliefs_near(sentence):
        if value := _value_for(outlook, belief, sentence):
            return Remark(sentence, belief.domain, belief.collection_id, belief.question, value)
    for hit in search(collection_ids=outlook.collection_ids, query=sentence, k=PASSAGES_READ):
        for difference in conflicts(hit.text, sentence, headings_a=[hit.title, *hit.headings]):
            collection = Collection.objects.select_related("domain").get(documents=hit.document_id)
            question, value = difference.question, difference.value_b
            return Remark(sentence, collection.domain, collection.pk, question, value, (hit, difference))
    return None


def _value_for(outlook: Outlook, belief: Belief, sentence: str) -> str | None:
    if value := value_stated(belief.question, sentence, like=[value for _, value, _, _ in belief.ranking]):
        return value
    written = ((side.excerpt.text, side.value) for side in outlook.stance(belief).sides if side.excerpt)
    return next(
        (found.value_b for text, value in written if (found := compare(text, sentence)) and found.value_a == value),
        None,
    )


def remarks_claim(*, remarks: Sequence[Remark], end_user: EndUser, by_expert: bool, as_of: datetime) -> None:
    """Harmless to repeat. The source's name is made from an id, since the user's own may be personal."""
    kind = Source.Kind.EXPERT if by_expert else Source.Kind.USER
    name = f"{kind}-{end_user.pk.hex[:12]}"
    source = Source.objects.get_or_create(end_user=end_user, defaults={"kind": kind, "name": name})[0]
    if source.removed_at:
        return
    if source.kind != kind:  # Their role has changed, and what they said in the other does not carry over.
        claims_withdraw(claims=source.claims.all())
        Source.objects.filter(pk=source.pk).update(kind=kind, name=name)
    by_domain = defaultdict[Domain, list[Assertion]](list)
    for remark in remarks:
        said = Assertion(source.pk, remark.question, remark.value, as_of, remark.sentence, remark.collection_id)
        by_domain[remark.domain] += [*_document_side(remark, said), said]
    for domain in sorted(by_domain, key=lambda domain: domain.path):
        claims_add(actor=None, domain=domain, assertions=by_domain[domain])


def _document_side(remark: Remark, said: Assertion) -> list[Assertion]:
    # Only for a new belief: in one that exists it could replace another of the document's statements.
    known = Belief.objects.filter(domain=remark.domain, key=belief_key(remark.question, remark.collection_id))
    if not remark.against or known.exclude(status=Belief.Status.WITHDRAWN).exists():
        return []
    hit, difference = remark.against
    document = Document.objects.defer("text", "blocks").get(pk=hit.document_id)
    if not (source_id := document_sources([document]).get(document.pk)):
        return []
    start = hit.start + hit.text.index(difference.sentence_a)
    return [
        replace(
            said,
            source_id=source_id,
            value=difference.value_a,
            as_of=document.created_at,
            evidence=difference.sentence_a,
            document_id=document.pk,
            start=start,
            end=start + len(difference.sentence_a),
        )
    ]


def claims_erase(*, claims: QuerySet[Claim]) -> None:
    """Withdraws them and leaves no word of them, not even in the history of what was believed."""
    if not (rows := list(claims.values_list("pk", "belief", "value"))):
        return
    erased = Claim.objects.filter(pk__in=[pk for pk, _, _ in rows])
    claims_withdraw(claims=erased)
    erased.delete()
    still_claimed = Claim.objects.filter(belief=OuterRef("belief"), value=OuterRef("value"))
    for _, belief_id, value in rows:
        Turn.objects.filter(~Exists(still_claimed), belief=belief_id, value=value, verified=False).delete()

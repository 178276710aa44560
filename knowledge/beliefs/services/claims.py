"""Claims come and go. Every door adds them through `claims_add`."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from brainhub.brain.models import Domain
from brainhub.language.questions import subject_terms
from brainhub.tenants.actors import Actor
from brainhub.tenants.journal import emit
from knowledge.beliefs import bulk
from knowledge.beliefs.domains import settling
from knowledge.beliefs.models import Belief, BeliefTerm, Claim
from knowledge.beliefs.services.settling import SMALL, beliefs_settle
from knowledge.beliefs.succession import Word, lists_several, succession
from knowledge.beliefs.values import is_judgement, question_key, value_key

MAX_QUESTION = 1000
MAX_VALUE = 1000
MAX_TERMS = 40
QUESTIONS_AT_ONCE = 2000


@dataclass(frozen=True, slots=True)
class Assertion:
    """A claim to be added. Its texts are clean and within the limits."""

    source_id: UUID
    question: str
    value: str
    as_of: datetime | None = None
    evidence: str = ""
    collection_id: UUID | None = None  # Keeps its belief to the avatars that read that collection.
    document_id: UUID | None = None
    start: int | None = None
    end: int | None = None
    several: bool = False
    judgement: bool = False


def belief_key(question: str, collection_id: UUID | None = None) -> str:
    return hashlib.blake2b(f"{collection_id or ''}:{question_key(question)}".encode(), digest_size=16).hexdigest()


def claims_add(
    *,
    actor: Actor | None,
    domain: Domain,
    assertions: Iterable[Assertion],
    wait: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> Counter[str]:
    """Adds them all and settles their beliefs. Harmless to repeat. Whoever calls it has checked the actor's right.

    Counts the claims that were `added`, `repeated` or held as a `challenge`, and the older ones `replaced`.
    """
    keys, by_question = lru_cache(maxsize=2**16)(belief_key), defaultdict(list)
    for assertion in assertions:
        by_question[keys(assertion.question, assertion.collection_id)].append(assertion)
    with settling(domain):
        intake = _Intake(domain)
        for done, batch in enumerate(bulk.batches(by_question.items(), QUESTIONS_AT_ONCE)):
            progress(0.6 * done * QUESTIONS_AT_ONCE / len(by_question))
            intake.take(dict(batch))
        if intake.tally["added"] > SMALL:
            bulk.analyse(Belief, Claim)
        if intake.touched:
            changed = intake.tally["added"] + intake.tally["replaced"]
            beliefs_settle(domain, intake.touched, changed=changed, graded=intake.graded, wait=wait)
            emit("claim.added", subject=domain, actor=actor, name=domain.path, count=intake.tally["added"])
    return intake.tally


def beliefs_for(domain: Domain, questions: Mapping[str, tuple[str, UUID | None]]) -> dict[str, Belief]:
    """By key, given each one's question and collection. Those that are new have no value until they are settled."""
    beliefs = {each.key: each for each in Belief.objects.filter(domain=domain, key__in=list(questions))}
    now = timezone.now()
    new = [
        Belief(
            id=uuid4(),
            domain=domain,
            collection_id=collection_id,
            question=question,
            key=key,
            judgement=is_judgement(question),
            created_at=now + timedelta(microseconds=place),  # Lists keep the order of arrival.
        )
        for place, (key, (question, collection_id)) in enumerate(questions.items())
        if key not in beliefs
    ]
    columns = [field.attname for field in Belief._meta.concrete_fields if field.name != "tenant"]
    bulk.insert(Belief, ({column: getattr(belief, column) for column in columns} for belief in new))
    terms = ((belief, term) for belief in new for term in set(subject_terms(belief.question)[:MAX_TERMS]))
    bulk.insert(BeliefTerm, ({"belief_id": each.pk, "domain_id": domain.pk, "term": term} for each, term in terms))
    return beliefs | {belief.key: belief for belief in new}


class _Intake:
    def __init__(self, domain: Domain) -> None:
        self.domain, self.now = domain, timezone.now()
        self.key_of = lru_cache(maxsize=2**16)(value_key)
        self.tally = Counter(added=0, repeated=0, replaced=0, challenge=0)
        self.touched: list[UUID] = []
        self.graded = False
        self.ended: list[int] = []

    def take(self, by_question: Mapping[str, Sequence[Assertion]]) -> None:
        questions = {key: (said[0].question, said[0].collection_id) for key, said in by_question.items()}
        beliefs, standing = beliefs_for(self.domain, questions), defaultdict(list)
        claims = Claim.objects.filter(belief__in=[each.pk for each in beliefs.values() if each.value])
        for claim in claims.filter(status__in=Claim.STANDING).defer("evidence", "value").order_by("pk"):
            standing[claim.belief_id].append(claim)
        kinds = {key: (belief.several, belief.judgement) for key, belief in beliefs.items()}
        rows = [row for key, said in by_question.items() for row in self._rows(beliefs[key], standing, said)]
        changed = (belief for key, belief in beliefs.items() if (belief.several, belief.judgement) != kinds[key])
        bulk.update(Belief, ({"id": each.pk, "several": each.several, "judgement": each.judgement} for each in changed))
        Claim.objects.filter(pk__in=self.ended).update(status=Claim.Status.REPLACED, ended_at=self.now)
        self.ended.clear()
        bulk.insert(Claim, rows)

    def _rows(
        self, belief: Belief, standing: Mapping[UUID, list[Claim]], said: Sequence[Assertion]
    ) -> Iterator[dict[str, Any]]:
        claims = standing.get(belief.pk, [])
        old = [Word(each.source_id, each.value_key, each.as_of, each.document_id) for each in claims]
        new = [
            Word(each.source_id, self.key_of(each.value), each.as_of or self.now, each.document_id, bool(each.as_of))
            for each in said
        ]
        belief.several |= any(each.several for each in said) or (not belief.firm and lists_several(new))
        belief.judgement |= any(each.judgement for each in said)
        kept, replaced = succession(old, new, several=belief.several)
        self.ended += [claims[place].pk for place in replaced if place < len(old)]
        self.tally.update(added=len(kept), repeated=len(new) - len(kept), replaced=len(replaced))
        if kept or replaced:
            self.touched.append(belief.pk)
        # What was verified before anyone spoke of it has no claims to protect: it grades the first that come.
        protected = belief.firm and bool(old) and not belief.judgement and not (belief.several and belief.truth is None)
        held, spoken = belief.held_keys, {word.source_id for word in old}
        for place in kept:
            assertion, word = said[place - len(old)], new[place - len(old)]
            status, right = Claim.Status.ACTIVE, None
            if place in replaced:
                status = Claim.Status.REPLACED
            elif protected and word.key not in held:
                status = Claim.Status.CHALLENGE
                self.tally["challenge"] += 1
            # A source is judged by its first word, and cannot mend its record once the truth is out.
            if belief.truth is not None and place not in replaced and word.source_id not in spoken:
                right, self.graded = word.key in belief.truth, True
            yield {
                "belief_id": belief.pk,
                "source_id": word.source_id,
                "value": assertion.value,
                "value_key": word.key,
                "as_of": word.as_of,
                "status": status,
                "right": right,
                "evidence": assertion.evidence,
                "document_id": word.document_id,
                "start": assertion.start,
                "end": assertion.end,
                "created_at": self.now,
                "ended_at": self.now if place in replaced else None,
            }


def claims_withdraw(*, claims: QuerySet[Claim], wait: bool = False) -> int:
    """Takes them back with their evidence, and settles again. What they had replaced stands once more."""
    claims, count = claims.exclude(status=Claim.Status.WITHDRAWN), 0
    for domain in Domain.objects.filter(pk__in=claims.values("belief__domain")).order_by("path"):
        with settling(domain):
            here, now = claims.filter(belief__domain=domain), timezone.now()
            rows = list(here.values_list("belief", "source", "right"))
            changes = {"status": Claim.Status.WITHDRAWN, "evidence": "", "ended_at": Coalesce("ended_at", now)}
            count += Claim.objects.filter(pk__in=here.values("pk")).update(**changes)
            _reinstate(domain, {(belief, source) for belief, source, _ in rows})
            graded = any(right is not None for _, _, right in rows)
            beliefs_settle(domain, {belief for belief, _, _ in rows}, changed=len(rows), graded=graded, wait=wait)
    return count


def _reinstate(domain: Domain, pairs: set[tuple[UUID, UUID]]) -> None:
    """As copies, so that the time in which they did not stand stays on record."""
    own = Claim.objects.filter(belief__domain=domain, source__in={source for _, source in pairs})
    earlier = own.filter(status=Claim.Status.REPLACED).order_by("as_of", "pk")
    latest = {pair: claim for claim in earlier if (pair := (claim.belief_id, claim.source_id)) in pairs}
    standing = own.filter(status__in=Claim.STANDING, belief__in=[belief for belief, _ in latest])
    copies = [latest[pair] for pair in latest.keys() - set(standing.values_list("belief", "source"))]
    Claim.objects.filter(pk__in=[claim.pk for claim in copies]).update(right=None)
    for claim in copies:
        claim.pk, claim.status, claim.created_at, claim.ended_at = None, Claim.Status.ACTIVE, timezone.now(), None
    Claim.objects.bulk_create(copies)

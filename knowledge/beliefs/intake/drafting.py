"""Decides which claims a new document gives rise to, and on which questions. It writes nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from brainhub.brain.models import Domain
from knowledge.beliefs.intake.candidates import Said, with_candidates
from knowledge.beliefs.intake.readers import Reader
from knowledge.beliefs.lookup import beliefs_about, domains_with_beliefs
from knowledge.beliefs.models import Belief, Claim
from knowledge.beliefs.services.claims import MAX_QUESTION, belief_key
from knowledge.beliefs.statements import Agreement, Difference, question_of_cell, value_in, weigh
from knowledge.beliefs.statements.reading import naming
from knowledge.beliefs.statements.subjects import same_scope
from knowledge.beliefs.values import value_key
from knowledge.library.models import Collection

MAX_CELLS = 2000  # Of one document, that become claims although nothing contradicts them.

Match = tuple[Said, Difference | Agreement]


@dataclass(slots=True)
class Draft:
    """The claims to be made on one question."""

    domain: Domain
    collection_id: UUID | None
    question: str
    stands_alone: bool = False  # Worth adding even if all of them agree.
    values: list[tuple[Said, str]] = field(default_factory=list)


def claims_draft(*, collection: Collection, new: Sequence[Said], readers: Sequence[Reader]) -> list[Draft]:
    drafting = _Drafting(collection, readers)
    read_together = {collection.pk}.union(*(reader.collection_ids for reader in readers))
    for said, candidates in with_candidates(new, read_together):
        drafting.take(said, candidates)
    return [draft for draft in map(_without_ambiguity, drafting.drafts.values()) if _is_news(draft)]


class _Drafting:
    def __init__(self, collection: Collection, readers: Sequence[Reader]) -> None:
        self.collection, self.readers = collection, readers
        self.drafts: dict[tuple[UUID, str], Draft] = {}
        self.cells = 0
        self.claimed: dict[UUID, dict[int | None, list[Claim]]] = {}
        has_shared = Belief.objects.filter(collection=None).exists()
        self.domain_ids = domains_with_beliefs(collection.domain.path) if has_shared else []

    def take(self, said: Said, candidates: Sequence[Said]) -> None:
        matches = [(other, result) for other in candidates if (result := weigh(said.statement, other.statement))]
        # A general statement may match two that are about different products. It cannot join them.
        matches = [match for match in matches if same_scope(matches[0][0].statement, match[0].statement)]
        own = [match for match in matches if match[0].document.collection_id == self.collection.pk]
        if not self._join_shared(said, own):
            apart = [other for other in candidates if not same_scope(said.statement, other.statement)]
            self._draft(self.collection, said, own, apart, is_cell=bool(said.statement.question))
            for reader in self.readers:
                read = [match for match in matches if match[0].document.collection_id in reader.collection_ids]
                if len(read) > len(own):
                    self._draft(reader.home, said, read, apart, is_cell=False)

    def _join_shared(self, said: Said, matches: Sequence[Match]) -> bool:
        """Adds it to the belief of the whole domain that it speaks of, if there is one."""
        statement = said.statement
        about = f"{statement.question} {statement.text} {statement.context.label}"
        for belief in beliefs_about(about, domain_ids=self.domain_ids, collection_ids=(), limit=5):
            like = [value for _key, value, _probability, _held in belief.ranking] or [belief.value]
            if value_in(belief.question, statement, like):
                sides = (said, *(other for other, _ in matches))
                values = [(each, value) for each in sides if (value := value_in(belief.question, each.statement, like))]
                self._add(Draft(belief.domain, None, belief.question, stands_alone=True, values=values))
                return True
        return False

    def _draft(
        self, home: Collection, said: Said, matches: Sequence[Match], apart: Sequence[Said], *, is_cell: bool
    ) -> None:
        if matches:
            chosen = next((result for _, result in matches if result.conflicts), matches[0][1])
            matches = [match for match in matches if match[1].value_a == chosen.value_a]
            question, value = chosen.question, chosen.value_a
        elif is_cell:
            question, value = question_of_cell(said.statement), said.statement.text
        else:
            return
        values = [(said, value), *((other, result.value_b) for other, result in matches)]
        known = next(self._questions_known(home, values[1:], apart), None)
        self.cells += is_cell
        alone = bool(known) or (is_cell and self.cells <= MAX_CELLS)
        self._add(Draft(home.domain, home.pk, known or question[:MAX_QUESTION], alone, values))

    def _questions_known(
        self, home: Collection, values: Sequence[tuple[Said, str]], apart: Sequence[Said]
    ) -> Iterator[str]:
        """Of the beliefs that these are claims on already, unless a statement about something else is too."""
        for other, value in values:
            for claim in self._claims_on(other):
                if claim.belief.collection_id == home.pk and claim.value_key == value_key(value):
                    elsewhere = {each.belief_id for stranger in apart for each in self._claims_on(stranger)}
                    if claim.belief_id not in elsewhere:
                        yield claim.belief.question

    def _claims_on(self, said: Said) -> list[Claim]:
        if (pk := said.document.pk) not in self.claimed:
            self.claimed[pk] = defaultdict(list)
            for claim in Claim.objects.filter(document=pk).select_related("belief").order_by("pk"):
                self.claimed[pk][claim.start].append(claim)
        claims = self.claimed[pk][said.start]
        # The cells of a row share its place, and two of them may hold the same value.
        return [claim for claim in claims if len(claims) == 1 or _may_ask(claim.belief.question, said)]

    def _add(self, draft: Draft) -> None:
        first = self.drafts.setdefault((draft.domain.pk, belief_key(draft.question, draft.collection_id)), draft)
        if first is not draft:
            first.values += draft.values
            first.stands_alone |= draft.stands_alone


def _may_ask(question: str, said: Said) -> bool:
    return said.statement.concepts <= {word.concept for word in naming(question)} or not said.statement.question


def _without_ambiguity(draft: Draft) -> Draft:
    """One claim a document. One that gives several values has a condition that was not seen, and is left out."""
    by_document = defaultdict[UUID, dict[str, tuple[Said, str]]](dict)
    for said, value in draft.values:
        by_document[said.document.pk].setdefault(value_key(value), (said, value))
    draft.values = [each for values in by_document.values() if len(values) == 1 for each in values.values()]
    return draft


def _is_news(draft: Draft) -> bool:
    return len({value_key(value) for _, value in draft.values}) > (0 if draft.stands_alone else 1)

"""What a study may take up, and how that enters the avatar's beliefs."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import cast
from uuid import UUID

from avatars.profiles.models import Avatar
from avatars.teams.goals.studying.findings import Finding
from avatars.teams.goals.writing.material import Reader
from brainhub.brain.models import Domain
from brainhub.brain.texts import agrees, vector_of
from knowledge.beliefs.answering.conflicts import conflict_with_beliefs
from knowledge.beliefs.answering.passages import passages_search
from knowledge.beliefs.importing.statements import MAX_SOURCE, sources_of_kind
from knowledge.beliefs.models import Authority, Belief
from knowledge.beliefs.services.claims import MAX_QUESTION, MAX_VALUE, Assertion, belief_key, claims_add
from knowledge.beliefs.statements import conflicts
from knowledge.beliefs.values import value_key
from knowledge.library.models import Source
from knowledge.library.search import quote

PASSAGES_READ = 5
MODEL_START = 0.4  # Its authority until it has a record, unless an admin has given it another.


class Aside(StrEnum):
    BOUNDARY = "boundary"
    STANCE = "stance"
    CONFLICT = "conflict"
    UNCONFIRMED = "unconfirmed"


def sifted(findings: Sequence[Finding], reader: Reader, topic: str) -> list[Finding]:
    written = [each for each in findings if each.citations and not (each.kind or each.aside)]
    return [replace(each, aside=_objection(each, written, reader, topic) or each.aside) for each in findings]


def _objection(finding: Finding, written: Sequence[Finding], reader: Reader, topic: str) -> str:
    if any(map(reader.declines, filter(None, (finding.sentence, finding.dimension)))):
        return Aside.BOUNDARY
    if any(map(reader.objects_to, (finding.sentence, finding.implies))):
        return Aside.STANCE
    if not finding.kind or not finding.state:
        return ""
    rivals = [each.implies for each in written if each.implies and each.subject == finding.subject]
    if finding.implies and rivals and not any(agrees(finding.implies, each) for each in rivals):
        return Aside.CONFLICT
    asked = finding.question.worded(topic)
    disbelieved = conflict_with_beliefs(reader.outlook, requests=[(asked, vector_of(asked))], reply=finding.sentence)
    return Aside.CONFLICT if disbelieved or any(conflicts(each.said, finding.sentence) for each in written) else ""


def claims_among(findings: Sequence[Finding], reader: Reader, topic: str) -> list[Finding]:
    """Others' answers to what the documents leave open. A belief would compete with a document that answers."""
    told = [each for each in findings if each.kind and not each.aside and not each.further]
    written = {each.question for each in findings if not each.kind}
    unwritten = {each.question for each in told} - written
    still_open = {each for each in unwritten if not _is_quotable(each.worded(topic), reader)}
    return [each for each in told if each.question in still_open]


def _is_quotable(question: str, reader: Reader) -> bool:
    hits = passages_search(reader.outlook, query=question, k=PASSAGES_READ, vector=vector_of(question), to_quote=True)
    return bool(hits and quote(question=question, hits=hits, vector=vector_of(question)))


def findings_claim(*, avatar: Avatar, questions: Sequence[tuple[str, Finding]]) -> None:
    """They are kept to the avatar's own collection, and each question may have several true answers."""
    sources = sources_of_kind({_source(each): each.kind for _, each in questions})
    domain = cast(Domain, avatar.mind.domain)
    for model in (each for each in sources.values() if each.kind == Source.Kind.MODEL):
        if not Authority.objects.filter(source=model).exclude(start=None).exists():
            Authority.objects.update_or_create(source=model, domain=domain, defaults={"start": MODEL_START})
    assertions = [
        Assertion(
            sources[_source(each)].pk,
            question[:MAX_QUESTION],
            each.answer[:MAX_VALUE],
            evidence=each.said,
            collection_id=avatar.collection_id,
            document_id=UUID(each.document_id) if each.document_id else None,
            several=True,
        )
        for question, each in questions
    ]
    claims_add(actor=None, domain=domain, assertions=assertions)


def _source(finding: Finding) -> str:
    """An avatar must not borrow the record of a publisher or an expert of the same name."""
    return (f"@{finding.source}" if finding.kind == Source.Kind.AVATAR else finding.source)[:MAX_SOURCE]


def judged(findings: Sequence[Finding], avatar: Avatar, topic: str) -> list[Finding]:
    """Unconfirmed is what the sieve was told and does not hold, and what it was not told of the model's."""
    keys = [belief_key(each.question.worded(topic)[:MAX_QUESTION], avatar.collection_id) for each in findings]
    held = {each.key: each.held_keys for each in Belief.objects.filter(domain=avatar.mind.domain_id, key__in=keys)}

    def stands(finding: Finding, key: str) -> bool:
        if finding.aside or finding.further or not finding.kind:
            return True
        if key in held:
            return value_key(finding.answer[:MAX_VALUE]) in held[key]
        return finding.kind != Source.Kind.MODEL

    return [
        each if stands(each, key) else replace(each, aside=Aside.UNCONFIRMED)
        for each, key in zip(findings, keys, strict=True)
    ]

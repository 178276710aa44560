"""What a domain's map is read from: its avatars' documents, skills and rules, and its held beliefs."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import chain, islice
from typing import Any
from uuid import UUID

from avatars.expertise.models import Expertise
from avatars.profiles.models import Avatar
from brainhub.brain.models import Holding, Layer, Scope
from brainhub.brain.repertoire import holdings_in_use
from brainhub.rules import parse
from brainhub.rules.syntax import Check, Conclusion, Condition, Not, values_of
from creativity.reading import read
from creativity.shapes import Excerpt, Kind, Relation
from knowledge.beliefs.models import Belief
from knowledge.library.models import Document, Passage

MAX_ROWS = 2000  # Of each kind, newest first.
MAX_RELATIONS = 3000


@dataclass(frozen=True, slots=True)
class Audience:
    avatar: str = ""  # Whose it is.
    scope: str = Scope.TENANT
    members_only: bool = False
    published: bool = False  # Its avatar has a public link.


def relations_of(domain_id: UUID) -> list[dict[str, Any]]:
    avatars = list(Avatar.objects.filter(mind__domain=domain_id))
    found = chain(_skills(avatars), _rules(avatars), _beliefs(domain_id), _documents(avatars))
    return [{**asdict(relation), "audience": asdict(audience)} for relation, audience in islice(found, MAX_RELATIONS)]


def relation_from(stored: dict[str, Any]) -> Relation:
    return Relation(stored["subject"], Kind(stored["kind"]), stored["object"], Excerpt(**stored["excerpt"]))


def _audience(avatar: Avatar, **more: Any) -> Audience:
    return Audience(str(avatar.pk), published=avatar.visibility == Avatar.Visibility.PUBLIC, **more)


def _documents(avatars: Sequence[Avatar]) -> Iterator[tuple[Relation, Audience]]:
    owners = {avatar.collection_id: avatar for avatar in avatars}
    passages = Passage.objects.filter(
        collection__in=owners, document__status=Document.Status.READY, document__source__removed_at=None
    )
    fields = ("text", "document__title", "document", "start", "page", "collection", "document__members_only")
    rows = passages.order_by("-document__created_at", "position").values_list(*fields)[:MAX_ROWS]
    for text, title, document_id, start, page, collection_id, members_only in rows:
        audience = _audience(owners[collection_id], members_only=members_only)
        for relation in read(Excerpt(text, title, "document", str(document_id), start, page)):
            yield relation, audience


def _skills(avatars: Sequence[Avatar]) -> Iterator[tuple[Relation, Audience]]:
    """Only their replies, since names and examples may be an end user's words. An idea is no ground for the next."""
    owners = {avatar.mind_id: avatar for avatar in avatars}
    held = holdings_in_use().filter(mind__in=owners, status=Holding.Status.ACTIVE, insight__layer=Layer.SKILL)
    for holding in (
        held.filter(insight__ideas=None).select_related("insight", "version").order_by("-created_at")[:MAX_ROWS]
    ):
        if holding.is_own:
            owner = owners[holding.mind_id]
            for relation in read(Excerpt(holding.version.text, owner.name, "insight", str(holding.insight_id))):
                yield relation, _audience(owner, scope=holding.insight.scope, members_only=True)


def _rules(avatars: Sequence[Avatar]) -> Iterator[tuple[Relation, Audience]]:
    """They are the expert's trade secret, and stay with their avatar."""
    for expertise in Expertise.objects.filter(avatar__in=avatars).exclude(rules="").select_related("avatar"):
        audience = _audience(expertise.avatar, scope=Scope.AVATAR, members_only=True)
        lines = expertise.rules.splitlines()
        for rule in islice(parse(expertise.rules), MAX_ROWS):
            excerpt = Excerpt(lines[rule.line - 1].strip(), expertise.avatar.name, "rules", audience.avatar)
            for conclusion in rule.conclusions:
                kind = Kind.PREVENTS if conclusion.forbids else Kind.SIGNALS
                for check in _affirmed(rule.condition):
                    yield Relation(_name(check), kind, _name(conclusion), excerpt), audience


def _affirmed(condition: Condition) -> Iterator[Check]:
    if isinstance(condition, Check):
        yield condition
    elif not isinstance(condition, Not):
        for part in condition.parts:
            yield from _affirmed(part)


def _name(use: Check | Conclusion) -> str:
    word = next((value for value in values_of(use) if isinstance(value, str)), "")
    name = word if word and isinstance(use, Conclusion) else f"{word} {use.name}"
    return name.replace("_", " ").strip().lower()


def _beliefs(domain_id: UUID) -> Iterator[tuple[Relation, Audience]]:
    """Those that arose between documents are left to the documents."""
    held = Belief.objects.filter(domain=domain_id, collection=None, status=Belief.Status.HELD).order_by("-created_at")
    for pk, question, value in held.values_list("pk", "question", "value")[:MAX_ROWS]:
        excerpt = Excerpt(f"{question} {value}", "", "belief", str(pk))
        # "What causes rust?" and "Water" read as "Water causes rust".
        stated = question.rstrip("?？").lower().replace("what", value, 1).replace("什么", value, 1)
        for relation in read(Excerpt(f"{stated}\n\n{value}")):
            yield Relation(relation.subject, relation.kind, relation.object, excerpt), Audience(members_only=True)

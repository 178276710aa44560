"""Rules and cases are the expert's trade secrets, so only those who work on avatars may read them."""

from collections.abc import Iterator
from functools import lru_cache
from uuid import UUID

from django.db.models import QuerySet

from avatars.expertise.models import Case, Expertise
from avatars.expertise.skeleton import Skeleton, skeleton_of
from avatars.expertise.vocabulary import Sample, Term, Unreadable, Value, Vocabulary
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS
from brainhub.brain.growth.logic import is_consulting
from brainhub.brain.models import Layer
from brainhub.brain.repertoire import Repertoire, repertoire_of
from brainhub.brain.shelves import Lesson
from brainhub.language.text import normalize
from brainhub.tenants.actors import Actor

BATCH = 5000


def expertise_of(avatar: Avatar) -> Expertise:
    """Empty and unsaved where the avatar has no rules or cases yet."""
    expertise = Expertise.objects.filter(avatar=avatar).first() or Expertise()
    expertise.avatar = avatar
    return expertise


def expertise_get(*, actor: Actor, avatar: Avatar) -> Expertise:
    actor.require(*INSIDERS)
    return expertise_of(avatar)


def shared_lessons(repertoire: Repertoire) -> list[Lesson]:
    """The rules about findings that a mind holds from the brain, in the order of `Skeleton.origins`."""
    return sorted(filter(is_consulting, repertoire.of(Layer.RULE)), key=lambda lesson: lesson.text)


def shared_rules(mind_id: UUID) -> list[str]:
    return [lesson.text for lesson in shared_lessons(repertoire_of(mind_id))]


def skeleton_get(expertise: Expertise) -> Skeleton:
    return skeleton_of(Vocabulary.from_json(expertise.terms), expertise.rules, shared_rules(expertise.avatar.mind_id))


def case_list(*, actor: Actor, avatar: Avatar) -> QuerySet[Case]:
    actor.require(*INSIDERS)
    return Case.objects.filter(avatar=avatar)


def expert_name(expertise: Expertise) -> str:
    return expertise.expert or expertise.avatar.replica_of


def cases_learned(expertise: Expertise) -> QuerySet[Case]:
    """The cases in use that the avatar learns from: its expert's own, and those that name no author."""
    cases = Case.objects.filter(avatar=expertise.avatar_id, status=Case.Status.ACTIVE)
    return cases if expertise.pooled else own_cases(cases, expert_name(expertise))


def own_cases(cases: QuerySet[Case], name: str) -> QuerySet[Case]:
    if not (expert := _person(name)):
        return cases
    authors = cases.values_list("author", flat=True).distinct()
    return cases.filter(author__in=[author for author in authors if _person(author) in ("", expert)])


def _person(name: str) -> str:
    return "".join(filter(str.isalnum, normalize(name)))


def samples_of(cases: QuerySet[Case], vocabulary: Vocabulary) -> Iterator[Sample]:
    """Oldest first. A value that no longer fits its term's kind counts as unknown."""

    @lru_cache(maxsize=100_000, typed=True)
    def read(name: str, stored: Value) -> tuple[Term, Value] | None:
        try:
            term = vocabulary.get(name)
            return (term, value) if term and (value := term.read(stored)) is not None else None
        except Unreadable:
            return None

    outcomes, last = {term.name for term in vocabulary.outcomes}, 0
    while rows := list(cases.filter(pk__gt=last).order_by("pk").values_list("pk", "findings", "outcomes")[:BATCH]):
        for last, findings, concluded in rows:
            sides: tuple[dict[str, Value], dict[str, Value]] = ({}, {})
            for name, stored in (findings | concluded).items():
                if known := read(name, tuple(stored) if isinstance(stored, list) else stored):
                    sides[known[0].name in outcomes][known[0].name] = known[1]
            yield Sample(last, *sides)

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from avatars.expertise.bone.checks import Remark, review
from avatars.expertise.bone.discovery import Proposal, proposals_for
from avatars.expertise.bone.grounds import with_grounds
from avatars.expertise.bone.validation import skeleton_checked
from avatars.expertise.models import Expertise
from avatars.expertise.selectors import cases_learned, expertise_get, samples_of, shared_lessons, skeleton_get
from avatars.expertise.skeleton import Skeleton, skeleton_of
from avatars.expertise.vocabulary import Sample, Vocabulary
from avatars.profiles.models import Avatar
from brainhub.brain.repertoire import repertoire_of
from brainhub.brain.shelves import Lesson
from brainhub.rules import parse, show
from brainhub.tenants.actors import Actor

MAX_SAMPLE = 5_000
MAX_CELLS = 500_000  # Of a sample, so that wide cases cost no more than narrow ones.
MIN_SAMPLE = 500

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Report(Generic[Item]):
    results: Sequence[Item]
    cases: int  # All that the avatar learns from.
    cases_read: int
    complete: bool = True

    @property
    def sampled(self) -> bool:
        return self.cases_read < self.cases


def remark_list(*, actor: Actor, avatar: Avatar) -> Report[Remark]:
    expertise = expertise_get(actor=actor, avatar=avatar)
    skeleton = skeleton_get(expertise)
    samples, total = _sample(expertise, skeleton)
    found = review(skeleton, samples, Vocabulary.from_json(expertise.terms) if len(samples) < total else ())
    return Report(found.remarks, total, len(samples), found.complete)


def proposal_list(*, actor: Actor, avatar: Avatar) -> Report[Proposal]:
    expertise = expertise_get(actor=actor, avatar=avatar)
    skeleton = skeleton_get(expertise)
    samples, total = _sample(expertise, skeleton)
    return Report(proposals_for(skeleton, samples, set(expertise.dismissed)), total, len(samples))


def draft_check(*, actor: Actor, avatar: Avatar, text: str) -> Skeleton:
    """Refuses what `rules_save` would, and saves nothing."""
    return skeleton_checked(Vocabulary.from_json(expertise_get(actor=actor, avatar=avatar).terms), text)


def held_rules(avatar: Avatar) -> list[Lesson]:
    return shared_lessons(repertoire_of(avatar.mind_id))


def sharing_text(expertise: Expertise, line: int) -> str:
    """The rule that begins on a line, after the avatar's own rules that it rests on. Comments stay behind."""
    rules = skeleton_of(Vocabulary.from_json(expertise.terms), expertise.rules).rules
    if not (starts := [index for index, rule in enumerate(rules) if rule.line == line]):
        raise ValidationError({"line": _("No saved rule begins on line %(line)d.") % {"line": line}})
    # As they were written: `conclusion` means something to every avatar, and this one's name for it may not.
    written, needed = parse(expertise.rules).rules, set(with_grounds(rules, starts))
    return "\n".join(show(written[index]) for index in [*sorted(needed - {*starts}), *starts])


def _sample(expertise: Expertise, skeleton: Skeleton) -> tuple[list[Sample], int]:
    cases = cases_learned(expertise)
    ids = list(cases.order_by("pk").values_list("pk", flat=True))
    size = max(MIN_SAMPLE, min(MAX_SAMPLE, MAX_CELLS // (1 + len(expertise.terms))))
    if len(ids) > size:
        # Seeded, so that the page stays the same. Even steps could fall in with a pattern in the rows.
        cases = cases.filter(pk__in=Random(0).sample(ids, size))
    return list(samples_of(cases, skeleton.vocabulary)), len(ids)

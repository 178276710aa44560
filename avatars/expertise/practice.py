"""All that an avatar consults with, in memory. Loaded once for each change, and never stale."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from uuid import UUID

from django.db import transaction

from avatars.expertise.changes import training_queue
from avatars.expertise.learning import Replica
from avatars.expertise.models import Expertise, Training
from avatars.expertise.reading import Reader
from avatars.expertise.selectors import expert_name, expertise_of, shared_lessons
from avatars.expertise.skeleton import Skeleton, skeleton_of
from avatars.expertise.vocabulary import RED_FLAG, Vocabulary
from avatars.profiles.models import Avatar
from brainhub.brain.growth.logic import phrases_of
from brainhub.brain.repertoire import Repertoire, repertoire_of
from brainhub.rules import RuleSet

PRACTICES_KEPT = 64  # In one process.


@dataclass(frozen=True)
class Practice:
    skeleton: Skeleton
    replica: Replica
    version: int | None  # Of its training. None for rules that have not been trained with yet.

    @property
    def vocabulary(self) -> Vocabulary:
        return self.skeleton.vocabulary

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.vocabulary)

    @cached_property
    def alarms(self) -> dict[int, int]:
        """The red-flag rules and those that they rest on: each one's place among them, and its index."""
        rules, wanted, found = self.skeleton.rules, {RED_FLAG}, []
        for index in reversed(rules.order):
            if wanted.intersection(rules.rules[index].concludes):
                wanted.update(rules.rules[index].reads)
                found.append(index)
        return dict(enumerate(sorted(found)))

    @cached_property
    def watched(self) -> frozenset[str]:
        """The phrases that red flags test with `mentions`."""
        return phrases_of(self.alarm_rules.rules)

    @cached_property
    def alarm_rules(self) -> RuleSet:
        return RuleSet(self.skeleton.rules.rules[index] for index in self.alarms.values())


def practice_of(avatar: Avatar, repertoire: Repertoire | None = None) -> Practice | None:
    """None for an avatar with neither rules nor cases."""
    repertoire = repertoire or repertoire_of(avatar.mind_id)
    shared = tuple(lesson.text for lesson in shared_lessons(repertoire))
    stamp = _stamp(avatar.pk, repertoire.revision)
    return _load(avatar, stamp, shared, avatar.replica_of) if stamp or shared else None


@lru_cache(maxsize=4096)
def _stamp(avatar_id: UUID, revision: UUID | None) -> tuple | None:
    # Every change revises the mind, but so does every lesson, which is no reason to load a model again.
    return Expertise.objects.filter(avatar=avatar_id).values_list("changes", "training").first()


@lru_cache(maxsize=PRACTICES_KEPT)
def _load(avatar: Avatar, stamp: tuple | None, shared: tuple[str, ...], person: str) -> Practice:
    expertise = expertise_of(avatar)
    skeleton = skeleton_of(Vocabulary.from_json(expertise.terms), expertise.rules, shared)
    trainings = Training.objects.defer("case_ids", "rules", "terms")
    if not expertise.training_id or not (training := trainings.filter(pk=expertise.training_id).first()):
        return Practice(skeleton, Replica.loads(None, skeleton.vocabulary, skeleton.rules), None)
    if training.changes == expertise.changes and not is_current(training, expertise, shared):
        # The brain's rules and the person replicated change elsewhere, where nothing queues a training.
        with transaction.atomic():
            training_queue(actor=None, avatar=avatar)
    replica = Replica.loads(bytes(training.parameters), skeleton.vocabulary, skeleton.rules)
    return Practice(skeleton, replica, training.number)


def is_current(training: Training, expertise: Expertise, shared: tuple[str, ...]) -> bool:
    return training.made_from == (expertise.changes, expert_name(expertise), shared)

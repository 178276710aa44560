"""What every change of rules, cases or vocabulary begins and ends with, inside one transaction."""

from avatars.expertise.models import Expertise
from avatars.profiles.models import Avatar
from brainhub.brain.minds import revise
from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue
from brainhub.tenants.actors import Actor

TRAIN_JOB = "expertise.train"


def expertise_lock(avatar: Avatar) -> Expertise:
    """Take it after the brain's lock, where both are needed."""
    expertise = Expertise.objects.select_for_update().get_or_create(avatar=avatar)[0]
    expertise.avatar = avatar
    return expertise


def expertise_save(expertise: Expertise) -> None:
    """From this commit on, consultations use the rules and vocabulary as they now stand."""
    expertise.changes += 1
    expertise.save()
    revise([expertise.avatar.mind_id])


def training_queue(*, actor: Actor | None, avatar: Avatar) -> Job:
    """A job that is still waiting will see this change too."""
    waiting = Job.objects.filter(kind=TRAIN_JOB, subject=avatar.pk, status=Job.Status.QUEUED)
    # Locked, so that a worker cannot start it before this change commits.
    return waiting.select_for_update().first() or job_enqueue(TRAIN_JOB, subject=avatar.pk, actor=actor)

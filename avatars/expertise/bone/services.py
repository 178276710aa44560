from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from avatars.expertise.bone.validation import revision_of, skeleton_checked
from avatars.expertise.changes import expertise_lock, expertise_save, training_queue
from avatars.expertise.models import Expertise
from avatars.expertise.skeleton import Skeleton
from avatars.expertise.vocabulary import Vocabulary
from avatars.profiles.models import Avatar
from brainhub.events.models import Job
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit

AUTHORS = (Ability.TEACH, Ability.BUILD)


class Overtaken(ValidationError):
    """Somebody else saved the rules after this text was taken from them."""


@dataclass(frozen=True, slots=True)
class Saved:
    expertise: Expertise
    skeleton: Skeleton  # Of the avatar's own rules.
    job: Job  # Trains the model again.


@transaction.atomic
def rules_save(*, actor: Actor, avatar: Avatar, text: str, revision: str = "") -> Saved:
    """Replaces the avatar's rules. With a `revision`, only if they are still the text of that revision."""
    actor.require(*AUTHORS)
    expertise = expertise_lock(avatar)
    skeleton = skeleton_checked(Vocabulary.from_json(expertise.terms), text)
    if revision and revision != revision_of(expertise.rules) and text != expertise.rules:
        raise Overtaken(_("Somebody else has saved these rules since you opened them."), code="conflict")
    expertise.rules = text
    expertise_save(expertise)
    emit("rules.saved", subject=avatar, actor=actor, name=avatar.name)
    return Saved(expertise, skeleton, training_queue(actor=actor, avatar=avatar))

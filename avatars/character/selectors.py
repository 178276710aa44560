from uuid import UUID

from django.db.models import Q, QuerySet

from avatars.character.models import Character, Proposal
from avatars.character.models.character import SETTINGS
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS
from brainhub.tenants.actors import Actor
from brainhub.tenants.prepared import prepared


def character_of(avatar: Avatar) -> Character:
    return character_of_mind(avatar.mind_id)


def character_of_mind(mind_id: UUID) -> Character:
    """Unsaved where the mind has no row. A mind that has set no trait or dial has the central brain's."""
    rows = {each.mind_id: each for each in _own_and_brains(mind_id)}
    own, brain = rows.pop(mind_id, None), next(iter(rows.values()), None)
    character = own or Character(mind_id=mind_id, inherits=True)
    character.is_plain = not (own or brain)
    if character.inherits:
        source = brain or Character()
        for name in SETTINGS:
            setattr(character, name, getattr(source, name))
    return character


@prepared
def _own_and_brains(mind_id: UUID) -> QuerySet[Character]:
    return Character.objects.filter(Q(mind=mind_id) | Q(mind__domain=None))


def proposal_list(*, actor: Actor) -> QuerySet[Proposal]:
    actor.require(*INSIDERS)
    proposals = Proposal.objects.select_related("mind")
    return proposals.filter(mind=actor.avatar_id) if actor.avatar_id else proposals

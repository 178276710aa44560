from django.db.models import QuerySet

from avatars.character.models import Tenet
from avatars.character.values.utility import Cause, Stance, Values
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS
from brainhub.tenants.actors import Actor

Kind = Tenet.Kind


def tenet_list(*, actor: Actor, avatar: Avatar) -> QuerySet[Tenet]:
    actor.require(*INSIDERS)
    return Tenet.objects.filter(mind=avatar.mind_id).order_by("created_at")


def values_of(avatar: Avatar) -> Values:
    tenets = list(Tenet.objects.filter(mind=avatar.mind_id).order_by("created_at"))
    return Values.of(
        stances=[Stance(each.thing, each.worth or 0, each.why) for each in tenets if each.kind == Kind.STANCE],
        classes=[(each.thing, each.other) for each in tenets if each.kind == Kind.CLASS],
        causes=[
            Cause(each.thing, each.other, each.delay_days, each.likelihood, each.kind == Kind.PREVENTS)
            for each in tenets
            if each.kind in {Kind.CAUSES, Kind.PREVENTS}
        ],
        aliases=[(each.thing, each.other) for each in tenets if each.kind == Kind.NAME],
    )

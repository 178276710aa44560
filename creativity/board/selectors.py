from django.db.models import QuerySet, Window
from django.db.models.functions import Greatest, Least, RowNumber

from avatars.profiles.selectors import INSIDERS
from brainhub.tenants.actors import Actor
from creativity.models import Collision


def collision_list(*, actor: Actor) -> QuerySet[Collision]:
    actor.require_tenant_wide(*INSIDERS)
    return Collision.objects.select_related("target", "source")


def collision_list_latest(*, actor: Actor) -> QuerySet[Collision]:
    """Each pair of domains once, by its latest alignment in either direction."""
    pair = [Least("target", "source"), Greatest("target", "source")]
    ranked = Collision.objects.annotate(rank=Window(RowNumber(), partition_by=pair, order_by="-created_at"))
    return collision_list(actor=actor).filter(pk__in=ranked.filter(rank=1).values("pk"))

"""An avatar's layers, in a user's words."""

from dataclasses import dataclass

from django.db.models import Count
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from avatars.profiles.lessons.selectors import held_list
from brainhub.brain.models import Holding, Layer, Mind
from brainhub.tenants.actors import Actor

SHOWN = 5

# Icon, name and purpose.
LAYERS: dict[str, tuple[str, StrOrPromise, StrOrPromise]] = {
    Layer.BOUNDARY: ("shield", _("Boundaries"), _("Topics that it declines.")),
    Layer.SKILL: ("graduation-cap", _("Skills"), _("Replies that it was taught, here or through another avatar.")),
    Layer.THOUGHT: ("lightbulb", _("Thoughts"), _("What several skills share. Used where no one skill fits.")),
    Layer.RULE: ("git-branch", _("Rules"), _("What goes better for a kind of request, across domains.")),
    Layer.PRINCIPLE: ("compass", _("Principles"), _("Ways of answering that have proved better everywhere.")),
    Layer.INTUITION: ("zap", _("Intuitions"), _("Replies so well proven that it gives them without searching.")),
}


@dataclass(frozen=True, slots=True)
class Stock:
    """What an avatar holds at one layer."""

    layer: str
    icon: str
    name: StrOrPromise
    purpose: StrOrPromise
    count: int
    latest: list[Holding]


def layer_list(*, actor: Actor, mind: Mind) -> list[Stock]:
    held = held_list(actor=actor, mind=mind)
    counts = dict(held.values_list("insight__layer").annotate(Count("pk")))
    return [
        Stock(
            layer, *words, counts.get(layer, 0), list(held.filter(insight__layer=layer).order_by("-created_at")[:SHOWN])
        )
        for layer, words in LAYERS.items()
    ]

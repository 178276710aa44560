"""What end users change in their own memory."""

from typing import Any

from django.db import transaction

from avatars.chat.privacy.preferences import preferences_set
from avatars.chat.privacy.selectors import require_reach
from avatars.memory.facts import fact_correct, fact_forget
from avatars.memory.models import Episode, Fact, Mention, Preferences
from brainhub.tenants.actors import Actor
from brainhub.tenants.models import EndUser

MAX_FACT = 500


def preferences_update(*, actor: Actor, end_user: EndUser, **changes: Any) -> Preferences:
    require_reach(actor=actor, end_user=end_user, to_change=True)
    return preferences_set(end_user=end_user, **changes)


def fact_reword(*, actor: Actor, fact: Fact, text: str) -> Fact:
    require_reach(actor=actor, end_user=fact.end_user, to_change=True)
    return fact_correct(fact=fact, text=text)


def fact_delete(*, actor: Actor, fact: Fact) -> None:
    require_reach(actor=actor, end_user=fact.end_user, to_change=True)
    fact_forget(fact=fact)


@transaction.atomic
def episode_delete(*, actor: Actor, episode: Episode) -> None:
    """The facts that rest on it alone go too."""
    require_reach(actor=actor, end_user=episode.end_user, to_change=True)
    resting = Fact.objects.filter(mentions__episode=episode)
    elsewhere = Mention.objects.filter(fact__in=resting).exclude(episode=episode)
    for fact in resting.exclude(pk__in=elsewhere.values("fact")):
        fact_forget(fact=fact)
    Episode.objects.filter(pk=episode.pk).delete()

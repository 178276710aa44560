from django.db.models import QuerySet

from avatars.teams.models import Agent
from brainhub.tenants.actors import Ability, Actor


def agent_list(*, actor: Actor) -> QuerySet[Agent]:
    """Whoever builds teams chooses among them."""
    actor.require_tenant_wide(Ability.BUILD, Ability.MANAGE)
    return Agent.objects.order_by("name")

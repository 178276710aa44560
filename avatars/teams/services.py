from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_list
from avatars.profiles.services import avatar_create, avatar_update
from avatars.teams.models import Agent, AgentSeat, Seat, Team
from brainhub.brain.minds import changing
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit

DOMAIN = "teams"
MAX_MEMBERS = 500
MAX_TEAM_AGENTS = 10
MAX_BUDGET = 12
NEED_TWO = (Team.Pattern.DEBATE, Team.Pattern.REVIEW)


def team_list(*, actor: Actor) -> QuerySet[Team]:
    return Team.objects.filter(front__in=avatar_list(actor=actor)).select_related("front__mind__domain")


@transaction.atomic
def team_create(
    *, actor: Actor, name: str, pattern: str, members: Sequence[UUID], agents: Sequence[UUID] = (), **settings: Any
) -> Team:
    front = avatar_create(actor=actor, name=name, domain=DOMAIN)
    front.is_team = True
    front.save(update_fields=["is_team"])
    team = Team(id=front.pk, front=front, pattern=pattern, **settings)
    _seat(team, members, agents)
    return team


@changing()
def team_update(*, actor: Actor, team: Team, **changes: Any) -> Team:
    """Its other settings, its publication and its deletion are those of the avatar that fronts it."""
    actor.require_tenant_wide(Ability.BUILD)
    if "name" in changes:
        avatar_update(actor=actor, avatar=team.front, name=changes.pop("name"))
    reseats = changes.keys() & {"members", "agents", "pattern"}
    members = changes.pop("members") if "members" in changes else list(team.seats.values_list("avatar", flat=True))
    agents = changes.pop("agents") if "agents" in changes else list(team.agent_seats.values_list("agent", flat=True))
    for name, value in changes.items():
        setattr(team, name, value)
    if reseats:
        _seat(team, members, agents)
    else:
        team.save()  # Even if it has too few members, since one was deleted.
    emit("team.updated", subject=team, actor=actor, name=team.front.name)
    return team


def _seat(team: Team, members: Sequence[UUID], agents: Sequence[UUID]) -> None:
    wanted, invited = list(dict.fromkeys(members)), list(dict.fromkeys(agents))
    if len(invited) > MAX_TEAM_AGENTS:
        raise ValidationError({"agents": _("Choose up to %(count)d outside agents.") % {"count": MAX_TEAM_AGENTS}})
    if not (wanted or invited) or len(wanted) > MAX_MEMBERS:
        raise ValidationError({"members": _("Choose from 1 to %(count)d members.") % {"count": MAX_MEMBERS}})
    # Foreign keys ignore row-level security, so the ids go through a scoped query.
    are_teams = list(Avatar.objects.filter(pk__in=wanted).values_list("is_team", flat=True))
    if len(are_teams) < len(wanted) or Agent.objects.filter(pk__in=invited).count() < len(invited):
        raise Http404
    if any(are_teams):
        raise ValidationError({"members": _("A team cannot be a member.")})
    if team.pattern in NEED_TWO and len(wanted) + len(invited) < 2:
        raise ValidationError({"members": _("This pattern needs at least two members.")})
    team.save()
    team.seats.all().delete()
    Seat.objects.bulk_create(Seat(team=team, avatar_id=each) for each in wanted)
    team.agent_seats.all().delete()
    AgentSeat.objects.bulk_create(AgentSeat(team=team, agent_id=each) for each in invited)

"""The ways in which a team answers. Each takes a meeting and gives the tree of what its members did."""

from collections.abc import Callable

from avatars.teams.envelopes import Envelope
from avatars.teams.members import Meeting
from avatars.teams.models import Team
from avatars.teams.patterns.deliberating import debate, panel, review
from avatars.teams.patterns.managing import manage
from avatars.teams.patterns.routing import route

PATTERNS: dict[str, Callable[[Meeting], Envelope]] = {
    Team.Pattern.ROUTE: route,
    Team.Pattern.PANEL: panel,
    Team.Pattern.DEBATE: debate,
    Team.Pattern.REVIEW: review,
    Team.Pattern.MANAGER: manage,
}

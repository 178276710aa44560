from avatars.teams.models.goals import Goal, Step
from avatars.teams.models.teams import Seat, Team
from avatars.teams.models.tools import Tool

__all__ = ["Goal", "Seat", "Step", "Team", "Tool"]

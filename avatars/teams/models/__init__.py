from avatars.teams.models.goals import Goal, Step
from avatars.teams.models.teams import Seat, Team

__all__ = ["Goal", "Seat", "Step", "Team"]

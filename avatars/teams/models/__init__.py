from avatars.teams.models.goals import Goal, Step
from avatars.teams.models.remote import Agent, AgentSeat, AgentThread
from avatars.teams.models.teams import Seat, Team
from avatars.teams.models.tools import Tool
from avatars.teams.models.workspace import Note

__all__ = ["Agent", "AgentSeat", "AgentThread", "Goal", "Note", "Seat", "Step", "Team", "Tool"]

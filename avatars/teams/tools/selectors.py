from django.db.models import QuerySet

from avatars.teams.models import Tool
from avatars.teams.tools.reading import words_for
from brainhub.tenants.actors import Ability, Actor


def tool_list(*, actor: Actor) -> QuerySet[Tool]:
    actor.require_tenant_wide(Ability.MANAGE)
    return Tool.objects.order_by("name")


def tool_named_in(text: str) -> Tool | None:
    """The tool of a text that begins "use NAME" or "用 NAME". Of two names that fit, the longer."""
    named = (tool for tool in Tool.objects.all() if words_for(tool.name, text) is not None)
    return max(named, key=lambda tool: len(tool.name), default=None)

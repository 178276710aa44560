import re
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from avatars.teams.models import Tool
from brainhub.providers.sealing import seal
from brainhub.providers.services import address_checked
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.scope import tenant_lock

MAX_TOOLS = 200
MAX_SECRET = 4000
FIELDS = ["name", "description", "kind", "url", "remote_name", "argument", "has_effects"]


@sensitive_variables("secret")
def tool_save(*, actor: Actor, tool: Tool | None = None, secret: str | None = None, **fields: Any) -> Tool:
    """Adds a tool, or changes one. With no `secret`, the saved one stays, but only for the same address."""
    actor.require_tenant_wide(Ability.MANAGE)
    if "url" in fields and not (tool and tool.url == fields["url"]):
        address_checked(fields["url"])
    if secret and not re.fullmatch("[!-~]+", secret):
        raise ValidationError({"secret": _("A key holds only Latin letters, digits and punctuation, with no spaces.")})
    with transaction.atomic():
        tenant_lock("tools")
        if not tool and Tool.objects.count() >= MAX_TOOLS:
            raise ValidationError(_("A workspace can have up to %(count)d tools.") % {"count": MAX_TOOLS})
        tool = get_object_or_404(Tool, pk=tool.pk) if tool else Tool()
        if secret is None and tool.has_secret and fields.get("url", tool.url) != tool.url:
            raise ValidationError({"secret": _("The saved secret is not sent to a new address. Enter it again.")})
        for name in fields.keys() & FIELDS:
            setattr(tool, name, fields[name])
        _check_name(tool)
        if secret is not None:
            tool.sealed_secret = seal(secret, url=tool.url)
        tool.save()
        emit("tool.saved", subject=tool, actor=actor, name=tool.name)
    return tool


@transaction.atomic
def tool_remove(*, actor: Actor, tool: Tool) -> None:
    actor.require_tenant_wide(Ability.MANAGE)
    tenant_lock("tools")
    emit("tool.removed", subject=tool, actor=actor, name=tool.name)
    tool.delete()


def _check_name(tool: Tool) -> None:
    if not re.fullmatch(r"\w+(?:[ .-]\w+)*", tool.name):
        raise ValidationError({"name": _("Use letters and digits, joined by single spaces, hyphens or full stops.")})
    if Tool.objects.filter(name__iexact=tool.name).exclude(pk=tool.pk).exists():
        raise ValidationError({"name": _("Another tool has this name.")})

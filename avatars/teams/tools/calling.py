"""The step that calls a tool. One with effects is called once for each approval, with the input that was shown."""

import json
from collections.abc import Sequence
from typing import Any
from uuid import uuid5

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from avatars.teams.goals.moves import AskPerson, Done, Fail, Move, handles
from avatars.teams.models import Step, Tool
from avatars.teams.tools.reading import arguments_of
from brainhub.language.llm import Fault
from brainhub.language.text import language_of
from brainhub.net import BadStatus, FetchError, PrivateAddress, TooLarge, TooManyRedirects, TooSlow, Unreachable
from brainhub.providers.sealing import unseal
from brainhub.providers.wording import FAULTS
from brainhub.tenants.journal import emit

YES = {"yes", "是", "同意", "批准"}


@handles("tool")
def use_tool(step: Step, children: Sequence[Step]) -> Move:
    with translation.override("zh-hans" if language_of(step.goal.text) == "zh" else "en"):
        name = step.constraints["tool"]
        if not (tool := Tool.objects.filter(name__iexact=name).first()):
            return Fail(_("No tool is named “%(name)s”.") % {"name": name})
        arguments = arguments_of(step.task, name=tool.name, argument=tool.argument)
        # It stands for this very call, so an approval lapses when the tool is pointed elsewhere.
        key = str(uuid5(step.pk, json.dumps([tool.kind, tool.url, tool.remote_name, arguments])))
        return _hold(step, tool, arguments, key) or _call(tool, arguments, key)


def _hold(step: Step, tool: Tool, arguments: dict[str, Any], key: str) -> Move | None:
    """What happens in place of the call, where it may not be made now."""
    if not step.state.get("approval"):
        return _ask(tool, arguments, key) if tool.has_effects else None
    if (step.reply or "").strip(" \n.。!！").lower() not in YES:
        return Fail(_("The call was not approved, so it was not made."), who=tool.name)
    if step.attempts > 1:
        return _ask(tool, arguments, key, _("The last call was interrupted, and may already have had its effect."))
    if step.state["call"] != key:
        return _ask(tool, arguments, key, _("The tool has been changed since the last approval."))
    return None


def _ask(tool: Tool, arguments: dict[str, Any], key: str, warning: str = "") -> AskPerson:
    # Characters that cannot be seen are spelt out, so that nothing is approved unread.
    written = json.dumps(arguments, ensure_ascii=False)
    shown = "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in written)
    question = _("May “%(name)s” be called with this input?") % {"name": tool.name}
    lines = filter(None, [warning, question, shown, tool.description])
    return AskPerson("\n".join(lines), state={"approval": True, "call": key}, who=tool.name)


def _call(tool: Tool, arguments: dict[str, Any], key: str) -> Move:
    from avatars.teams.tools import wire  # The web process has no use for its clients.

    if (secret := unseal(tool.sealed_secret, url=tool.url)) is None:
        return Fail(_("The tool's secret can no longer be read. An admin must enter it again."), who=tool.name)
    remote_name = (tool.remote_name or tool.name) if tool.kind == Tool.Kind.MCP else ""
    call = wire.Call(url=tool.url, remote_name=remote_name, arguments=arguments, key=key, secret=secret)
    try:
        reply = wire.send(call, allow_private=settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES)
    except PrivateAddress:
        return Fail(str(FAULTS[Fault.ADDRESS]), who=tool.name)
    except FetchError as error:
        doubt = [_("The call may still have had its effect.")] if tool.has_effects else []
        return Fail("\n".join([_reason(error), *doubt]), who=tool.name, effect=lambda: _note("tool.failed", tool))
    if reply.is_error:
        reason = _("The tool reported an error: %(error)s") % {"error": reply.text}
        return Fail(reason, who=tool.name, effect=lambda: _note("tool.failed", tool))
    text = reply.text or _("The tool was called, and returned no text.")
    return Done(text, who=tool.name, effect=lambda: _note("tool.called", tool))


def _note(kind: str, tool: Tool) -> None:
    emit(kind, subject=tool, name=tool.name)


def _reason(error: FetchError) -> str:
    match error:
        case BadStatus():
            return _("The tool answered with status %(status)d.") % {"status": error.status}
        case TooManyRedirects():
            return _("The tool redirected the call. An admin must enter its final address.")
        case TooSlow():
            return _("The tool did not answer in time.")
        case TooLarge():
            return _("The tool's reply is too large.")
        case Unreachable():
            return _("The tool could not be reached.")
    return _("The tool's reply could not be read.")

"""Programs that ask one avatar through each door. Their texts are in templates/integrate/snippets."""

import json
import shlex
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from avatars.profiles.models import Avatar

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

KEY_VARIABLE = "BRAINHUB_KEY"


@dataclass(frozen=True, slots=True)
class Snippet:
    name: str
    language: str
    title: "StrOrPromise"
    about: "StrOrPromise"
    install: str
    code: str


# The name of the template, its language, the title, what it is for, and what it needs.
DOORS: tuple[tuple[str, str, "StrOrPromise", "StrOrPromise", str], ...] = (
    ("curl", "shell", "curl", _("One question from a terminal."), ""),
    ("stream", "shell", _("Streaming"), _("The answer as it is written, in server-sent events."), ""),
    ("python", "python", "Python", _("The REST API from Python."), "pip install httpx"),
    ("javascript", "javascript", "JavaScript", _("The REST API from Node.js 18 or later."), ""),
    ("openai", "python", "OpenAI", _("For software that already uses OpenAI's API."), "pip install openai"),
    ("mcp", "python", "MCP", _("The avatar as a tool for your own agent."), "pip install mcp"),
    ("mcp-config", "json", _("MCP configuration"), _("For an assistant or editor that takes MCP servers."), ""),
    ("a2a", "python", "A2A", _("The avatar as an agent among other agents."), "pip install a2a-sdk"),
)


def snippet_list(*, avatar: Avatar, key: str | None = None) -> list[Snippet]:
    """Without a key, they read one from the environment."""
    question = next(iter(avatar.suggestions), None) or gettext("What can you help me with?")
    snippets = []
    for name, language, title, about, install in DOORS:
        context = {
            "url": settings.BRAINHUB_URL,
            "avatar_id": avatar.pk,
            "server_name": slugify(avatar.name) or "brainhub",
            "key": _key_in(language, key),
            "reads_environment": not key,
            "question": _literal(question),
            "shell_body": shlex.quote(_literal({"question": question})),
        }
        code = render_to_string(f"integrate/snippets/{name}.txt", context).strip()
        snippets.append(Snippet(name, language, title, about, install, code))
    return snippets


def _literal(value: str | dict[str, str]) -> str:
    """JSON, which Python and JavaScript read as it stands."""
    return json.dumps(value, ensure_ascii=False)


def _key_in(language: str, key: str | None) -> str:
    if language == "python":
        return _literal(key) if key else f'os.environ["{KEY_VARIABLE}"]'
    if language == "javascript":
        return _literal(key) if key else f"process.env.{KEY_VARIABLE}"
    return key or "${" + KEY_VARIABLE + "}"

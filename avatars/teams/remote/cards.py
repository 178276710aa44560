"""What is kept of an agent's card. A stranger wrote it, so every part is cleaned and cut to size."""

from typing import Any

from a2a.types import AgentCard

from brainhub.formats.decoding import clean
from brainhub.net.pinned import Unreadable

BINDINGS = ["JSONRPC", "HTTP+JSON"]
MOST_SKILLS = 30
MOST_EXAMPLES = 10


def card_fields(card: AgentCard) -> dict[str, Any]:
    """As `Agent` has them. Raises `Unreadable` without a name, or a binding that is spoken here."""
    spoken = [each for each in card.supported_interfaces if each.protocol_binding in BINDINGS]
    if not spoken or not (name := _line(card.name, 100)):
        raise Unreadable
    interface = min(spoken, key=lambda each: not each.protocol_version.startswith("1."))
    skills = [
        {
            "name": _line(skill.name, 100),
            "description": _line(skill.description, 300),
            "examples": [line for each in skill.examples[:MOST_EXAMPLES] if (line := _line(each, 200))],
        }
        for skill in card.skills[:MOST_SKILLS]
    ]
    return {
        "name": name,
        "description": _line(card.description, 1000),
        "skills": skills,
        "endpoint": interface.url,
        "binding": interface.protocol_binding,
        "protocol_version": _line(interface.protocol_version, 16),
        "remote_tenant": _line(interface.tenant, 200),
    }


def _line(text: str, length: int) -> str:
    return " ".join(clean(text).split())[:length]

"""What goes into a call, and what comes of it."""

import math
import re
from dataclasses import dataclass, field
from enum import StrEnum

from brainhub.language.text import HAN

_HAN = re.compile(f"[{HAN}]")


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    model: str
    key: str = field(default="", repr=False)
    addresses: tuple[str, ...] = ()  # Those that were checked. With none, the host is looked up.
    seconds: float = 30  # For the whole call, retries included.
    plain: bool = False  # Known not to begin with unmarked reasoning, so its text need not be held back.


class Fault(StrEnum):
    ADDRESS = "address"
    UNREACHABLE = "unreachable"
    TIMEOUT = "timeout"
    REDIRECT = "redirect"
    KEY = "key"
    NOT_FOUND = "not_found"
    QUOTA = "quota"
    PLAN = "plan"
    BUSY = "busy"
    REJECTED = "rejected"
    SERVER = "server"
    BROKEN = "broken"
    EMPTY = "empty"


class ProviderError(Exception):
    """Holds none of the provider's own words, which may repeat the key."""

    def __init__(self, fault: Fault, *, wait: float | None = None, parameter: str = "") -> None:
        super().__init__(fault)
        self.fault = fault
        self.wait = wait  # The seconds that the provider asked for.
        self.parameter = parameter  # The optional one that it rejected.


class Cancelled(Exception):
    """Nobody waits for the reply any more."""


@dataclass(slots=True)
class Reply:
    """Filled as the call goes on, so that a broken or cancelled one can be accounted for too."""

    text: str = ""
    finish: str = ""  # The provider's reason for stopping.
    prompt_tokens: int = 0
    completion_tokens: int = 0
    estimated: bool = False
    unmarked_reasoning: bool = False  # It had a closing tag and no opening one.

    @property
    def is_cut_short(self) -> bool:
        return self.finish in ("length", "content_filter")


def estimate_tokens(text: str) -> int:
    """About one for a Chinese character, or for four others."""
    chinese = len(_HAN.findall(text))
    return chinese + math.ceil((len(text) - chinese) / 4)

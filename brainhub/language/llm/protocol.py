"""The chat protocol as providers really speak it. Pure."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

from brainhub.language.llm.calls import Endpoint, Fault, ProviderError

# `max_completion_tokens` also counts reasoning, which would leave nothing for the answer.
REASONING_ALLOWANCE = 2000
MAX_TOKEN_COUNT = 10_000_000

_OPTIONAL = re.compile("max_tokens|max_completion_tokens|stream_options|temperature")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_FAULTS = {
    401: Fault.KEY,
    402: Fault.QUOTA,
    403: Fault.KEY,
    404: Fault.NOT_FOUND,
    408: Fault.SERVER,
    429: Fault.BUSY,
}


@dataclass(frozen=True, slots=True)
class Chunk:
    text: str
    reasoning: str
    finish: str
    usage: tuple[int, int] | None


def request_for(endpoint: Endpoint, *, system: str, user: str, max_tokens: int) -> dict[str, Any]:
    request = {
        "model": endpoint.model,
        "messages": [{"role": "system", "content": _clean(system)}, {"role": "user", "content": _clean(user)}],
        "stream": True,
        "stream_options": {"include_usage": True},
    }
    if (urlsplit(endpoint.url).hostname or "").endswith((".openai.com", ".openai.azure.com")):
        return {**request, "max_completion_tokens": max_tokens + REASONING_ALLOWANCE}
    return {**request, "max_tokens": max_tokens, "temperature": 0}


def request_without(request: dict[str, Any], parameter: str) -> dict[str, Any]:
    """The request again, for a provider that rejected one of its optional parameters."""
    rest = {name: value for name, value in request.items() if name != parameter}
    if parameter == "max_tokens":
        return {**rest, "max_completion_tokens": request[parameter] + REASONING_ALLOWANCE}
    if parameter == "max_completion_tokens":
        return {**rest, "max_tokens": request[parameter] - REASONING_ALLOWANCE}
    return rest


def read_chunk(data: Any) -> Chunk:
    """Reads one event of a stream, or a whole reply. Any part of it may be missing."""
    if not isinstance(data, dict):
        raise ProviderError(Fault.BROKEN)
    choices = data.get("choices")
    choice = _mapping(choices[0]) if isinstance(choices, list) and choices else {}
    if (error := data.get("error") or choice.get("error")) or choice.get("finish_reason") == "error":
        raise error_of(error)
    delta = _mapping(choice.get("delta") or choice.get("message"))
    content = delta.get("content")
    parts = [_mapping(part) for part in content] if isinstance(content, list) else []
    reasoning = (delta.get("reasoning_content"), delta.get("reasoning"), *(part.get("thinking") for part in parts))
    usage = _mapping(data.get("usage"))
    counts: Any = (usage.get("prompt_tokens"), usage.get("completion_tokens"))
    counted = all(type(count) is int and 0 <= count <= MAX_TOKEN_COUNT for count in counts) and any(counts)
    return Chunk(
        text=_text(content),
        reasoning="".join(map(_text, reasoning)),
        finish=_text(choice.get("finish_reason")),
        usage=counts if counted else None,
    )


def error_of(
    error: Any, *, status: int = 0, headers: Mapping[str, str] | None = None, sent: Mapping[str, Any] | None = None
) -> ProviderError:
    """With no status, the error came under a 200 or as an event, and its code may be a status."""
    fields = _mapping(error)
    code = str(fields.get("code"))
    status = status or (int(code) if re.fullmatch("[45][0-9][0-9]", code) else 500)
    if "insufficient_quota" in (code, fields.get("type")):
        return ProviderError(Fault.QUOTA)
    if status < 400:
        return ProviderError(Fault.REDIRECT)
    if fault := _FAULTS.get(status, Fault.SERVER if status >= 500 else None):
        return ProviderError(fault, wait=retry_after(headers or {}))
    named = _OPTIONAL.findall(f"{fields.get('param')} {json.dumps(error, default=str)}")
    return ProviderError(Fault.REJECTED, parameter=next((name for name in named if name in (sent or {})), ""))


def retry_after(headers: Mapping[str, str]) -> float | None:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        try:
            seconds = float(headers.get(name, "")) / per_second
        except ValueError:
            continue
        if math.isfinite(seconds):
            return max(seconds, 0)
    try:
        moment = parsedate_to_datetime(headers.get("retry-after", ""))
    except (ValueError, OverflowError):
        return None
    return max((moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0)


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(_text(part.get("text")) for part in map(_mapping, content) if part.get("type") == "text")
    return _clean(content) if isinstance(content, str) else ""


def _clean(text: str) -> str:
    return _UNSTORABLE.sub("", text)


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}

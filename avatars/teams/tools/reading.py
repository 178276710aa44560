"""Reads a task such as "Use the weather tool to look up Oslo" or "用天气工具查奥斯陆"."""

import json
import re
from typing import Any

_LEAD = (
    r"\s*(?:(?:please|first|then|next|finally|now|and)\b[\s,]*|(?:请|首先|先|然后|再|接着|最后)[\s，,]*){0,3}"
    r"(?:(?:use|call|run)\s+(?:the\s+)?(?:tool\s+)?|(?:使用|调用|用)\s*(?:工具\s*)?)"
)
_OPEN, _CLOSE = "[\"'“‘「`]?", "[\"'”’」`]?"
_JOIN = r"(?:\s+tool\b|\s*工具)?(?:\s+(?:to|for|with|on)\b|\s*来(?!自))?[\s:：,，]*"


def words_for(name: str, task: str) -> str | None:
    """What a task that begins by calling for this tool asks of it. None for any other task."""
    spelt = r"\s+".join(map(re.escape, name.split()))
    whole = r"(?![a-z0-9_]|['’.-][a-z0-9])" if name[-1].isascii() else ""
    found = re.match(_LEAD + _OPEN + spelt + whole + _CLOSE + _JOIN, task, re.IGNORECASE)
    return task[found.end() :].strip() if found else None


def arguments_of(task: str, *, name: str, argument: str) -> dict[str, Any]:
    """A JSON object stands for itself. Other words go in the one field."""
    words = words_for(name, task)
    words = task.strip() if words is None else words
    try:
        given = json.loads(words)
        json.dumps(given, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        given = None
    return given if isinstance(given, dict) else {argument: words}

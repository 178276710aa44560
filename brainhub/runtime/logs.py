"""Logs that hold ids, codes and places in the code, but nobody's words or keys. See docs/monitoring.md."""

import errno
import json
import logging
import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from brainhub.runtime.errors import RuntimeProblem

OWN_PACKAGES = ("brainhub", "avatars", "knowledge", "creativity")
FORMATS = ("text", "json")
LEVELS = ("debug", "info", "warning", "error")
PLACEHOLDER = re.compile(r"%(\(\w+\))?[-#0 +.\d]*[a-z]")

_fields: ContextVar[Mapping[str, Any] | None] = ContextVar("log_fields", default=None)


def logging_settings(env: Mapping[str, str]) -> dict[str, Any]:
    """Django's LOGGING. The level is that of Brainhub's own lines; libraries are heard from warnings up."""
    style = _choice(env, "BRAINHUB_LOG_FORMAT", FORMATS, "text")
    level = _choice(env, "BRAINHUB_LOG_LEVEL", LEVELS, "warning").upper()
    library: dict[str, Any] = {"handlers": [], "level": "ERROR" if level == "ERROR" else "WARNING", "propagate": True}
    debug = env.get("BRAINHUB_DEBUG", "").lower() in {"1", "true", "yes", "on"}
    formatter = JsonFormatter if style == "json" else WholeFormatter if debug else TextFormatter
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"lines": {"()": formatter}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "lines"}},
        "root": {"handlers": ["console"], "level": library["level"]},
        "loggers": {
            **{name: {"level": level} for name in OWN_PACKAGES},
            **{name: dict(library) for name in ("django", "uvicorn", "uvicorn.error")},
            "uvicorn.access": {"handlers": [], "propagate": False},
            # Each request has a line of Brainhub's own, so Django's is wanted only for its exception.
            "django.request": {"level": "ERROR", "filters": [_has_exception]},
        },
    }


@contextmanager
def log_fields(**fields: Any) -> Iterator[None]:
    """Adds ids to every line logged within the block."""
    token = _fields.set({**(_fields.get() or {}), **fields})
    try:
        yield
    finally:
        _fields.reset(token)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _message(record),
            **_fields_of(record),
        }
        if errors := _errors(record):
            entry["errors"] = [{"type": _kind(error), "frames": _frames(error)} for error in errors]
        return json.dumps(entry, default=str)


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        lines = [self.headline(record, _message(record))]
        for error in _errors(record):
            lines += [f"  {_kind(error)}", *(f"    {frame}" for frame in _frames(error))]
        return "\n".join(lines)

    def headline(self, record: logging.LogRecord, message: str) -> str:
        fields = "".join(f" {name}={value}" for name, value in _fields_of(record).items())
        return f"{self.formatTime(record)} {record.levelname} {record.name}: {message}{fields}"


class WholeFormatter(TextFormatter):
    """For development: nothing is left out."""

    def format(self, record: logging.LogRecord) -> str:
        headline = self.headline(record, record.getMessage())
        return f"{headline}\n{self.formatException(record.exc_info)}" if record.exc_info else headline


def _choice(env: Mapping[str, str], name: str, choices: tuple[str, ...], default: str) -> str:
    if (value := env.get(name, "").strip().lower() or default) not in choices:
        raise RuntimeProblem(f"{name} must be one of: {', '.join(choices)}.")
    return value


def _has_exception(record: logging.LogRecord) -> bool:
    return bool(record.exc_info)


def _is_own(record: logging.LogRecord) -> bool:
    return record.name.partition(".")[0] in OWN_PACKAGES


def _fields_of(record: logging.LogRecord) -> dict[str, Any]:
    more = getattr(record, "fields", {}) if _is_own(record) else {"source": f"{record.filename}:{record.lineno}"}
    return {**(_fields.get() or {}), **more}


def _message(record: logging.LogRecord) -> str:
    if _is_own(record):
        if not record.args or not isinstance(record.args, tuple):
            return record.getMessage()
        return str(record.msg) % tuple(_kind(each) if isinstance(each, BaseException) else each for each in record.args)
    if record.name == "django.request":
        return "A request failed."
    # A library's arguments may be anybody's words, and so may a message that it has filled in by itself.
    if isinstance(record.msg, str) and (
        record.args or (record.name == "uvicorn.error" and "\n" not in record.msg.strip())
    ):
        return PLACEHOLDER.sub("…", record.msg).strip()
    return "A library reported a problem."


def _errors(record: logging.LogRecord) -> list[BaseException]:
    """The exception, then what caused it."""
    arguments = (record.msg, *record.args) if isinstance(record.args, tuple) and not _is_own(record) else ()
    given = (each for each in arguments if isinstance(each, BaseException))
    waiting: list[BaseException | None] = [record.exc_info[1]] if record.exc_info else list(given)
    found = []
    while waiting:
        if (error := waiting.pop(0)) is not None and error not in found:
            found.append(error)
            waiting += error.exceptions if isinstance(error, BaseExceptionGroup) else []
            waiting.append(error.__cause__ or (None if error.__suppress_context__ else error.__context__))
    return found


def _kind(error: BaseException) -> str:
    """Never its message, which may quote values. PostgreSQL's and the system's codes say what went wrong."""
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    code = errno.errorcode.get(error.errno or 0) if isinstance(error, OSError) else getattr(error, "sqlstate", None)
    return f"{name} ({code})" if code else name


def _frames(error: BaseException) -> list[str]:
    return [
        f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]

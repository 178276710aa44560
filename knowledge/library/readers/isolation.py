"""Reading in a process of its own, so that a file that hangs, swells or crashes its reader fails alone."""

import json
import logging
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from typing import IO, Any

import psutil
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from knowledge.library.readers.reading import Block, Kind, Reading, Unreadable

MAX_MEGABYTES = 3072
GLANCE = 0.05  # Seconds between looks at the child.
COMMAND = (sys.executable, "-P", "-m", "knowledge.library.readers.child")

logger = logging.getLogger(__name__)


def read_apart(name: str, data: bytes, *, password: str, seconds: float) -> Reading:
    request = {
        "name": name,
        "size": len(data),
        "password": password,
        "seconds": seconds,
        "language": get_language() or settings.LANGUAGE_CODE,
        "locale_paths": [str(path) for path in settings.LOCALE_PATHS],
    }
    # Not multiprocessing, which a daemonic worker may not use. Files take the output, so that no pipe fills up.
    with tempfile.TemporaryFile() as reply, tempfile.TemporaryFile() as log:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        child = subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=reply, stderr=log, env=environment)
        assert child.stdin is not None
        try:
            with suppress(BrokenPipeError):
                child.stdin.writelines((json.dumps(request).encode(), b"\n", data))
                child.stdin.flush()
            _watch(child, seconds)
        finally:
            child.kill()
            child.wait()
            with suppress(BrokenPipeError):
                child.stdin.close()
        if child.returncode:
            log.seek(max(0, log.tell() - 4000))
            # Only the traceback's frames, since its message may quote the file.
            frames = re.findall(r'^  File ".+", line \d+, in \S+$', log.read().decode(errors="replace"), re.MULTILINE)
            logger.warning("A reader ended with %d:\n%s", child.returncode, "\n".join(frames))
            message = _("This file could not be read, and may be damaged. Save it again, and add the new copy.")
            raise Unreadable("crashed", message)
        return _reading(reply)


def _watch(child: subprocess.Popen[bytes], seconds: float) -> None:
    """Memory in use is watched, since OCR reserves far more addresses than it fills and would trip a limit on those."""
    deadline = time.monotonic() + seconds
    while child.poll() is None:
        if time.monotonic() > deadline:
            message = _("Reading this file took more than %(seconds)d seconds. Split it into smaller files.")
            raise Unreadable("too_slow", message % {"seconds": seconds})
        with suppress(psutil.Error):
            if psutil.Process(child.pid).memory_info().rss > MAX_MEGABYTES * 2**20:
                message = _("Reading this file needs more than %(size)d MB of memory. Split it into smaller files.")
                raise Unreadable("too_large", message % {"size": MAX_MEGABYTES})
        time.sleep(GLANCE)


def _reading(file: IO[bytes]) -> Reading:
    file.seek(0)
    reply = json.load(file)
    if "code" in reply:
        raise Unreadable(reply["code"], reply["message"])
    blocks = map(_block, reply["blocks"])
    return Reading(reply["text"], tuple(blocks), tuple(reply["warnings"]))


def _block(stored: dict[str, Any]) -> Block:
    fields: dict[str, Any] = {key: tuple(value) if isinstance(value, list) else value for key, value in stored.items()}
    fields["kind"] = Kind(fields["kind"])
    return Block(**fields)

"""The process that `isolation` starts: a request and a file come in, and a reading goes out as JSON."""

import json
import math
import os
import signal
import sys
import threading
from dataclasses import fields

from django.apps import apps
from django.conf import settings
from django.utils import translation

from knowledge.library.readers.reading import Unreadable
from knowledge.library.readers.registry import read_here


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    data = sys.stdin.buffer.read(request["size"])
    threading.Thread(target=_end_with_parent, daemon=True).start()
    signal.alarm(math.ceil(request["seconds"]) + 10)  # Ends an orphan that native code keeps from running that thread.

    # Only translation is set up: no app is loaded, and no database is known.
    settings.configure(LOCALE_PATHS=request["locale_paths"])
    apps.populate([])
    translation.activate(request["language"])

    with os.fdopen(os.dup(1), "w") as out:
        os.dup2(2, 1)  # Whatever a library prints stays out of the reply.
        try:
            reply: object = read_here(request["name"], data, password=request["password"])
        except Unreadable as error:
            reply = {"code": error.code, "message": str(error.message)}
        out.write(json.dumps(reply, default=lambda each: {f.name: getattr(each, f.name) for f in fields(each)}))
    os._exit(0)


def _end_with_parent() -> None:
    os.read(0, 1)  # The parent holds this pipe open for as long as it lives.
    os._exit(1)


if __name__ == "__main__":
    main()

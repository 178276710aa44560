"""One encoder for all the processes of a machine, behind a private socket, so that the model is in memory once.

A request is JSON. Its reply is the vectors as raw float32, and each connection opens with the encoder's name and size.
"""

import json
import os
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Client, Connection, Listener
from pathlib import Path
from queue import Empty, SimpleQueue

import numpy as np

from brainhub.language.encoders import Encoder, EncoderUnavailable, load_own_encoder

PATIENCE_SECONDS = 30  # Long enough for the encoder's process to be started again.


class SharedEncoder:
    """The client. Safe to share between threads, each of which borrows a connection."""

    name: str
    dimensions: int

    def __init__(self, socket: Path, *, patience: float = PATIENCE_SECONDS) -> None:
        self._socket, self._patience = socket, patience
        self._idle = SimpleQueue[Connection]()
        self.encode([])

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        request = json.dumps({"texts": list(texts), "niceness": os.nice(0)}).encode()
        deadline = time.monotonic() + self._patience
        while True:
            try:
                reply = self._exchange(request)
            except (OSError, EOFError) as error:
                if time.monotonic() > deadline:
                    raise EncoderUnavailable(
                        f"The encoder's process does not answer ({error!r}). See its log."
                    ) from error
                time.sleep(0.05)
            else:
                return np.frombuffer(reply, dtype=np.float32).reshape(len(texts), self.dimensions).copy()

    def _exchange(self, request: bytes) -> bytes:
        try:
            connection = self._idle.get_nowait()
        except Empty:
            connection = Client(str(self._socket))
            self.name, self.dimensions = json.loads(connection.recv_bytes())
        connection.send_bytes(request)
        reply = connection.recv_bytes()
        self._idle.put(connection)
        return reply


def serve(encoder: Encoder, listener: Listener) -> None:
    while True:
        threading.Thread(target=_attend, args=(encoder, listener.accept()), daemon=True).start()


def _attend(encoder: Encoder, connection: Connection) -> None:
    with connection, suppress(OSError, EOFError):
        connection.send_bytes(json.dumps([encoder.name, encoder.dimensions]).encode())
        while True:
            request = json.loads(connection.recv_bytes())
            _give_way(request["niceness"])
            connection.send_bytes(encoder.encode(request["texts"]).tobytes())


def _give_way(niceness: int) -> None:
    """Works at the caller's priority, so that an intake waits for answers here too. Only Linux has one a thread."""
    if sys.platform == "linux" and niceness > os.nice(0):
        os.nice(niceness - os.nice(0))


if __name__ == "__main__":
    own, path = load_own_encoder(), Path(sys.argv[1])
    path.unlink(missing_ok=True)
    serve(own, Listener(str(path), backlog=64))

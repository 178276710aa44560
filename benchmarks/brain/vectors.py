"""Keeps the encoder's vectors on disk between runs, since encoding would otherwise take most of the time."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np

from brainhub.language.encoders import default_encoder


@contextmanager
def remembered_vectors(folder: Path) -> Iterator[None]:
    encoder = default_encoder()
    compute = encoder.encode
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / f"vectors-{hashlib.sha256(encoder.name.encode()).hexdigest()[:16]}.sqlite"
    with closing(sqlite3.connect(file, isolation_level=None, timeout=60)) as store:
        store.executescript("PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS vectors (text PRIMARY KEY, vector)")
        known = dict(store.execute("SELECT text, vector FROM vectors"))

        def encode(texts: Sequence[str]) -> np.ndarray:
            for text in set(texts).difference(known):
                known[text] = compute([text]).tobytes()
                store.execute("INSERT OR IGNORE INTO vectors VALUES (?, ?)", (text, known[text]))
            rows = bytearray().join(known[text] for text in texts)
            return np.frombuffer(rows, dtype=np.float32).reshape(len(texts), encoder.dimensions)

        with mock.patch.object(encoder, "encode", encode):
            yield


@contextmanager
def fresh_vectors() -> Iterator[None]:
    """For timing: inside, every text is encoded as it would be in service."""
    encoder = default_encoder()
    with mock.patch.object(encoder, "encode", partial(type(encoder).encode, encoder)):
        yield

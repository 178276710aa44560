import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest

from brainhub.language.encoders import EncoderUnavailable, default_encoder
from brainhub.language.sharing import SharedEncoder
from brainhub.runtime.installation import Installation

TEXTS = ["Oil the chain.", "冷库温度", "", "a\x00b\ud800"]


@pytest.fixture
def socket():
    return Installation.from_env().encoder_socket


@contextmanager
def encoder_at(socket):
    with subprocess.Popen([sys.executable, "-m", "brainhub.language.sharing", socket], env=os.environ) as process:
        try:
            yield
        finally:
            process.kill()


def test_threads_get_the_models_own_vectors_and_outlive_a_restart_of_its_process(socket):
    own = default_encoder()
    with encoder_at(socket), ThreadPoolExecutor(4) as pool:
        shared = SharedEncoder(socket)
        rows = list(pool.map(lambda text: shared.encode([text])[0], TEXTS))
    with encoder_at(socket):
        again = shared.encode(TEXTS)

    assert (shared.name, shared.dimensions) == (own.name, own.dimensions)
    assert np.array_equal(rows, own.encode(TEXTS))
    assert np.array_equal(again, rows)


def test_an_encoder_that_stays_away_is_named(socket):
    with pytest.raises(EncoderUnavailable, match="process does not answer"):
        SharedEncoder(socket, patience=0.1)

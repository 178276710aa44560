import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from brainhub.language import embeddings
from brainhub.language.encoders import EncoderUnavailable, encoder_problem, ensure_encoder, load_encoder


class Embeddings(BaseHTTPRequestHandler):
    """Gives each text the vector (its length, 1), last text first, unless a fault is waiting."""

    def do_POST(self):
        texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
        self.server.seen.append((self.path, self.headers["Authorization"], texts))
        rows = [{"index": index, "embedding": [len(text), 1]} for index, text in enumerate(texts)]
        status, reply = self.server.faults.pop(0) if self.server.faults else (200, {"data": rows[::-1]})
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if isinstance(reply, str) else "application/json")
        self.send_header("Location", "/elsewhere")
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def provider(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Embeddings) as server:
        server.seen, server.faults = [], []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("BRAINHUB_ENCODER_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("BRAINHUB_ENCODER", "small")
        monkeypatch.setenv("BRAINHUB_ENCODER_KEY", "made-up-key")
        yield server
        server.shutdown()


def test_texts_come_back_as_unit_rows_in_their_own_order(provider):
    ensure_encoder()
    encoder = load_encoder()

    vectors = encoder.encode(["a" * length for length in range(1, 26)])

    assert (vectors.dtype, encoder.dimensions, encoder.encode([]).shape) == (np.float32, 2, (0, 2))
    assert np.allclose(vectors[:, 0] / vectors[:, 1], range(1, 26))
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert {(path, key) for path, key, _ in provider.seen} == {("/v1/embeddings", "Bearer made-up-key")}
    assert max(len(texts) for *_, texts in provider.seen) == embeddings.TEXTS_A_REQUEST
    assert encoder_problem() is None


def test_any_text_is_made_fit_to_send(provider):
    load_encoder().encode(["", "a\x00b\ud800", "猫" * 100_000])

    assert provider.seen[-1][2] == [".", "a b", "猫" * 500]


def test_another_model_has_another_name_and_another_key_has_not(provider, monkeypatch):
    name = load_encoder().name
    monkeypatch.delenv("BRAINHUB_ENCODER_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-this-server")
    assert load_encoder().name == name
    assert provider.seen[-1][1] == "Bearer none"

    monkeypatch.setenv("BRAINHUB_ENCODER", "large")
    assert load_encoder().name != name


def test_a_passing_fault_is_tried_again(provider):
    provider.faults += [(429, {}), (503, {})]

    assert load_encoder().dimensions == 2


@pytest.mark.parametrize(
    ("status", "reply", "cause"),
    [
        (401, {"error": {"message": "Wrong key made-up-key"}}, "Wrong key …"),
        (307, {}, "307"),
        (200, "<h1>Sign in</h1>", "holds no vectors"),
        (200, {"error": {"message": "Busy"}}, "does not encode"),
        (200, {"data": [{"index": 0, "embedding": [0, 0]}]}, "one vector for each text"),
        (200, {"data": [{"index": 0, "embedding": [1, 0]}] * 2}, "one vector for each text"),
        (200, {"data": [{"index": 0, "embedding": [1, 0, 0]}]}, "changed the size"),
    ],
)
def test_a_fault_is_explained_without_the_key(provider, status, reply, cause):
    encoder = load_encoder()
    provider.faults.append((status, reply))

    with pytest.raises(EncoderUnavailable, match=cause):
        encoder.encode(["chain"])


@pytest.mark.parametrize(("name", "value"), [("_URL", "no address"), ("", ""), ("_KEY", "密钥")])
def test_the_doctor_names_a_wrong_setting(provider, monkeypatch, name, value):
    monkeypatch.setenv(f"BRAINHUB_ENCODER{name}", value)

    assert f"BRAINHUB_ENCODER{name} " in encoder_problem()
    assert provider.seen == []

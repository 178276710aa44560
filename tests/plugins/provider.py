"""A local server that plays an OpenAI-compatible provider, faults included."""

import json
import re
import threading
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

PATIENCE = 20


class Provider(ThreadingHTTPServer):
    """Gives the queued replies in order, and a 400 when there is none."""

    key = "sk-made-up-0123456789"
    model = "test-model"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []  # Each request's JSON body.
        self.headers = []  # Each request's headers, with lower-case names.
        self.script = deque()
        self.silent = threading.Event()
        self.hung_up = threading.Event()

    def say(self, *replies):
        """Queues one reply for each text, streamed a few characters at a time. Each costs 11 and 7 tokens."""
        for text in replies:
            self.stream(*map(self.delta, re.findall(".{1,5}", text, re.S)), *self.ending())

    def stream(self, *events):
        """An event is JSON, a raw line, a `threading.Event` to wait for, or `...` for silence until the client goes."""
        self.script.append(lambda handler: handler.stream(events))

    def respond(self, status, body, headers=None):
        self.script.append(lambda handler: handler.respond(status, body, headers or {}))

    def fail(self, status=401, headers=None, **error):
        self.respond(status, {"error": {"message": "It failed.", **error}}, headers)

    @staticmethod
    def delta(content=None, **fields):
        return {"choices": [{"index": 0, "delta": {"content": content, **fields}}]}

    @staticmethod
    def ending(reason="stop"):
        return (
            {"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]},
            {"choices": [], "usage": {"prompt_tokens": 11, "completion_tokens": 7}},
            "data: [DONE]",
        )


class Handler(BaseHTTPRequestHandler):
    timeout = PATIENCE

    def do_POST(self):
        self.server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.headers.append({name.lower(): value for name, value in self.headers.items()})
        with suppress(ConnectionError):
            if self.path != "/v1/chat/completions":
                self.respond(404, {"error": {"message": "No such route."}}, {})
            elif self.server.script:
                self.server.script.popleft()(self)
            else:
                self.respond(400, {"error": {"message": "The test queued no reply."}}, {})

    def respond(self, status, body, headers):
        self.begin(status, {"Content-Type": "application/json", **headers})
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def stream(self, events):
        self.begin(200, {"Content-Type": "text/event-stream"})
        for event in events:
            if event is ...:
                self.server.silent.set()
                with suppress(ConnectionError):
                    self.rfile.read(1)
                self.server.hung_up.set()
            elif isinstance(event, threading.Event):
                if not event.wait(PATIENCE):
                    return
            else:
                line = event if isinstance(event, str) else f"data: {json.dumps(event)}"
                self.wfile.write(f"{line}\n\n".encode())

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        """Keeps the tests' output clean."""


def pytest_collection_modifyitems(config, items):
    """A `-m` among the default options would give way to any other, such as `-m "not browser"`."""
    for name in ("llama", "s3"):
        if name not in config.option.markexpr:
            config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(name)])
            items[:] = [item for item in items if not item.get_closest_marker(name)]


@pytest.fixture
def provider_server():
    """The server alone, which nothing has been told of."""
    with Provider() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def provider(provider_server, actor, settings):
    """The server, as the tenant's provider."""
    from brainhub.providers.services import provider_save  # Plugins load before Django does.

    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = True
    provider_save(actor=actor, url=provider_server.url, model=provider_server.model, key=provider_server.key)
    return provider_server

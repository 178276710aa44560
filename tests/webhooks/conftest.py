import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from types import SimpleNamespace

import pytest

from brainhub.webhooks import tasks
from brainhub.webhooks.sending import attempt_record, delivery_send, delivery_take
from brainhub.webhooks.services import webhook_create


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.got.put(SimpleNamespace(body=body, headers=dict(self.headers), event=json.loads(body)))
        if self.path == "/slow":
            self.server.released.wait(120)
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *args):
        """Keeps the tests' output clean."""


@pytest.fixture
def receiver(settings):
    """Answers with `status`, and keeps requests in `got`. At `/slow` it waits until it is `released`."""
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = True
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.got, server.status, server.released = Queue(), 204, threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


@pytest.fixture
def webhook(actor, receiver):
    webhook, webhook.secret = webhook_create(actor=actor, url=receiver.url, kinds=["avatar", "document.ready"])
    return webhook


@pytest.fixture
def sweep(receiver, monkeypatch):
    """Does the worker's sweep in the test's own thread, and gives what arrived."""

    def drain(tenant_id, webhook_id):
        while delivery := delivery_take(webhook_id):
            attempt_record(delivery_send(delivery))

    def sweep():
        tasks.send_due()
        return [receiver.got.get() for _ in range(receiver.got.qsize())]

    monkeypatch.setattr(tasks, "lane_wake", drain)
    return sweep

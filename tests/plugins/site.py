"""A web site on loopback, for tests to fetch from."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.hosts = {}, []

    def put(self, path, body=b"", status=200, kind="text/plain", **headers):
        """The body is text, bytes or an iterator of bytes. Gives the page's address."""
        headers = {"Content-Type": kind, **{name.replace("_", "-"): value for name, value in headers.items()}}
        self.pages[path] = status, headers, body.encode() if isinstance(body, str) else body
        return self.url + path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.hosts.append(self.headers["Host"])
        status, headers, body = self.server.pages.get(self.path, (404, {}, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.writelines([body] if isinstance(body, bytes) else body)

    def log_message(self, *args):
        pass


@contextmanager
def serving():
    with Site() as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        yield site
        site.shutdown()

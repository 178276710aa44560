import json
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.calls.append((json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.headers))
        status, body = self.server.reply
        if status is None:
            self.server.closing.wait()
            return
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        """Keeps the tests' output clean."""


@pytest.fixture
def endpoint(settings):
    """Keeps its `calls`, and gives its `reply`. With a status of None it never answers."""
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = True
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.calls, server.reply, server.closing = [], (200, '{"text": "Ordered."}'), threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/orders"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def mcp_url(settings):
    """A server of the official SDK."""
    import uvicorn
    from mcp.server.mcpserver import Context, MCPServer

    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = True
    shop = MCPServer("Shop", log_level="WARNING")

    @shop.tool()
    def count_stock(part: str, context: Context) -> str:
        return f"{part}: 4 ({context.request_context.request.headers['authorization']})"

    @shop.tool()
    def catalogue(part: str) -> str:
        return part * 1_000_000

    server = uvicorn.Server(uvicorn.Config(shop.streamable_http_app(), log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        server.should_exit = True
        thread.join()

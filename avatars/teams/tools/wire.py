"""One call of a tool, over HTTP or MCP. It is never tried a second time."""

import asyncio
import json
from dataclasses import dataclass, field
from typing import Any

import httpx2

from brainhub.formats.decoding import clean
from brainhub.net import TooSlow, check_url
from brainhub.net.pinned import StrictTransport

CONNECT_SECONDS = 5
CALL_SECONDS = 30
MAX_BYTES = 1_000_000
MAX_TEXT = 20_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Call:
    url: str
    remote_name: str  # Of an MCP server's tool. Empty for an HTTP endpoint.
    arguments: dict[str, Any]
    key: str
    secret: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    is_error: bool = False


def send(call: Call, *, allow_private: bool) -> Reply:
    """Raises a `FetchError` where no reply came."""
    transport = StrictTransport(check_url(call.url, allow_private=allow_private), max_bytes=MAX_BYTES)
    try:
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            reply = runner.run(_exchange(call, transport))
    except TimeoutError:
        raise transport.refusal or TooSlow() from None
    except Exception as error:  # The MCP client raises errors of many kinds, some of them in groups.
        raise transport.cause() from error
    text = clean(reply.text).strip()
    text = text.replace(call.secret, "•••") if call.secret else text  # Some servers repeat what they were sent.
    return Reply(text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…", reply.is_error)


async def _exchange(call: Call, transport: StrictTransport) -> Reply:
    headers = {"User-Agent": "Brainhub"}
    if call.secret:
        headers["Authorization"] = f"Bearer {call.secret}"
    timeout = httpx2.Timeout(None, connect=CONNECT_SECONDS)
    http = httpx2.AsyncClient(transport=transport, headers=headers, timeout=timeout, trust_env=False)
    exchange = _mcp_exchange(call, http, transport) if call.remote_name else _post(call, http)
    async with http:
        return await exchange


async def _post(call: Call, http: httpx2.AsyncClient) -> Reply:
    async with asyncio.timeout(CALL_SECONDS):
        response = await http.post(call.url, json=call.arguments, headers={"Idempotency-Key": call.key})
    response.raise_for_status()
    try:
        body = json.loads(response.text)
    except (ValueError, RecursionError):
        return Reply(response.text)
    text = body.get("text") if isinstance(body, dict) else body
    return Reply(text if isinstance(text, str) else json.dumps(body, ensure_ascii=False))


async def _mcp_exchange(call: Call, http: httpx2.AsyncClient, transport: StrictTransport) -> Reply:
    from mcp import Client, MCPError
    from mcp.client.streamable_http import streamable_http_client

    streams = streamable_http_client(call.url, http_client=http, max_sse_event_size=None)  # The transport limits it.
    # Checking a result would run the server's own schema, with its patterns, in the worker.
    async with asyncio.timeout(CALL_SECONDS), Client(streams, validate_tool_results=False) as client:
        try:
            result = await client.call_tool(call.remote_name, call.arguments)
        except MCPError as error:
            if transport.refusal:
                raise
            return Reply(error.message, is_error=True)
    text = "\n\n".join(block.text for block in result.content if block.type == "text")
    if not text and result.structured_content is not None:
        text = json.dumps(result.structured_content, ensure_ascii=False)
    return Reply(text, bool(result.is_error))

"""One request through the official client, with none of its defaults and nothing from the environment."""

import json
import ssl
from collections.abc import AsyncIterator, Callable
from functools import cache
from typing import Any, cast

import httpx2
import openai

from brainhub.language.llm.calls import Endpoint, Fault, ProviderError
from brainhub.language.llm.protocol import Chunk, error_of, read_chunk

CONNECT_SECONDS = 5
MAX_BYTES = 8_000_000
# The client adds an organisation, a project and any other header that OPENAI_* variables name.
_HEADERS = ("host", "accept", "content-type", "content-length", "user-agent")


async def exchange(endpoint: Endpoint, request: dict[str, Any], receive: Callable[[Chunk], None]) -> None:
    http = httpx2.AsyncClient(transport=_Transport(endpoint), follow_redirects=False, trust_env=False)
    timeout = httpx2.Timeout(None, connect=CONNECT_SECONDS)  # The caller limits the whole call.
    try:
        async with (
            # The transport sets the key. Without a word here, the client would look for one of its own.
            openai.AsyncOpenAI(
                base_url=endpoint.url, api_key="unused", http_client=http, timeout=timeout, max_retries=0
            ) as client,
            client.chat.completions.with_streaming_response.create(**request) as response,
        ):
            if "text/event-stream" not in response.headers.get("content-type", ""):
                receive(read_chunk(json.loads(await response.read())))
                return
            async with await response.parse(to=openai.AsyncStream[object]) as events:
                async for event in events:
                    receive(read_chunk(event))
    except openai.APIStatusError as error:
        raise error_of(error.body, status=error.status_code, headers=error.response.headers, sent=request) from None
    except (openai.APIConnectionError, httpx2.HTTPError, httpx2.InvalidURL) as error:
        cause = error.__cause__
        raise (cause if isinstance(cause, ProviderError) else ProviderError(Fault.UNREACHABLE)) from None
    except openai.APIError as error:
        raise error_of(error.body) from None
    except (ValueError, RecursionError):
        raise ProviderError(Fault.BROKEN) from None


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


class _Transport(httpx2.AsyncHTTPTransport):
    """Connects to an address that was checked, since a second look-up could give another."""

    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(verify=_tls())
        self.endpoint = endpoint

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        headers = {name: request.headers[name] for name in _HEADERS if name in request.headers}
        headers["accept-encoding"] = "identity"
        if self.endpoint.key:
            headers["authorization"] = f"Bearer {self.endpoint.key}"
        extensions = {**request.extensions, "sni_hostname": request.url.raw_host.decode()}
        for address in self.endpoint.addresses or (request.url.host,):
            url = request.url.copy_with(host=address)
            pinned = httpx2.Request(request.method, url, headers=headers, stream=request.stream, extensions=extensions)
            try:
                response = await super().handle_async_request(pinned)
            except (httpx2.ConnectError, httpx2.ConnectTimeout):
                continue
            # Never unpacked, so that the limit on its size holds.
            response.headers.pop("content-encoding", None)
            response.stream = _Limited(cast(httpx2.AsyncByteStream, response.stream))
            return response
        raise httpx2.ConnectError("No address answered.")


class _Limited(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self.stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for block in self.stream:
            size += len(block)
            if size > MAX_BYTES:
                raise ProviderError(Fault.BROKEN)
            yield block

    async def aclose(self) -> None:
        await self.stream.aclose()

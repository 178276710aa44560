"""One request through the official client, with none of its defaults and nothing from the environment."""

import json
from collections.abc import Callable
from typing import Any

import httpx2
import openai
import openai.resources.chat  # Otherwise the first call loads it, while its time runs.

from brainhub.language.llm.calls import Endpoint, Fault, ProviderError
from brainhub.language.llm.protocol import Chunk, error_of, read_chunk
from brainhub.net import TooLarge
from brainhub.net.pinned import PinnedTransport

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
        if isinstance(cause, TooLarge):
            raise ProviderError(Fault.BROKEN) from None
        raise (cause if isinstance(cause, ProviderError) else ProviderError(Fault.UNREACHABLE)) from None
    except openai.APIError as error:
        raise error_of(error.body) from None
    except (TooLarge, ValueError, RecursionError):
        raise ProviderError(Fault.BROKEN) from None


class _Transport(PinnedTransport):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint.addresses, max_bytes=MAX_BYTES)
        self.key = endpoint.key

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        self.addresses = self.addresses or (request.url.host,)
        headers = {name: request.headers[name] for name in _HEADERS if name in request.headers}
        if self.key:
            headers["authorization"] = f"Bearer {self.key}"
        # A copy, because the client reads its own headers back from the request.
        bare = httpx2.Request(
            request.method, request.url, headers=headers, stream=request.stream, extensions=request.extensions
        )
        return await super().handle_async_request(bare)

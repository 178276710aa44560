"""The way out for every request to a tool, whichever client makes it."""

from collections.abc import AsyncIterator, Sequence
from typing import cast

import httpx2

from brainhub.net import FetchError, TooLarge, TooManyRedirects

MAX_BYTES = 1_000_000


class PinnedTransport(httpx2.AsyncHTTPTransport):
    """Connects to an address that was checked, since a second look-up could give another. It refuses redirects."""

    def __init__(self, addresses: Sequence[str]) -> None:
        super().__init__(trust_env=False)
        self.addresses = addresses
        # Both are kept because the MCP client swallows errors, or gives them its own words.
        self.refusal: FetchError | None = None
        self.status = 0

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        response = await self._send(request)
        if request.method == "POST":
            self.status = response.status_code
        if 300 <= response.status_code < 400:
            await response.aclose()
            self.refusal = TooManyRedirects()
            raise self.refusal
        response.headers.pop("content-encoding", None)  # Never unpacked, so that the limit on its size holds.
        response.stream = _Limited(cast(httpx2.AsyncByteStream, response.stream), self)
        return response

    async def _send(self, request: httpx2.Request) -> httpx2.Response:
        extensions = {**request.extensions, "sni_hostname": request.url.raw_host.decode()}
        for address in self.addresses:
            url = request.url.copy_with(host=address)
            pinned = httpx2.Request(
                request.method, url, headers=request.headers, stream=request.stream, extensions=extensions
            )
            try:
                return await super().handle_async_request(pinned)
            except (httpx2.ConnectError, httpx2.ConnectTimeout):
                continue
        raise httpx2.ConnectError("No address answered.")


class _Limited(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, transport: PinnedTransport) -> None:
        self.stream, self.transport = stream, transport

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for block in self.stream:
            size += len(block)
            if size > MAX_BYTES:
                self.transport.refusal = TooLarge()
                raise self.transport.refusal
            yield block

    async def aclose(self) -> None:
        await self.stream.aclose()

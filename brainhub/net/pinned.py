"""The way out for asynchronous clients: those of language models, tools and outside agents."""

import ssl
from collections.abc import AsyncIterator, Sequence
from functools import cache
from typing import cast

import httpx2

from brainhub.net.errors import BadStatus, FetchError, TooLarge, TooManyRedirects, Unreachable


class Unreadable(FetchError):
    pass


class PinnedTransport(httpx2.AsyncHTTPTransport):
    """Connects to an address that was checked, since a second look-up could give another. It caps each reply."""

    def __init__(self, addresses: Sequence[str], *, max_bytes: int) -> None:
        super().__init__(verify=_certificates())
        self.addresses, self.max_bytes = addresses, max_bytes
        self.refusal: FetchError | None = None  # Kept, because clients swallow errors or give them their own words.

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        request.headers["accept-encoding"] = "identity"
        extensions = {**request.extensions, "sni_hostname": request.url.raw_host.decode()}
        for address in self.addresses:
            url = request.url.copy_with(host=address)
            pinned = httpx2.Request(
                request.method, url, headers=request.headers, stream=request.stream, extensions=extensions
            )
            try:
                response = await super().handle_async_request(pinned)
            except (httpx2.ConnectError, httpx2.ConnectTimeout):
                continue
            response.headers.pop("content-encoding", None)  # Never unpacked, so that the limit on its size holds.
            response.stream = _Limited(cast(httpx2.AsyncByteStream, response.stream), self)
            return response
        raise httpx2.ConnectError("No address answered.")


class StrictTransport(PinnedTransport):
    """Also refuses redirects, even for a client that follows them by itself, and can say why a call failed."""

    status = 0

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        response = await super().handle_async_request(request)
        if request.method == "POST" or not self.status:  # A client may listen or take its leave after the call.
            self.status = response.status_code
        if 300 <= response.status_code < 400:
            await response.aclose()
            self.refusal = TooManyRedirects()
            raise self.refusal
        return response

    def cause(self) -> FetchError:
        if self.refusal:
            return self.refusal
        if self.status >= 400:
            return BadStatus(self.status)
        return Unreadable() if self.status else Unreachable()


@cache
def _certificates() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


class _Limited(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, transport: PinnedTransport) -> None:
        self.stream, self.transport = stream, transport

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for block in self.stream:
            size += len(block)
            if size > self.transport.max_bytes:
                self.transport.refusal = TooLarge()
                raise self.transport.refusal
            yield block

    async def aclose(self) -> None:
        await self.stream.aclose()

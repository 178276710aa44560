"""Calls to addresses that tenants give."""

import socket
import ssl
import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx

from brainhub.net.addresses import check_url, parse_url
from brainhub.net.errors import BadAddress, BadStatus, TooLarge, TooManyRedirects, TooSlow, Unreachable

MAX_BYTES = 20 * 2**20
MAX_SECONDS = 30.0
MAX_REDIRECTS = 10
CONNECT_SECONDS = 10.0
HEADERS = {"User-Agent": "Brainhub", "Accept": "*/*", "Accept-Encoding": "gzip"}


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str  # After redirects.
    content: bytes
    media_type: str
    charset: str


class GuardedTransport(httpx.HTTPTransport):
    """Checks every request, and connects to the very address that it checked, since a name can change its answer."""

    def __init__(self, *, allow_private: bool) -> None:
        # Connections are pooled by address, so a kept one could serve a name that its certificate does not cover.
        super().__init__(verify=_certificates(), limits=httpx.Limits(max_keepalive_connections=0))
        self.allow_private = allow_private

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        *others, last = check_url(request.url, allow_private=self.allow_private)
        for address in others:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return super().handle_request(_pinned(request, address))
        return super().handle_request(_pinned(request, last))


def fetch(url: str, *, allow_private: bool, max_bytes: int = MAX_BYTES, seconds: float = MAX_SECONDS) -> Fetched:
    """Gets a URL, through its redirects. The caps are on the whole call and the unpacked size. Raises `FetchError`."""
    deadline = time.monotonic() + seconds
    transport = GuardedTransport(allow_private=allow_private)
    with httpx.Client(transport=transport, headers=HEADERS, trust_env=False) as client:
        request = client.build_request("GET", parse_url(url))
        for _hop in range(MAX_REDIRECTS + 1):
            with _exchange(client, request, deadline) as response:
                if response.next_request is None:
                    return _read(response, max_bytes)
                request = response.next_request
    raise TooManyRedirects(f"More than {MAX_REDIRECTS} redirects.")


def post(url: str, content: bytes, *, headers: Mapping[str, str], allow_private: bool, seconds: float) -> int:
    """Returns the reply's status. Its body is not read, nor a redirect followed. Raises `FetchError`."""
    deadline = time.monotonic() + seconds
    transport = GuardedTransport(allow_private=allow_private)
    with httpx.Client(transport=transport, headers=HEADERS, trust_env=False) as client:
        request = client.build_request("POST", parse_url(url), content=content, headers=headers)
        with _exchange(client, request, deadline) as response:
            return response.status_code


def gunzip(data: bytes, *, max_bytes: int) -> bytes:
    """Raises `TooLarge` without unpacking more than the cap, and `Unreachable` for data that is damaged."""
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        content = _capped([unpacker.decompress(data, max_bytes + 1)], max_bytes)
    except zlib.error as error:
        raise Unreachable("The reply is damaged.") from error
    if data and not unpacker.eof:
        raise Unreachable("The reply is cut off.")
    return content


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _pinned(request: httpx.Request, address: str) -> httpx.Request:
    extensions = {**request.extensions, "sni_hostname": request.url.raw_host.decode()}
    url = request.url.copy_with(host=address)
    return httpx.Request(request.method, url, headers=request.headers, stream=request.stream, extensions=extensions)


@contextmanager
def _exchange(client: httpx.Client, request: httpx.Request, deadline: float) -> Iterator[httpx.Response]:
    if (left := deadline - time.monotonic()) <= 0:
        raise TooSlow("The server took too long.")
    try:
        with ExitStack() as stack:
            timeout = httpx.Timeout(left, connect=min(left, CONNECT_SECONDS))
            request.extensions = {"timeout": timeout.as_dict(), "trace": _hang_up_at(deadline, stack)}
            response = client.send(request, stream=True)
            stack.callback(response.close)
            yield response
    except httpx.InvalidURL as error:
        raise BadAddress("The server redirects to what is not a web address.") from error
    except httpx.HTTPError as error:
        is_late = isinstance(error, httpx.TimeoutException) or time.monotonic() >= deadline
        raise (TooSlow("The server took too long.") if is_late else Unreachable(str(error))) from error
    if time.monotonic() >= deadline:  # A reply of no stated length seems whole when it is hung up on.
        raise TooSlow("The server took too long.")


def _hang_up_at(deadline: float, stack: ExitStack) -> Callable[[str, Mapping[str, Any]], None]:
    """httpx times each read by itself, so a server that drips its reply could hold a worker for ever."""

    def hang_up(connection: socket.socket) -> None:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)

    def trace(event: str, info: Mapping[str, Any]) -> None:
        if event == "connection.connect_tcp.complete":
            connection = stack.enter_context(info["return_value"].get_extra_info("socket").dup())
            timer = threading.Timer(deadline - time.monotonic(), hang_up, [connection])
            stack.callback(timer.cancel)
            timer.start()

    return trace


def _read(response: httpx.Response, max_bytes: int) -> Fetched:
    if not response.is_success:
        raise BadStatus(response.status_code)
    content = _capped(response.iter_raw(), max_bytes)
    if response.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip", "deflate"):
        content = gunzip(content, max_bytes=max_bytes)
    media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    return Fetched(str(response.url), content, media_type, response.charset_encoding or "")


def _capped(chunks: Iterable[bytes], max_bytes: int) -> bytes:
    content = bytearray()
    for chunk in chunks:
        content += chunk
        if len(content) > max_bytes:
            raise TooLarge(f"The reply is larger than {max_bytes} bytes.")
    return bytes(content)

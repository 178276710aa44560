"""Which addresses may be called. What a name resolves to is judged, never how it is spelt."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from brainhub.net.errors import BadAddress, PrivateAddress, Unreachable

MAX_URL = 2000
_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        wrapped = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        return is_public(str(wrapped)) if wrapped else ip.is_global and ip in _GLOBAL_UNICAST
    return ip.is_global and not ip.is_multicast


def parse_url(url: str | httpx.URL) -> httpx.URL:
    """Raises `BadAddress` unless it is a whole http or https address."""
    try:
        parsed = httpx.URL(url)
        is_whole = parsed.scheme in ("http", "https") and parsed.host and 0 <= (parsed.port or 0) < 2**16
    except (httpx.InvalidURL, ValueError) as error:
        raise BadAddress("This is not a web address.") from error
    if not is_whole or len(str(parsed)) > MAX_URL:
        raise BadAddress("This is not an http or https address.")
    return parsed


def resolve(host: str) -> list[str]:
    return list(dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


def check_url(url: str | httpx.URL, *, allow_private: bool) -> list[str]:
    """The IP addresses that the URL may be called at. Raises `BadAddress`, `PrivateAddress` or `Unreachable`."""
    host = parse_url(url).raw_host.decode()
    try:
        addresses = resolve(host)
    except UnicodeError as error:
        raise BadAddress("This is not a web address.") from error
    except OSError as error:
        raise Unreachable(f"{host} was not found.") from error
    if not allow_private and not all(map(is_public, addresses)):
        raise PrivateAddress(f"{host} is a private address.")
    return addresses

"""The one HTTP client for addresses that tenants give. It refuses private ones, unless the operator allows them."""

from brainhub.net.addresses import MAX_URL, check_url, is_public, parse_url
from brainhub.net.client import Fetched, GuardedTransport, fetch, gunzip, post
from brainhub.net.errors import (
    BadAddress,
    BadStatus,
    FetchError,
    PrivateAddress,
    TooLarge,
    TooManyRedirects,
    TooSlow,
    Unreachable,
)

__all__ = [
    "MAX_URL",
    "BadAddress",
    "BadStatus",
    "FetchError",
    "Fetched",
    "GuardedTransport",
    "PrivateAddress",
    "TooLarge",
    "TooManyRedirects",
    "TooSlow",
    "Unreachable",
    "check_url",
    "fetch",
    "gunzip",
    "is_public",
    "parse_url",
    "post",
]

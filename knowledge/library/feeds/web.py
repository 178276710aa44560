"""Fetches pages and sitemaps, and says in the user's words why it could not."""

import html
import mimetypes
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from xml.etree import ElementTree

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from brainhub import net
from brainhub.formats.decoding import NotText, clean, decode
from knowledge.library.readers import EXTENSIONS

MAX_BYTES = 50 * 2**20
MAX_SECONDS = 60
MAX_PAGES = 5000
MAX_SITEMAPS = 50
MAX_NAME = 400
GONE = "gone"

_SITEMAP = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->)*+<(?:\w+:)?(?:urlset|sitemapindex)\b", re.DOTALL)
_HTML = re.compile(rb"<!doctype html|<html", re.IGNORECASE)
_TITLE = re.compile(r"<title[^<>]*>([^<]*)</title", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    filename: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Listing:
    urls: list[str]
    problems: list[str]  # With any of these, pages may be missing from `urls` that are still on the site.


def address_check(url: str) -> str:
    """The address in its plain form. Refuses one that can be told at once to be of no use."""
    try:
        with suppress(net.Unreachable):  # It may be back by the time that it is fetched.
            net.check_url(url, allow_private=settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES)
    except net.FetchError as error:
        raise ValidationError({"url": _reason(error)}) from error
    if (address := net.parse_url(url)).userinfo:
        raise ValidationError({"url": _("Leave the user name and password out: everyone who reads would see them.")})
    return str(address.copy_with(fragment=None))


def download(url: str) -> net.Fetched:
    """Raises ValidationError, with the code `GONE` if the server says that there is no such page."""
    try:
        allow_private = settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES
        fetched = net.fetch(url, allow_private=allow_private, max_bytes=MAX_BYTES, seconds=MAX_SECONDS)
        if fetched.content.startswith(b"\x1f\x8b"):
            return replace(fetched, content=net.gunzip(fetched.content, max_bytes=MAX_BYTES))
    except net.FetchError as error:
        is_gone = isinstance(error, net.BadStatus) and error.status in (404, 410)
        raise ValidationError(_reason(error), code=GONE if is_gone else None) from error
    return fetched


def is_sitemap(fetched: net.Fetched) -> bool:
    return bool(_SITEMAP.match(fetched.content[:8192]))


def sitemap_list(fetched: net.Fetched) -> Listing:
    """The pages of a sitemap, or of all the sitemaps of an index."""
    pages, sitemaps = _entries(fetched)
    problems = []
    for url in sitemaps:  # It grows, since an index may list other indexes.
        if len(sitemaps) > MAX_SITEMAPS or len(pages) > MAX_PAGES:
            break
        try:
            more_pages, more_sitemaps = _entries(download(url))
        except ValidationError as refusal:
            problems.append(f"{url}: {refusal.messages[0]}")
            continue
        pages = list(dict.fromkeys([*pages, *more_pages]))
        sitemaps.extend([each for each in more_sitemaps if each not in sitemaps])
    if len(sitemaps) > MAX_SITEMAPS or len(pages) > MAX_PAGES:
        message = _("This lists more than %(pages)d pages or %(sitemaps)d sitemaps. Add a sitemap of part of the site.")
        raise ValidationError(message % {"pages": MAX_PAGES, "sitemaps": MAX_SITEMAPS})
    if not pages:
        raise ValidationError(problems or _("This sitemap lists no pages."))
    return Listing(pages, problems)


def page_of(fetched: net.Fetched) -> Page:
    """Named so that the right reader takes it, whatever its address ends in."""
    address, content = net.parse_url(fetched.url), fetched.content
    name = clean(PurePosixPath(address.path).name)[-MAX_NAME:] or address.host
    # Servers claim Latin-1 when they know nothing, so that is left to detection.
    if fetched.media_type.startswith("text/") and fetched.charset not in ("", "utf-8", "iso-8859-1"):
        with suppress(LookupError, UnicodeError):
            content = content.decode(fetched.charset).encode("utf-8-sig")
    if "html" in fetched.media_type or (not fetched.media_type and _HTML.search(content[:1024])):
        return Page(_title(content) or name, name if name.lower().endswith(".html") else f"{name}.html", content)
    if PurePosixPath(name).suffix.lower() in EXTENSIONS:
        return Page(name, name, content)
    return Page(name, name + (mimetypes.guess_extension(fetched.media_type) or ""), content)


def _title(content: bytes) -> str:
    with suppress(NotText):
        if found := _TITLE.search(decode(content)):
            return " ".join(clean(html.unescape(found[1])).split())[:MAX_NAME]
    return ""


def _entries(fetched: net.Fetched) -> tuple[list[str], list[str]]:
    """The addresses of its pages, and of its sitemaps."""
    damaged = ValidationError(_("This sitemap is damaged or cut off."))
    if not is_sitemap(fetched):  # Which also rules out a DOCTYPE, and so any entities.
        raise damaged
    try:
        root = ElementTree.fromstring(fetched.content.lstrip())
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise damaged from error

    def addresses(tag: str) -> list[str]:
        found = ((each.text or "").strip().partition("#")[0] for each in root.iterfind(f"{{*}}{tag}/{{*}}loc"))
        return list(dict.fromkeys(url[: net.MAX_URL + 1] for url in found if url))

    return addresses("url"), addresses("sitemap")


def _reason(error: net.FetchError) -> str:
    match error:
        case net.BadAddress():
            return _("Give a whole web address that begins with http:// or https://.")
        case net.PrivateAddress():
            return _("This leads to a private address, which this installation does not allow.")
        case net.BadStatus():
            return _("The server answered with error %(status)d.") % {"status": error.status}
        case net.TooLarge():
            return _("The page is larger than %(size)d MB.") % {"size": MAX_BYTES // 2**20}
        case net.TooSlow():
            return _("The server took too long to answer.")
        case net.TooManyRedirects():
            return _("The address redirects too many times.")
    return _("The server could not be reached, or broke off its reply.")

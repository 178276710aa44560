"""The operator's routes. They stand before Django, since a probe knows neither the public host name nor TLS."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.http import HttpResponse, JsonResponse

from brainhub.events.health import readiness
from brainhub.web.api import error_body

Headers = dict[bytes, bytes]

# Not the loop's own threads, which may all be waiting for a service that hangs.
_threads = ThreadPoolExecutor(8, "probes")


async def livez(headers: Headers) -> HttpResponse:
    return JsonResponse({"alive": True})


async def readyz(headers: Headers) -> HttpResponse:
    return await asyncio.wrap_future(_threads.submit(readiness))


async def metrics(headers: Headers) -> HttpResponse:
    """The caller's address proves nothing: behind a proxy on this machine, everybody's is the loopback."""
    if not (token := settings.BRAINHUB_METRICS_TOKEN):
        return JsonResponse(error_body("not_found", "Set BRAINHUB_METRICS_TOKEN to turn metrics on."), status=404)
    if not hmac.compare_digest(headers.get(b"authorization", b""), f"Bearer {token}".encode()):
        body = error_body("not_authenticated", "Send BRAINHUB_METRICS_TOKEN as a bearer token.")
        return JsonResponse(body, status=401, headers={"WWW-Authenticate": "Bearer"})
    text = await asyncio.wrap_future(_threads.submit(_scrape))
    return HttpResponse(text, content_type="text/plain; version=0.0.4; charset=utf-8")


def _scrape() -> bytes:
    from brainhub.events.monitoring.metrics import metrics_text  # Most installations never need its library.

    return metrics_text()


PROBES: dict[str, Callable[[Headers], Awaitable[HttpResponse]]] = {
    "/livez": livez,
    "/readyz": readyz,
    "/metrics": metrics,
}

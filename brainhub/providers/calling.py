"""Calls to the provider in force: its address checked, its tokens recorded, and a rest after it has failed."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db.models import QuerySet
from redis import RedisError

from brainhub.events.monitoring.counting import model_call_watched
from brainhub.language.llm import Endpoint, Fault, ProviderError, Reply, converse
from brainhub.language.llm.calls import estimate_tokens
from brainhub.net import FetchError, Unreachable, check_url
from brainhub.providers.models import Provider
from brainhub.providers.sealing import unseal
from brainhub.providers.usage import call_counted
from brainhub.tenants.locks import long_wait
from brainhub.tenants.prepared import prepared
from brainhub.tenants.scope import current_tenant_id

logger = logging.getLogger(__name__)

REST_SECONDS = 30
MAX_REST_SECONDS = 300
HABIT_SECONDS = 24 * 3600
# These say more of one request than of the provider.
_OF_THE_REQUEST = (Fault.REJECTED, Fault.EMPTY)

_cancelled: ContextVar[Callable[[], bool] | None] = ContextVar("cancelled", default=None)


@contextmanager
def cancelled_when(condition: Callable[[], bool]) -> Iterator[None]:
    """Every call within the block ends as soon as this holds."""
    token = _cancelled.set(condition)
    try:
        yield
    finally:
        _cancelled.reset(token)


@dataclass(slots=True)
class Meter:
    tokens: int = 0


_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


@contextmanager
def metered() -> Iterator[Meter]:
    """Counts the tokens of every call within the block."""
    token = _meter.set(meter := Meter())
    try:
        yield meter
    finally:
        _meter.reset(token)


@dataclass(frozen=True, slots=True)
class Line:
    """The way to a provider."""

    provider: Provider | None  # None for the installation's.

    @property
    def model(self) -> str:
        return self.provider.model if self.provider else settings.BRAINHUB_LLM_MODEL

    def is_resting(self) -> bool:
        return bool(self._recall("resting"))

    def wake(self) -> None:
        self._keep("resting", False, 1)

    def call(
        self,
        *,
        purpose: str,
        system: str,
        user: str,
        max_tokens: int,
        on_text: Callable[[str], None] | None = None,
    ) -> Reply:
        """Raises `ProviderError` or `Cancelled`. Never call it inside a transaction."""
        plain = self._recall("plain")
        at_most = estimate_tokens(system + user) + max_tokens
        with (
            call_counted(purpose=purpose, at_most=at_most) as reply,
            model_call_watched(purpose),
            long_wait() as may_wait,
        ):
            if not may_wait:
                raise ProviderError(Fault.BUSY)
            try:
                endpoint = replace(self._endpoint(), seconds=settings.BRAINHUB_LLM_SECONDS, plain=bool(plain))
                converse(
                    endpoint,
                    system=system,
                    user=user,
                    max_tokens=max_tokens,
                    reply=reply,
                    on_text=on_text,
                    cancelled=_cancelled.get(),
                )
            except ProviderError as error:
                logger.warning("The language model of tenant %s failed: %s.", current_tenant_id(), error.fault)
                if error.fault not in _OF_THE_REQUEST:
                    self._keep("resting", True, min(max(REST_SECONDS, error.wait or 0), MAX_REST_SECONDS))
                raise
            finally:
                if meter := _meter.get():
                    meter.tokens += reply.prompt_tokens + reply.completion_tokens
        if reply.unmarked_reasoning or (plain is None and not reply.is_cut_short):
            self._keep("plain", not reply.unmarked_reasoning, HABIT_SECONDS)
        return reply

    def _endpoint(self) -> Endpoint:
        if not (own := self.provider):
            return Endpoint(settings.BRAINHUB_LLM_URL, self.model, settings.BRAINHUB_LLM_KEY)
        if (key := unseal(own.sealed_key, url=own.url)) is None:
            raise ProviderError(Fault.KEY)
        try:
            addresses = check_url(own.url, allow_private=settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES)
        except FetchError as error:
            raise ProviderError(Fault.UNREACHABLE if isinstance(error, Unreachable) else Fault.ADDRESS) from None
        return Endpoint(own.url, own.model, key, tuple(addresses))

    def _recall(self, what: str) -> Any:
        try:
            return cache.get(self._cache_key(what))
        except RedisError:
            return None

    def _keep(self, what: str, value: bool, seconds: float) -> None:
        with suppress(RedisError):
            cache.set(self._cache_key(what), value, seconds)

    def _cache_key(self, what: str) -> str:
        url = self.provider.url if self.provider else settings.BRAINHUB_LLM_URL
        return f"provider:{current_tenant_id()}:{what}:{hashlib.sha256(f'{url} {self.model}'.encode()).hexdigest()}"


def installation_line() -> Line | None:
    return Line(None) if settings.BRAINHUB_LLM_URL and settings.BRAINHUB_LLM_MODEL else None


def line_in_force() -> Line | None:
    """To the tenant's provider, or else the installation's. One query."""
    return Line(own) if (own := _own_provider.first()) else installation_line()


@prepared
def _own_provider() -> QuerySet[Provider]:
    return Provider.objects.all()

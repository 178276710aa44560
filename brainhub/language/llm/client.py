"""A call from start to end: streamed, retried, limited in time, and open to being cancelled."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from typing import Any

from brainhub.language.llm.calls import Cancelled, Endpoint, Fault, ProviderError, Reply, estimate_tokens
from brainhub.language.llm.protocol import Chunk, request_for, request_without
from brainhub.language.llm.reasoning import ReasoningFilter

RETRIES = 2
MAX_WAIT = 5  # Seconds. Someone is waiting, and has a quoted answer to fall back on.
FIRST_WAIT = 0.25
GLANCE = 0.02  # Seconds between looks at the clock and at `cancelled`.
MAX_CHARACTERS = 100_000
_PASSING = (Fault.UNREACHABLE, Fault.BUSY, Fault.SERVER)


def converse(
    endpoint: Endpoint,
    *,
    system: str,
    user: str,
    max_tokens: int,
    reply: Reply | None = None,
    on_text: Callable[[str], None] | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Reply:
    """Blocks until the reply is whole, or raises `ProviderError` or `Cancelled`.

    `on_text` gets the text as it comes, without reasoning, in the caller's thread and outside any event loop.
    A `reply` that is passed in holds the tokens spent, however the call ends.
    """
    if not endpoint.url:
        raise ProviderError(Fault.ADDRESS)
    # The client takes much memory, and most never need it. Loading it is slow, and not the provider's time.
    from brainhub.language.llm.wire import exchange

    call = _Call(endpoint, reply or Reply())
    deadline = time.monotonic() + endpoint.seconds
    try:
        # Leaving the runner cancels the task, which closes the connection even while the provider is silent.
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            request = request_for(endpoint, system=system, user=user, max_tokens=max_tokens)
            task = runner.get_loop().create_task(call.run(request, exchange))
            while not task.done():
                if cancelled and cancelled():
                    raise Cancelled
                if time.monotonic() > deadline:
                    raise ProviderError(Fault.TIMEOUT)
                runner.run(asyncio.wait([task], timeout=GLANCE))
                if task.done():
                    task.result()
                fresh, call.fresh = call.fresh, ""
                if fresh and on_text:
                    on_text(fresh)
    finally:
        call.account(prompt=system + user)
    return call.reply


class _Call:
    def __init__(self, endpoint: Endpoint, reply: Reply) -> None:
        self.endpoint = endpoint
        self.reply = reply
        self.filter = ReasoningFilter(plain=endpoint.plain)
        self.fresh = ""  # Not yet passed on.
        self.produced = ""  # Reasoning is paid for too.
        self.usage: tuple[int, int] | None = None

    async def run(self, request: dict[str, Any], exchange: Callable[..., Awaitable[None]]) -> None:
        retries, rejected = 0, {""}
        while True:
            try:
                await exchange(self.endpoint, request, self._receive)
                break
            except ProviderError as error:
                if self.produced:  # A second attempt would say it all again.
                    raise ProviderError(Fault.BROKEN) from None
                if error.parameter not in rejected:
                    rejected.add(error.parameter)
                    request = request_without(request, error.parameter)
                    continue
                if error.fault not in _PASSING or retries == RETRIES or (error.wait or 0) > MAX_WAIT:
                    raise
                backoff = FIRST_WAIT * 2**retries * random.uniform(0.5, 1)
                await asyncio.sleep(backoff if error.wait is None else error.wait)
                retries += 1
        if not (self.reply.finish or self.usage):
            raise ProviderError(Fault.BROKEN)
        self.fresh += self.filter.end()
        self.reply.text, self.reply.unmarked_reasoning = self.filter.text.strip(), self.filter.unmarked
        if not self.reply.text:
            raise ProviderError(Fault.EMPTY)

    def account(self, *, prompt: str) -> None:
        if self.usage:
            self.reply.prompt_tokens, self.reply.completion_tokens = self.usage
        elif self.produced:
            self.reply.prompt_tokens, self.reply.completion_tokens = map(estimate_tokens, (prompt, self.produced))
            self.reply.estimated = True

    def _receive(self, chunk: Chunk) -> None:
        self.produced += chunk.reasoning + chunk.text
        if len(self.produced) > MAX_CHARACTERS:
            raise ProviderError(Fault.BROKEN)
        self.usage = chunk.usage or self.usage
        self.reply.finish = chunk.finish or self.reply.finish
        if chunk.reasoning:
            self.filter.reasons_apart()
        self.fresh += self.filter.feed(chunk.text)

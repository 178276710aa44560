"""Calls to an outside agent through the official client. Import it where it is used: the SDK is large."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

import httpx2
from a2a import types
from a2a.client import ClientConfig, ClientFactory
from a2a.client.card_resolver import parse_agent_card
from a2a.helpers.proto_helpers import get_data_parts, get_text_parts
from a2a.utils.constants import AGENT_CARD_WELL_KNOWN_PATH
from django.conf import settings
from django.views.decorators.debug import sensitive_variables

from avatars.teams.models import Agent
from avatars.teams.remote.cards import BINDINGS, card_fields
from brainhub.formats.decoding import clean
from brainhub.net import TooSlow, check_url, parse_url
from brainhub.net.pinned import StrictTransport, Unreadable

CARD_SECONDS = 10
CONNECT_SECONDS = 5
POLL_SECONDS = 0.5
MAX_BYTES = 1_000_000
MAX_TEXT = 8000
MAX_ID = 1000
State = types.TaskState
T = TypeVar("T")

_resolvers = ThreadPoolExecutor(8, thread_name_prefix="resolver")  # A loop would wait for its own threads to end.


@dataclass(frozen=True, slots=True)
class Reply:
    text: str  # Empty where it failed, declined or does not know.
    context_id: str = ""
    task_id: str = ""  # Only of a task that awaits the user's reply.


@sensitive_variables("key")
def read_card(url: str, *, key: str) -> dict[str, Any]:
    """From the agent's address or the card's own. Raises `FetchError`."""
    address = parse_url(url)
    if not address.path.endswith(".json"):
        address = address.copy_with(path=address.path.rstrip("/") + AGENT_CARD_WELL_KNOWN_PATH)

    async def read(http: httpx2.AsyncClient) -> dict[str, Any]:
        response = await http.get(str(address))
        return card_fields(parse_agent_card(response.raise_for_status().json()))

    return _call(url, read, key=key, seconds=CARD_SECONDS, headers={})


@sensitive_variables("key")
def send(agent: Agent, text: str, *, key: str, user: str, context_id: str, task_id: str, seconds: float) -> Reply:
    """Raises `FetchError`. It is never tried a second time."""
    message = types.Message(
        message_id=str(uuid4()),
        role=types.Role.ROLE_USER,
        parts=[types.Part(text=text)],
        context_id=context_id,
        task_id=task_id,
    )
    exchange = partial(_exchange, agent, message)
    reply = _call(agent.endpoint, exchange, key=key, seconds=seconds, headers={"Brainhub-User": user})
    if any(len(each) > MAX_ID or each != clean(each) for each in (reply.context_id, reply.task_id)):
        raise Unreadable
    words = clean(reply.text).strip()
    words = words.replace(key, "•••") if key else words  # Some servers repeat what they were sent.
    return replace(reply, text=words if len(words) <= MAX_TEXT else words[: MAX_TEXT - 1] + "…")


@sensitive_variables()
def _call(
    url: str, action: Callable[[httpx2.AsyncClient], Awaitable[T]], *, key: str, seconds: float, headers: dict[str, str]
) -> T:
    headers = {"User-Agent": "Brainhub", **headers, **({"Authorization": f"Bearer {key}"} if key else {})}
    check = partial(check_url, url, allow_private=settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES)

    async def call() -> T:
        async with asyncio.timeout(seconds):
            addresses = await asyncio.get_running_loop().run_in_executor(_resolvers, check)
            transport = StrictTransport(addresses, max_bytes=MAX_BYTES)
            timeout = httpx2.Timeout(None, connect=CONNECT_SECONDS)
            async with httpx2.AsyncClient(
                transport=transport, headers=headers, timeout=timeout, trust_env=False
            ) as http:
                try:
                    return await action(http)
                except Exception as error:  # What the SDK raises for a malformed reply is of many kinds.
                    raise transport.cause() from error

    try:
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            return runner.run(call())
    except TimeoutError:
        raise TooSlow from None


async def _exchange(agent: Agent, message: types.Message, http: httpx2.AsyncClient) -> Reply:
    interface = types.AgentInterface(
        url=agent.endpoint,
        protocol_binding=agent.binding,
        protocol_version=agent.protocol_version,
        tenant=agent.remote_tenant,
    )
    config = ClientConfig(streaming=False, httpx_client=http, supported_protocol_bindings=BINDINGS)
    client = ClientFactory(config).create(types.AgentCard(supported_interfaces=[interface]))
    [response] = [each async for each in client.send_message(types.SendMessageRequest(message=message))]
    if response.HasField("message"):
        return Reply(_words(response.message.parts), response.message.context_id)
    task = response.task
    while task.status.state in (State.TASK_STATE_SUBMITTED, State.TASK_STATE_WORKING):
        await asyncio.sleep(POLL_SECONDS)
        task = await client.get_task(types.GetTaskRequest(id=task.id))
    said, made = _words(task.status.message.parts), _words(part for each in task.artifacts for part in each.parts)
    if task.status.state == State.TASK_STATE_INPUT_REQUIRED:
        return Reply(said or made, task.context_id, task.id)
    is_answered = task.status.state == State.TASK_STATE_COMPLETED and not _has_no_answer(task)
    return Reply((made or said) if is_answered else "", task.context_id)


def _words(parts: Iterable[types.Part]) -> str:
    return "\n".join(get_text_parts(list(parts)))


def _has_no_answer(task: types.Task) -> bool:
    """A2A has no state for "I don't know". Another Brainhub says so in an answer's details."""
    details = get_data_parts([part for each in task.artifacts for part in each.parts])
    return any(isinstance(each, dict) and each.get("status") in ("unknown", "refused") for each in details)

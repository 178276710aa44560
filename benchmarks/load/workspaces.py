"""Made-up workspaces, created through the services, and the clients that use them."""

import asyncio
import json
import os
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import httpx
from websockets.asyncio.client import ClientConnection, connect

from brainhub.cli.support import django_ready

PATIENCE = 120  # Seconds.
THINGS = ("kettle", "lamp", "bicycle", "clock", "heater", "radio", "blender", "drill", "camera", "printer")


@dataclass(frozen=True, slots=True)
class Workspace:
    id: UUID
    key: str
    cookie: str  # Its owner's session.
    avatars: tuple[str, ...]

    @property
    def authorization(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.key}"}


@contextmanager
def services_of(env: Mapping[str, str]) -> Iterator[None]:
    """Lets this process call the services of the installation with that environment, and of no other."""
    os.environ.clear()
    os.environ.update(env)
    with django_ready():
        yield


def workspace_create(number: int, *, avatars: int) -> Workspace:
    from django.conf import settings
    from django.db import transaction
    from django.test import Client

    from avatars.profiles.services import avatar_create
    from brainhub.tenants.actors import Actor, Role
    from brainhub.tenants.models import Membership, User
    from brainhub.tenants.scope import tenant_scope
    from brainhub.tenants.services import tenant_bootstrap

    tenant, key = tenant_bootstrap(name=f"Workshop {number}")
    owner, actor = User.objects.create_user(f"owner{number}@example.com"), Actor.system(tenant.pk)
    with tenant_scope(tenant.pk), transaction.atomic():
        Membership.objects.create(user=owner, role=Role.OWNER)
        made = [avatar_create(actor=actor, name=f"Repairer {n}", domain="repairs") for n in range(avatars)]
    (browser := Client()).force_login(owner)
    cookie = f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}"
    return Workspace(tenant.pk, key, cookie, tuple(str(avatar.pk) for avatar in made))


def manual(thing: str) -> str:
    return f"The {thing} has a warranty of three years. Clean the {thing} with a dry cloth once a month."


def http_client() -> httpx.AsyncClient:
    # A connection that the server closes for idleness just as it is used again would count as an error.
    limits = httpx.Limits(max_connections=None, keepalive_expiry=2)
    return httpx.AsyncClient(timeout=PATIENCE, limits=limits, trust_env=False)


async def socket_open(url: str, path: str, workspace: Workspace) -> ClientConnection:
    headers = {"Origin": url, "Cookie": workspace.cookie}
    address = url.replace("http", "ws", 1) + path
    return await connect(address, additional_headers=headers, open_timeout=PATIENCE, ping_interval=None, proxy=None)


async def socket_ask(socket: ClientConnection, question: str, conversation: str | None = None) -> dict[str, Any]:
    """The frame that ends the reply: an answer or an error."""
    await socket.send(json.dumps({"question": question, "conversation": conversation}))
    async with asyncio.timeout(PATIENCE):
        while (frame := json.loads(await socket.recv()))["type"] not in ("answer", "error"):
            pass
    return frame


async def comes_true(condition: Callable[[], Awaitable[Any]], *, seconds: float = PATIENCE, every: float = 0.2) -> bool:
    deadline = time.monotonic() + seconds
    while not await condition():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(every)
    return True

"""Clients that behave as the API's documentation asks: they send a request again until it is acknowledged."""

import asyncio
import itertools
import json
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import httpx
from websockets.exceptions import WebSocketException

from benchmarks.faults.checks import Write
from benchmarks.load.workspaces import PATIENCE, THINGS, Workspace, manual, socket_open

PAUSE_SECONDS = 0.3
LOSE_EVERY = 5  # So many replies apart, the client acts as if one had been lost on its way.


@dataclass
class Traffic:
    url: str
    http: httpx.AsyncClient
    with_keys: bool
    acknowledged: list[Write] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    replies: Counter[str] = field(default_factory=Counter)
    numbers: itertools.count = field(default_factory=itertools.count)
    stopping: bool = False

    async def steady(self, workspace: Workspace) -> None:
        for thing in itertools.cycle(THINGS):
            await self.upload(workspace, thing)
            answer = await self.ask(workspace, f"How long is the warranty of the {thing}?")
            await self.correct(workspace, answer)
            await self.teach(workspace, thing)
            if self.stopping:
                return
            await asyncio.sleep(1)

    async def upload(self, workspace: Workspace, thing: str) -> dict[str, Any]:
        text = f"{manual(thing)} This is leaflet {(number := next(self.numbers))}."
        files = {"file": (f"leaflet-{number}.txt", text.encode())}
        return await self._write(workspace, "upload", text, f"avatars/{workspace.avatars[0]}/documents", files=files)

    async def ask(self, workspace: Workspace, question: str) -> dict[str, Any]:
        user, path = f"customer {next(self.numbers)}", f"avatars/{workspace.avatars[0]}/ask"
        return await self._write(workspace, "question", user, path, json={"question": question, "user": user})

    async def correct(self, workspace: Workspace, answer: dict[str, Any]) -> None:
        if "id" in answer:
            text = f"The warranty lasts {next(self.numbers)} weeks."
            body = {"helpful": False, "correction": text}
            await self._write(workspace, "correction", text, f"answers/{answer['id']}/feedback", json=body)

    async def teach(self, workspace: Workspace, thing: str) -> None:
        name = f"Part {next(self.numbers)}"
        body = {"name": name, "examples": [f"Where is {name} of the {thing}?"], "response": f"{name} is on the shelf."}
        await self._write(workspace, "skill", name, f"avatars/{workspace.avatars[0]}/skills", json=body)

    async def create_avatar(self, workspace: Workspace) -> str:
        name = f"Apprentice {next(self.numbers):05}"
        await self._write(workspace, "avatar", name, "avatars", json={"name": name, "domain": "repairs"})
        return name

    async def get(self, workspace: Workspace, path: str) -> dict[str, Any]:
        with suppress(httpx.TransportError):
            if (reply := await self.http.get(f"{self.url}/api/v1/{path}", headers=workspace.authorization)).is_success:
                return reply.json()
        return {}

    async def _write(self, workspace: Workspace, kind: str, text: str, path: str, **body: Any) -> dict[str, Any]:
        headers = workspace.authorization | ({"Idempotency-Key": uuid4().hex} if self.with_keys else {})
        reply = await self._post(path, headers, body)
        if reply is not None and len(self.acknowledged) % LOSE_EVERY == 0:
            reply = await self._post(path, headers, body)
        if reply is None:
            self.problems.append(f"Never acknowledged: the {kind} “{text}”.")
        elif reply.is_success or reply.json()["error"]["code"] == "already_applied":
            self.acknowledged.append(Write(workspace.id, kind, text))
            return reply.json()
        else:
            self.problems.append(f"Refused: the {kind} “{text}”, with {reply.text[:200]}")
        return {}

    async def _post(self, path: str, headers: dict[str, str], body: dict[str, Any]) -> httpx.Response | None:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                reply = await self.http.post(f"{self.url}/api/v1/{path}", headers=headers, **body)
            except httpx.TransportError:
                self.replies["no reply"] += 1
            else:
                self.replies["replayed" if "Idempotent-Replayed" in reply.headers else str(reply.status_code)] += 1
                if not reply.is_server_error:
                    return reply
            await asyncio.sleep(PAUSE_SECONDS)
        return None


async def listen(url: str, workspace: Workspace, heard: list[int]) -> None:
    """Follows the journal from its start, as a page does, and notes each position that it is told of."""
    while True:
        with suppress(OSError, WebSocketException):
            async with await socket_open(url, f"/ws/live?after={heard[-1] if heard else 0}", workspace) as socket:
                async for frame in socket:
                    if (message := json.loads(frame))["type"] == "event":
                        heard.append(message["position"])
                    elif message["type"] == "reset":  # A page reads everything anew.
                        heard.extend(range(heard[-1] + 1 if heard else 1, message["position"] + 1))
        await asyncio.sleep(PAUSE_SECONDS)

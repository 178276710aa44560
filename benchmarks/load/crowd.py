"""The users: programs that ask through the API, pages that listen, and pages that chat."""

import asyncio
import json
import random
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection

from benchmarks.load.workspaces import THINGS, Workspace, manual, socket_ask, socket_open

KINDS = ("small", "large", "old", "new", "light", "heavy", "round", "square", "quiet", "portable")
COLOURS = ("red", "green", "blue", "white", "black", "grey", "brown", "yellow", "pink", "silver")
QUESTIONS = {
    "How long is the warranty of the {}?": "three years",
    "How many years of warranty does the {} have?": "three years",
    "How often should I clean the {}?": "once a month",
}


@dataclass(eq=False)
class Listener:
    workspace: Workspace
    socket: ClientConnection
    position: int | None = None
    heard: dict[tuple[str, str], float] = field(default_factory=dict)  # When, by kind and subject.
    events: int = 0

    async def listen(self, problems: list[str]) -> None:
        async for frame in self.socket:
            if (message := json.loads(frame))["type"] == "event":
                if self.position is not None and message["position"] != self.position + 1:
                    problems.append(f"A live socket went from position {self.position} to {message['position']}.")
                self.heard[message["kind"], message["subject"]] = time.monotonic()
                self.events += 1
            self.position = message.get("position", self.position)


@dataclass(eq=False)
class Chat:
    workspace: Workspace
    socket: ClientConnection
    avatar: str
    conversation: str | None = None
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass
class Crowd:
    http: httpx.AsyncClient
    urls: list[str]
    workspaces: list[Workspace]
    listeners: list[Listener] = field(default_factory=list)
    chats: list[Chat] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    chance: random.Random = field(default_factory=lambda: random.Random(1))

    async def call(self, workspace: Workspace, method: str, path: str, url: str = "", **body: Any) -> dict[str, Any]:
        address = f"{url or self.chance.choice(self.urls)}/api/v1/{path}"
        reply = await self.http.request(method, address, json=body or None, headers=workspace.authorization)
        if reply.is_error:
            raise RuntimeError(f"{method} {path} gave {reply.status_code}: {reply.text[:200]}")
        return reply.json()

    async def furnish(self, workspace: Workspace) -> None:
        """Each avatar gets a document of its own."""
        for avatar in workspace.avatars:
            thing = self._thing(workspace, avatar)
            await self.call(workspace, "POST", f"avatars/{avatar}/documents", title=thing, text=manual(thing))

    async def open_sockets(self, count: int) -> None:
        """All at once, as after a restart. Each workspace has both kinds, on both web processes."""

        async def open_one(number: int) -> None:
            turn, index = divmod(number, len(self.workspaces))
            workspace, url = self.workspaces[index], self.urls[(turn // 2 + index) % len(self.urls)]
            if turn % 2:
                avatar = workspace.avatars[turn % len(workspace.avatars)]
                socket = await socket_open(url, f"/ws/avatars/{avatar}/chat", workspace)
                self.chats.append(Chat(workspace, socket, avatar))
            else:
                self.listeners.append(Listener(workspace, await socket_open(url, "/ws/live", workspace)))

        await asyncio.gather(*map(open_one, range(count)))

    async def ask_api(self, workspace: Workspace, avatar: str) -> None:
        (question, expected), began = self._question(workspace, avatar), time.monotonic()
        answer = await self.call(workspace, "POST", f"avatars/{avatar}/ask", question=question)
        self._note("API", began, question, expected, answer["text"])

    async def ask_chat(self, chat: Chat) -> None:
        async with chat.turn:
            (question, expected), began = self._question(chat.workspace, chat.avatar), time.monotonic()
            frame = await socket_ask(chat.socket, question, chat.conversation)
            self._note("chat socket", began, question, expected, frame.get("html") or frame["text"])
            if not chat.conversation and "conversation" in frame:
                chat.conversation = frame["conversation"]
                await chat.socket.send(json.dumps({"follow": chat.conversation}))

    async def ask_anyone(self) -> None:
        workspace = self.chance.choice(self.workspaces)
        try:
            if self.chance.random() < 0.5:
                await self.ask_chat(self.chance.choice(self.chats))
            else:
                await self.ask_api(workspace, self.chance.choice(workspace.avatars))
        except Exception as error:
            self.problems.append(f"A question failed: {error!r}")

    def _question(self, workspace: Workspace, avatar: str) -> tuple[str, str]:
        question, expected = self.chance.choice(list(QUESTIONS.items()))
        return question.format(self._thing(workspace, avatar)), expected

    def _thing(self, workspace: Workspace, avatar: str) -> str:
        """Another for each of a thousand avatars, so that few questions come from a cache."""
        tens, units = divmod(self.workspaces.index(workspace), 10)
        return f"{KINDS[tens % 10]} {COLOURS[units]} {THINGS[workspace.avatars.index(avatar) % len(THINGS)]}"

    def _note(self, door: str, began: float, question: str, expected: str, reply: str) -> None:
        self.seconds[door].append(time.monotonic() - began)
        if expected not in reply:
            self.problems.append(f"“{question}” was answered with: {' '.join(reply.split())[:300]}")

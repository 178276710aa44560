"""One end user's conversation, sought by strangers at each door that the walk of routes does not reach."""

import asyncio
import json
from types import SimpleNamespace
from uuid import uuid4

import httpx
import pytest
from django.test import Client

from avatars.chat.models import Conversation
from avatars.chat.posting import message_post
from avatars.chat.services import ask
from avatars.gateways.a2a.app import _router
from avatars.gateways.mcp.tools import TOOLS
from avatars.profiles.models import Avatar
from avatars.profiles.services import avatar_create
from brainhub.asgi import application, sockets
from brainhub.tenants.actors import Actor
from brainhub.tenants.models import ApiKey
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.services import key_create
from tests.plugins.rows import SECRET, widget_pass

QUESTION = "How often should I oil the chain?"
MCP_ARGUMENTS = {
    "list_avatars": {},
    "ask": {"question": QUESTION},
    "search": {"query": "chain"},
    "consult": {"findings": {}},
    "remember": {"user": "ann", "messages": []},
    "teach": {"examples": [QUESTION], "response": "Weekly."},
}


def saying(**ids):
    return {"message": {"messageId": "1", "role": "ROLE_USER", "parts": [{"text": QUESTION}], **ids}}


class Caller:
    """A key, and the end user for whom it speaks. Each method gives the status and the text of the reply."""

    def __init__(self, key, avatar, user="ann"):
        self.key, self.avatar, self.user = key, avatar, user

    async def send(self, path, body=None, **headers):
        headers = {"Authorization": f"Bearer {self.key}", **headers}
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application), base_url="http://testserver") as http:
            response = await http.request("GET" if body is None else "POST", path, json=body, headers=headers)
        return response.status_code, response.text

    def rest(self, route="ask", **more):
        return self.send(f"/api/v1/avatars/{self.avatar}/{route}", {"question": QUESTION, "user": self.user, **more})

    def openai(self, *history, **more):
        messages = [*history, {"role": "user", "content": QUESTION}]
        body = {"model": self.avatar, "messages": messages, "user": self.user, **more}
        return self.send("/v1/chat/completions", body)

    def mcp(self, tool, **more):
        params = {"name": tool, "arguments": {"avatar": self.avatar, "user": self.user, **MCP_ARGUMENTS[tool], **more}}
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        return self.send("/mcp", call, Accept="application/json, text/event-stream")

    def a2a(self, method, params):
        call = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return self.send(f"/a2a/{self.avatar}", call, **{"A2A-Version": "1.0", "Brainhub-User": self.user})

    async def at_the_avatar(self):
        return {
            "model": await self.send(f"/v1/models/{self.avatar}"),
            "completion": await self.openai(),
            "streamed completion": await self.openai(stream=True),
            "events": await self.rest("ask/stream"),
            "card": await self.send(f"/a2a/{self.avatar}/.well-known/agent-card.json"),
            "message": await self.a2a("SendMessage", saying()),
            "streamed message": await self.a2a("SendStreamingMessage", saying()),
            **{tool: await self.mcp(tool) for tool in TOOLS if tool != "list_avatars"},
        }

    async def at_the_conversation(self, conversation):
        task = f"{conversation}.1"
        return {
            **{method: await self.a2a(method, {"id": task}) for method in ("GetTask", "SubscribeToTask", "CancelTask")},
            "task": await self.a2a("SendMessage", saying(taskId=task)),
            "context": await self.a2a("SendMessage", saying(contextId=conversation)),
            "streamed context": await self.a2a("SendStreamingMessage", saying(contextId=conversation)),
            "rest": await self.rest(conversation=conversation),
            "events": await self.rest("ask/stream", conversation=conversation),
            "mcp": await self.mcp("ask", conversation=conversation),
        }


def alike(replies, to_made_up, ids):
    """The doors that answer as they do for an id that does not exist, but for quoting the id."""
    return {door for door, (status, text) in replies.items() if (status, text.replace(*ids)) == to_made_up[door]}


@pytest.fixture
def shop(open_socket, actor, make_avatar, other_tenant):  # `open_socket`, for rows that other threads can see.
    avatar = make_avatar(SECRET)
    Avatar.objects.update(visibility=Avatar.Visibility.PUBLIC)
    with tenant_scope(other_tenant.pk):
        rival = Actor.system(other_tenant.pk)
        rival_key = key_create(actor=rival, name="Rival", scopes=rival.abilities)[1]
        rival_avatar = avatar_create(actor=rival, name="Rival", domain="repair")
    return SimpleNamespace(avatar=avatar, rival_key=rival_key, rival_avatar=rival_avatar)


def test_no_gateway_opens_to_another_tenant_key_or_end_user(shop, actor, make_avatar):
    def key(name, **more):
        return key_create(actor=actor, name=name, scopes=["chat"], **more)[1]

    avatar, made_up, own = str(shop.avatar.pk), str(uuid4()), key("Own")
    second, elsewhere = key("Second"), key("Elsewhere", avatar_id=(baker := make_avatar("Baker")).pk)
    speaker = ApiKey.objects.get(name="Own").as_actor()
    answer = ask(actor=speaker, avatar=shop.avatar, question=f"Is {SECRET} safe?", user="ann")
    held, ann = str(answer.conversation_id), Caller(own, avatar)
    history = {"role": "user", "content": f"Is {SECRET} safe?"}, {"role": "assistant", "content": answer.text}
    neighbours = [Caller(own, avatar, user="ben"), Caller(second, avatar)]
    outsiders = [Caller(shop.rival_key, str(shop.rival_avatar.pk)), Caller(elsewhere, str(baker.pk))]

    async def walk():
        no_avatar, no_conversation = await Caller(own, made_up).at_the_avatar(), await ann.at_the_conversation(made_up)
        for outsider in outsiders:
            replies = await Caller(outsider.key, avatar).at_the_avatar()
            assert alike(replies, no_avatar, (avatar, made_up)) == {*replies}
            for status, text in (await outsider.send("/v1/models"), await outsider.mcp("list_avatars")):
                assert (status, outsider.avatar in text, avatar in text) == (200, True, False)
        for stranger in (*neighbours, *outsiders):
            replies = await stranger.at_the_conversation(held)
            assert alike(replies, no_conversation, (held, made_up)) == {*replies}
            assert held not in (await stranger.openai(*history))[1]

        # Were the owner refused too, the refusals would prove nothing.
        assert held in (await ann.openai(*history))[1]
        replies = await ann.at_the_conversation(held)
        assert not alike(replies, no_conversation, (held, made_up))
        replies = await ann.at_the_avatar()
        assert not alike(replies, no_avatar, (avatar, made_up))
        assert {door for door, (_, text) in replies.items() if "permission_denied" in text} == {"search", "teach"}

    asyncio.run(walk())
    assert MCP_ARGUMENTS.keys() == TOOLS.keys()
    assert len(_router.routes) == 2, "Add the new A2A route to `at_the_avatar`."


def test_no_socket_opens_to_another_tenant_or_end_user(shop, open_socket, make_member, other_tenant):
    ann, ben, admin = make_member("member"), make_member("member"), make_member("admin")
    rival, visitor, nobody = make_member(tenant=other_tenant), Client(), Client()
    conversation = ask(actor=ann.actor, avatar=shop.avatar, question=QUESTION).conversation
    message_post(conversation=conversation, role="notice", text=SECRET)
    visitor.get(f"/c/{shop.avatar.link_token}")
    chat, link, live = f"/ws/avatars/{shop.avatar.pk}/chat", f"/ws/c/{shop.avatar.link_token}", "/ws/live?after=0"
    rival.get(f"/c/{shop.avatar.link_token}")
    held, widget = str(conversation.pk), f"/ws/w/{shop.avatar.pk}/{widget_pass(shop.avatar, 'stranger')}"
    with tenant_scope(other_tenant.pk):
        borrowed = f"/ws/w/{shop.avatar.pk}/{widget_pass(shop.rival_avatar, 'stranger')}"

    async def hear(path, client, *frames):
        """The reply to each frame or, with none to send, all that comes at once. None if it does not open."""
        socket = open_socket(path, client)
        if not (await socket.connect(timeout=30))[0]:
            return None
        heard = []
        for frame in frames:
            await socket.send_json_to(frame)
            heard.append(await socket.receive_json_from(timeout=30))
        while not frames and (not heard or not await socket.receive_nothing()):
            heard.append(await socket.receive_json_from(timeout=30))
        await socket.disconnect(timeout=30)
        return heard

    async def walk():
        for path, client in (
            (chat, rival),
            (chat, visitor),
            (link, nobody),
            (live, visitor),
            (live, ben),
            (borrowed, rival),
        ):
            assert await hear(path, client) is None, path
        for path, client in (
            (chat, ben),
            (chat, admin),
            (link, visitor),
            (link, rival),
            (widget, ann),  # Her cookie counts for nothing there.
            (f"/ws/avatars/{shop.rival_avatar.pk}/chat", rival),
        ):
            heard = await hear(path, client, {"follow": held}, {"question": QUESTION, "conversation": held})
            assert [each["type"] for each in heard] == ["unfollowed", "error"], path
        assert SECRET in (await hear(chat, ann, {"follow": held}))[0]["html"]
        for client, own, other in ((admin, shop.avatar, shop.rival_avatar), (rival, shop.rival_avatar, shop.avatar)):
            journal = json.dumps(await hear(live, client))
            assert (str(own.pk) in journal, str(other.pk) in journal) == (True, False)

    asyncio.run(walk())
    assert Conversation.objects.get().messages.count() == 3
    assert [str(each.pattern) for each in sockets] == [
        "ws/live",
        "ws/avatars/<uuid:avatar_id>/chat",
        "ws/c/<slug:token>",
        "ws/w/<uuid:avatar_id>/<slug:sealed>",
    ], "Walk the new socket too."

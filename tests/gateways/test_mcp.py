import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from uuid import uuid4

import httpx2
import pytest
from asgiref.testing import ApplicationCommunicator
from jsonschema import Draft202012Validator
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from avatars.gateways.mcp import server as mcp_server
from avatars.gateways.mcp.door import McpDoor
from avatars.gateways.mcp.tools import TOOLS
from brainhub.tenants.services import key_create

MANUAL = "Oil the chain every 200 kilometres."
QUESTION = "How often should I oil the chain?"
SKILL = {"examples": ["你们几点开门？"], "response": "我们九点开门。"}
ACCEPT = {"Accept": "application/json, text/event-stream"}
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


@asynccontextmanager
async def connect(server, key, mode="auto", headers=None):
    async with (
        httpx2.AsyncClient(headers=bearer(key) | (headers or {}), timeout=120, trust_env=False) as http,
        Client(streamable_http_client(f"{server.url}/mcp", http_client=http), mode=mode) as client,
    ):
        yield client


async def result(client, tool, **arguments):
    reply = await client.call_tool(tool, arguments)
    assert not reply.is_error, reply.content
    assert json.loads(reply.content[0].text) == reply.structured_content
    return reply.structured_content


async def refusal(client, tool, **arguments):
    reply = await client.call_tool(tool, arguments)
    assert reply.is_error
    assert reply.content[0].text == reply.structured_content["error"]["message"]
    return "{code}: {message}".format(**reply.structured_content["error"])


class Workshop:
    """A tenant of the running server, with one avatar that has a document and a rule."""

    def __init__(self, server):
        self.server, self.key = server, server.new_key("Workshop")
        self.avatar = self.rest("avatars", name="Mechanic", domain="repair/bicycles", visibility="public")["id"]
        self.rest(f"avatars/{self.avatar}/documents", title="Manual", text=MANUAL)
        self.wait_for(self.rest(f"avatars/{self.avatar}/rules", "PUT", text="IF wobble THEN conclusion = rim"))
        server.wait_until(lambda: self.rest(f"avatars/{self.avatar}/search", query="chain")["results"])

    def rest(self, route, method="POST", **body):
        url = f"{self.server.url}/api/v1/{route}"
        response = httpx2.request(method, url, json=body, headers=bearer(self.key), timeout=120, trust_env=False)
        assert response.is_success, response.text
        return response.content and response.json()

    def wait_for(self, started):
        self.server.wait_until(lambda: self.rest(f"jobs/{started['job']}", "GET")["status"] == "done")

    def status(self, headers):
        url = f"{self.server.url}/mcp"
        return httpx2.post(url, json=PING, headers=ACCEPT | headers, timeout=120, trust_env=False).status_code


async def every_tool_works(shop):
    avatar = shop.avatar
    async with connect(shop.server, shop.key) as client:
        schemas = {tool.name: tool.input_schema for tool in (await client.list_tools()).tools}
        assert schemas.keys() == {"list_avatars", "ask", "search", "consult", "remember", "teach"}
        for schema in schemas.values():
            Draft202012Validator.check_schema(schema)
        assert schemas["ask"]["required"] == ["avatar", "question"]
        assert schemas["consult"]["properties"]["findings"]["type"] == "object"

        assert [each["id"] for each in (await result(client, "list_avatars"))["results"]] == [avatar]
        answer = await result(client, "ask", avatar=avatar, question=QUESTION, conversation=None)
        assert (MANUAL in answer["text"], answer["citations"][0]["title"]) == (True, "Manual")
        assert answer == shop.rest(f"answers/{answer['id']}", "GET")
        found = await result(client, "search", avatar=avatar, query="chain", k=1)
        assert [each["text"] for each in found["results"]] == [MANUAL]
        assert (await result(client, "consult", avatar=avatar, findings={"wobble": True}))["conclusion"] == "rim"

        await result(client, "teach", avatar=avatar, **SKILL)
        taught = await result(client, "ask", avatar=avatar, question=SKILL["examples"][0])
        assert SKILL["response"] in taught["text"]

        shop.wait_for(
            await result(client, "remember", user="rider", messages=[{"id": "1", "text": "I ride a tandem."}])
        )
        assert "tandem" in shop.rest("users/rider/memories/search", query="tandem")["results"][0]["text"]

        assert await refusal(client, "ask", question=QUESTION) == "invalid: avatar: This field is required."
        assert await refusal(client, "ask", avatar=avatar) == "invalid: question: This field is required."
        assert "question: Null characters" in await refusal(client, "ask", avatar=avatar, question="a\x00")
        assert "k: Ensure" in await refusal(client, "search", avatar=avatar, query="chain", k=0)
        assert "messages.0.id" in await refusal(client, "remember", user="rider", messages=[{"text": "Hello"}])
        with pytest.raises(MCPError, match="Unknown tool"):
            await client.call_tool("dance")


async def a_chat_key_only_chats(shop):
    key = shop.rest("keys", name="Chat", scopes=["chat"], avatar=shop.avatar)
    other = shop.rest("avatars", name="Baker", domain="food/bread", visibility="public")["id"]
    async with connect(shop.server, key["api_key"], mode="legacy") as client:
        assert "avatar" not in str([tool.input_schema["required"] for tool in (await client.list_tools()).tools])
        assert len((await result(client, "list_avatars"))["results"]) == 1
        answer = await result(client, "ask", question=QUESTION, user="rider")
        assert (answer["avatar"], answer["used"]) == (shop.avatar, [])
        again = {"question": "Thanks", "conversation": answer["conversation"]}
        assert (await result(client, "ask", user="rider", **again))["conversation"] == answer["conversation"]
        assert (await refusal(client, "ask", user="stranger", **again)).startswith("not_found")
        assert (await refusal(client, "ask", avatar=other, question=QUESTION)).startswith("not_found")
        assert re.match(r"permission_denied.*\(read\)", await refusal(client, "search", query="chain"))
        assert re.match(r"permission_denied.*\(teach\)", await refusal(client, "teach", **SKILL))
    assert shop.status(bearer(key["api_key"])) == 200
    shop.rest(f"keys/{key['id']}", "DELETE")
    assert shop.status(bearer(key["api_key"])) == 401


async def another_tenant_finds_nothing(shop):
    calls = {
        "ask": {"question": QUESTION},
        "search": {"query": "chain"},
        "consult": {"findings": {}},
        "remember": {"user": "rider", "messages": []},
        "teach": SKILL,
    }
    key = shop.server.new_key("Rival")
    async with connect(shop.server, key, headers={"Accept-Language": "zh-CN"}) as client:
        assert await result(client, "list_avatars") == {"results": []}
        refusals = {
            await refusal(client, tool, avatar=avatar, **arguments)
            for tool, arguments in calls.items()
            for avatar in (shop.avatar, str(uuid4()), "no id")
        }
    assert refusals == {"not_found: 未找到。"}


def test_the_stock_client_gets_what_its_key_allows(server, monkeypatch, capsys):
    shop = Workshop(server)
    snippet = re.search(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/mcp.md").read_text("utf-8"), re.S)
    for name, value in {"BRAINHUB_URL": server.url, "BRAINHUB_KEY": shop.key, "no_proxy": "*"}.items():
        monkeypatch.setenv(name, value)

    for story in (every_tool_works, a_chat_key_only_chats, another_tenant_finds_nothing):
        asyncio.run(story(shop))

    exec(snippet[1], {})
    assert MANUAL in capsys.readouterr().out
    assert [shop.status(each) for each in ({}, bearer("wrong"))] == [401, 401]
    extras = ({"Host": "elsewhere.example"}, {"Origin": "https://elsewhere.example"}, {"Origin": server.url})
    assert [shop.status(bearer(shop.key) | each) for each in extras] == [400, 403, 200]


def test_hanging_up_cancels_the_call_to_the_model(
    transactional_db, settings, actor, avatar, add_text, provider, monkeypatch
):
    settings.ALLOWED_HOSTS = [".example.com"]
    add_text(MANUAL)
    _, key = key_create(actor=actor, name="Test", scopes=["chat"], avatar_id=avatar.pk)
    common = {"Host": "hub.example.com", "Content-Type": "application/json", **ACCEPT, **bearer(key)}

    async def hang_up(headers, **more):
        provider.stream(provider.delta("Oil"), ...)
        scope = {"type": "http", "method": "POST", "path": "/mcp", "query_string": b""}
        scope["headers"] = [(name.lower().encode(), value.encode()) for name, value in (common | headers).items()]
        call = PING | {"method": "tools/call", "params": {"name": "ask", "arguments": {"question": QUESTION}, **more}}
        client = ApplicationCommunicator(McpDoor(None), scope)
        await client.send_input({"type": "http.request", "body": json.dumps(call).encode()})
        assert await asyncio.to_thread(provider.silent.wait, 30)
        await client.send_input({"type": "http.disconnect"})
        assert await asyncio.to_thread(provider.hung_up.wait, 10)
        provider.silent.clear()
        provider.hung_up.clear()

    # The answer goes on in its thread, and must have been recorded before the tables are emptied.
    answering = ThreadPoolExecutor(1)
    monkeypatch.setattr(mcp_server, "ANSWERING", answering)
    asyncio.run(hang_up({}))
    meta = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
    asyncio.run(
        hang_up({"MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "tools/call", "Mcp-Name": "ask"}, _meta=meta)
    )
    answering.shutdown()


def test_a_fault_of_ours_is_logged_and_not_described(actor, monkeypatch, caplog):
    monkeypatch.setattr("avatars.gateways.mcp.tools.avatar_list", lambda actor: {}["the secret"])

    reply = mcp_server._run(TOOLS["list_avatars"], actor, "en", {})

    assert (reply.is_error, reply.content[0].text) == (True, "A server error occurred.")
    assert "the secret" in caplog.text

"""The SDK's own client at the A2A door."""

import asyncio
import re
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

import httpx
import pytest
from a2a import types
from a2a.client import ClientConfig, create_client
from a2a.utils import errors
from asgiref.testing import ApplicationCommunicator
from google.protobuf.json_format import MessageToDict

from avatars.gateways.a2a import handler
from avatars.profiles.models import Avatar
from avatars.profiles.services import avatar_create
from brainhub.asgi import application
from brainhub.tenants.actors import Actor
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.services import key_create

State = types.TaskState
CARD = ".well-known/agent-card.json"
QUESTION, NOTES = "How often should I oil the chain?", "Oil the chain every 200 kilometres. Wipe the chain first."
RULES = "IF cough AND fever THEN diagnosis = flu\nIF cough AND NOT fever THEN diagnosis = cold"


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


@asynccontextmanager
async def agent(url, key, user="", streaming=False, transport=None):
    headers = {**bearer(key), "Brainhub-User": quote(user)}
    async with httpx.AsyncClient(headers=headers, timeout=60, trust_env=False, transport=transport) as http:
        yield await create_client(url, ClientConfig(httpx_client=http, streaming=streaming))


async def events(client, text, configuration=None, **ids):
    part = types.Part(text=text) if isinstance(text, str) else text
    message = types.Message(message_id=uuid4().hex, role=types.Role.ROLE_USER, parts=[part], **ids)
    request = types.SendMessageRequest(message=message, configuration=configuration)
    return [event async for event in client.send_message(request)]


async def send(client, text, **more):
    return (await events(client, text, **more))[0].task


def get(client, task, **more):
    return client.get_task(types.GetTaskRequest(id=task.id, **more))


def cancel(client, task):
    return client.cancel_task(types.CancelTaskRequest(id=task.id))


def text_of(task):
    return task.artifacts[0].parts[0].text


def streamed(stream):
    text = ""
    for update in (event.artifact_update for event in stream):
        if update.artifact.artifact_id == "answer":
            text = (text if update.append else "") + update.artifact.parts[0].text
    return text


async def answers_and_streams(url, key, api):
    async with agent(url, key, streaming=True) as client:
        stream = await events(client, "链条多久上一次油？")
        assert stream[0].task.status.state == State.TASK_STATE_WORKING
        assert stream[-1].status_update.status.state == State.TASK_STATE_COMPLETED
        task = await get(client, stream[0].task)
        stored = api.get(f"/conversations/{task.context_id}/messages").json()["results"]
        assert streamed(stream) == text_of(task) == stored[1]["text"]
        assert [each.parts[0].text for each in task.history] == [each["text"] for each in stored]
        assert len((await get(client, task, history_length=1)).history) == 1
        with pytest.raises(errors.TaskNotCancelableError):
            await cancel(client, task)
    async with agent(url, key) as client:
        for bad in (" ", "x" * 4001, "a\0b"):
            with pytest.raises(errors.InvalidParamsError, match="4000"):
                await send(client, bad)
        with pytest.raises(errors.ContentTypeNotSupportedError):
            await send(client, types.Part(raw=b"%PDF"))
        with pytest.raises(errors.UnsupportedOperationError, match="has ended"):
            await send(client, QUESTION, task_id=task.id)
        api.delete(f"/conversations/{task.context_id}").raise_for_status()
        with pytest.raises(errors.TaskNotFoundError):
            await get(client, task)


async def consults(url, key, other_key):
    async with agent(url, key, user="病人一") as client:
        task = await send(client, "I have a cough")
        assert task.status.state == State.TASK_STATE_INPUT_REQUIRED
        assert "fever" in task.status.message.parts[0].text.lower()
        for stranger in (agent(url, key, user="病人二"), agent(url, other_key, user="病人一")):
            async with stranger as other:
                for attempt in (get(other, task), cancel(other, task), send(other, "yes", task_id=task.id)):
                    with pytest.raises(errors.TaskNotFoundError):
                        await attempt
                with pytest.raises(errors.InvalidParamsError, match="no such context"):
                    await send(other, "yes", context_id=task.context_id)
        async with agent(url, key, user="病人一", streaming=True) as watcher:
            stream = [event async for event in watcher.subscribe(types.SubscribeToTaskRequest(id=task.id))]
            assert streamed(stream) == text_of(task)
        done = await send(client, "yes", task_id=task.id)
        assert (done.id, done.status.state, len(done.history)) == (task.id, State.TASK_STATE_COMPLETED, 4)
        assert "flu" in text_of(done).lower()

        dropped = await send(client, "I have a cough")
        assert (await cancel(client, dropped)).status.state == State.TASK_STATE_CANCELED
        later = await send(client, QUESTION, context_id=dropped.context_id)
        assert (later.context_id, len(later.history)) == (dropped.context_id, 2)
        assert later.id != dropped.id
        assert (await get(client, dropped)).status.state == State.TASK_STATE_CANCELED


def test_another_agent_uses_an_avatar_and_nobody_else_does(server, monkeypatch, capsys):
    key = server.new_key("Workshop")
    with (
        httpx.Client(base_url=f"{server.url}/api/v1", headers=bearer(key), trust_env=False, timeout=60) as api,
        httpx.Client(trust_env=False, timeout=60) as http,
    ):

        def post(path, **body):
            return api.post(path, json=body).raise_for_status().json()

        def reply(url, headers):
            responses = http.get(f"{url}/{CARD}", headers=headers), http.post(url, headers=headers, json={})
            return [(each.status_code, each.text) for each in responses]

        avatar_id = post("/avatars", name="Mechanic", domain="repair/bicycles")["id"]
        path, url, missing = f"/avatars/{avatar_id}", f"{server.url}/a2a/{avatar_id}", f"{server.url}/a2a/{uuid4()}"
        post(f"{path}/documents", title="Notes", text=NOTES)
        api.put(f"{path}/rules", json={"text": RULES}).raise_for_status()
        chat, chat_too, read = (
            post("/keys", name="A2A", scopes=[each])["api_key"] for each in ("chat", "chat", "read")
        )

        assert http.get(f"{url}/{CARD}", headers=bearer(key)).json()["name"] == "Mechanic"
        assert reply(url, bearer(chat)) == reply(missing, bearer(chat))
        api.patch(path, json={"visibility": "members"}).raise_for_status()
        assert reply(url, {}) == reply(missing, {})
        api.patch(path, json={"visibility": "public"}).raise_for_status()
        callers = {}, bearer("wrong"), bearer(read), {**bearer(chat), "Brainhub-User": "%00"}
        statuses = [[status for status, _ in reply(url, headers)] for headers in callers]
        assert statuses == [[200, 401], [401, 401], [200, 403], [200, 400]]
        assert http.post(url, headers=bearer(chat), content=b" " * (2**20 + 1)).status_code == 413

        server.wait_until(lambda: api.get(f"{path}/documents").json()["results"][0]["status"] == "ready")
        for name, value in {"BRAINHUB_URL": server.url, "BRAINHUB_KEY": chat, "AVATAR_ID": avatar_id}.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("no_proxy", "*")
        manual = (Path(__file__).parents[2] / "docs/a2a.md").read_text(encoding="utf-8")
        exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], {})
        assert re.search("200 kilometres.*Source: Notes", capsys.readouterr().out, re.S)

        asyncio.run(answers_and_streams(url, chat, api))
        asyncio.run(consults(url, chat, chat_too))

        message = {"kind": "message", "messageId": "1", "role": "user", "parts": [{"kind": "text", "text": QUESTION}]}
        old = {"jsonrpc": "2.0", "id": 1, "method": "message/send", "params": {"message": message}}
        task = http.post(url, headers=bearer(chat), json=old).json()["result"]
        assert task["status"]["state"] == "completed"
        assert task["artifacts"][1]["parts"][0]["data"]["citations"][0]["title"] == "Notes"
        stream = http.post(url, headers=bearer(chat), json={**old, "method": "message/stream"}).text
        assert "200 kilometres" in stream
        assert '"final":true' in stream
        assert http.get(f"{url}/{CARD}").json()["url"] == url


@pytest.mark.usefixtures("open_socket")  # For rows that other threads can see.
def test_a_models_call_is_taken_back_or_ended_and_another_tenant_finds_nothing(
    actor, avatar, add_text, provider, other_tenant
):
    Avatar.objects.filter(pk=avatar.pk).update(visibility=Avatar.Visibility.PUBLIC)
    add_text(NOTES)
    key = key_create(actor=actor, name="A2A", scopes=["chat"])[1]
    with tenant_scope(other_tenant.pk):
        rival = Actor.system(other_tenant.pk)
        rival_key = key_create(actor=rival, name="A2A", scopes=["chat", "read"])[1]
        rival_avatar = avatar_create(actor=rival, name="Rival", domain="repair")
    path, transport = f"/a2a/{avatar.pk}", httpx.ASGITransport(application)

    async def intrude(task):
        async with httpx.AsyncClient(
            base_url="http://testserver", transport=transport, headers=bearer(rival_key)
        ) as http:
            for method, tail in (("GET", f"/{CARD}"), ("POST", "")):
                ours, missing = [await http.request(method, each + tail) for each in (path, f"/a2a/{uuid4()}")]
                assert (ours.status_code, ours.text) == (404, missing.text)
        async with agent(f"http://testserver/a2a/{rival_avatar.pk}", rival_key, transport=transport) as client:
            for attempt in (get(client, task), cancel(client, task), send(client, "yes", task_id=task.id)):
                with pytest.raises(errors.TaskNotFoundError):
                    await attempt
            with pytest.raises(errors.InvalidParamsError, match="no such context"):
                await send(client, "yes", context_id=task.context_id)

    async def happened(event):
        assert await asyncio.to_thread(event.wait, 20)
        event.clear()

    async def converse():
        async with agent(f"http://testserver{path}", key, streaming=True, transport=transport) as client:
            provider.stream(provider.delta("Oil the chain every 200 kilometres. Wipe"), *provider.ending("length"))
            stream = await events(client, QUESTION)
            assert streamed(stream[:2]) == "Oil the chain every 200 kilometres."
            assert streamed(stream[:3]) == ""
            assert streamed(stream) == text_of(await get(client, stream[0].task))

        async with agent(f"http://testserver{path}", key, transport=transport) as client:
            provider.stream(...)
            task = await send(client, QUESTION, configuration=types.SendMessageConfiguration(return_immediately=True))
            await happened(provider.silent)
            await intrude(task)
            assert (await get(client, task)).status.state == State.TASK_STATE_WORKING
            with pytest.raises(errors.UnsupportedOperationError, match="still being answered"):
                await send(client, QUESTION, context_id=task.context_id)
            assert (await cancel(client, task)).status.state == State.TASK_STATE_CANCELED
            await happened(provider.hung_up)
            assert (await get(client, task)).status.state == State.TASK_STATE_CANCELED

        message = types.Message(message_id="1", role=types.Role.ROLE_USER, parts=[types.Part(text=QUESTION)])
        for method in ("SendMessage", "SendStreamingMessage"):
            provider.stream(...)
            body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"message": MessageToDict(message)}}
            request = httpx.Request("POST", path, json=body, headers={**bearer(key), "A2A-Version": "1.0"})
            headers = [(name.lower(), value) for name, value in request.headers.raw]
            scope = {"type": "http", "method": "POST", "path": path, "headers": headers, "query_string": b""}
            leaver = ApplicationCommunicator(application, scope)
            await leaver.send_input({"type": "http.request", "body": request.content})
            await happened(provider.silent)
            await leaver.send_input({"type": "http.disconnect"})
            await happened(provider.hung_up)
        await asyncio.gather(*handler._turns)

    asyncio.run(converse())

import asyncio
import json
import re
from pathlib import Path
from uuid import uuid4

import httpx
import openai
import pytest
from asgiref.sync import async_to_sync
from rest_framework.test import APIClient

from avatars.chat.inbox.services import handoff_open, handoff_reply
from avatars.chat.models import Conversation, Message
from avatars.gateways.openai.history import _claimed
from avatars.teams.services import team_create

COMPLETIONS = "/v1/chat/completions"
FERRY, WHEN = "The ferry leaves pier 4 at 07:20.", "When does the ferry leave?"
BUS, WORDED = "The bus leaves the square at 09:45.", "Your ferry will leave at 07:20."
TEA, HOW = "绿茶要用八十度的水冲泡。", "绿茶要用多少度的水冲泡？"


def user(content):
    return {"role": "user", "content": content}


def assistant(content):
    return {"role": "assistant", "content": content}


def parts(text):
    return [{"type": "text", "text": text}]


def text_of(reply):
    return reply["choices"][0]["message"]["content"]


def events_in(body):
    found = re.findall(r"(?:event: (\w+)\n)?data: (.*)\n\n", body)
    return [(kind, data if data == "[DONE]" else json.loads(data)) for kind, data in found]


@pytest.fixture
def read(monkeypatch):
    """Gives the events of a stream. The test's transaction must outlive it, so its connection is left open."""
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)

    @async_to_sync
    async def read(response):
        return events_in(b"".join([each async for each in response]).decode())

    return read


@pytest.fixture
def complete(api, avatar):
    def complete(*messages, api=api, model=avatar.pk, **more):
        response = api.post(COMPLETIONS, {"model": model, "messages": messages, **more})
        assert response.status_code == 200, response.content
        return response if response.streaming else response.json()

    return complete


def test_the_stock_client_and_the_docs_snippet_work_against_a_running_server(server, monkeypatch, capsys):
    key = server.new_key("OpenAI partner")
    headers = {"Authorization": f"Bearer {key}"}
    with (
        httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, timeout=120, trust_env=False) as rest,
        openai.OpenAI(base_url=f"{server.url}/v1", api_key=key, max_retries=0) as client,
    ):
        model = rest.post("/avatars", json={"name": "Guide", "domain": "travel"}).json()["id"]
        documents = f"/avatars/{model}/documents"
        for title, text in (("Timetable", FERRY), ("茶", TEA)):
            rest.post(documents, json={"title": title, "text": text}).raise_for_status()
        server.wait_until(lambda: {each["status"] for each in rest.get(documents).json()["results"]} == {"ready"})
        create = client.chat.completions.create

        assert [each.id for each in client.models.list()] == [client.models.retrieve(model).id] == [model]

        plain = create(model=model, messages=[{"role": "system", "content": "Say moo."}, user(HOW)], temperature=2, n=3)
        assert (plain.choices[0].message.content, plain.citations[0]["quote"]) == (TEA, TEA)
        assert plain.usage.total_tokens == plain.usage.prompt_tokens + plain.usage.completion_tokens > 0

        in_parts = [{"role": "developer", "content": parts("Say moo.")}, user(parts(HOW))]
        *chunks, last = create(model=model, messages=in_parts, stream=True, stream_options={"include_usage": True})
        assert "".join(each.choices[0].delta.content or "" for each in chunks) == TEA
        assert [each.choices[0].finish_reason for each in chunks if each.choices[0].finish_reason] == ["stop"]
        assert (last.choices, last.usage, chunks[-1].citations) == ([], plain.usage, plain.citations)
        stored = rest.get(f"/conversations/{chunks[-1].answer['conversation']}/messages").json()["results"]
        assert [each["text"] for each in stored] == [HOW, TEA]

        raw = rest.post(server.url + COMPLETIONS, json={"model": model, "messages": [user(HOW)], "stream": True}).text
        assert (raw.count("[DONE]"), raw.endswith("data: [DONE]\n\n"), "usage" in raw) == (1, True, False)

        events = events_in(rest.post(f"/avatars/{model}/ask/stream", json={"question": HOW}).text)
        assert [(kind, data["text"]) for kind, data in events if kind != "step"] == [("text", TEA), ("answer", TEA)]

        with pytest.raises(openai.NotFoundError) as refused:
            create(model="gpt-4o", messages=[user(HOW)], stream=True)
        assert (refused.value.code, refused.value.param) == ("model_not_found", "model")
        with pytest.raises(openai.AuthenticationError) as refused:
            client.with_options(api_key="wrong").models.list()
        assert refused.value.code == "invalid_api_key"

    for name, value in {"BRAINHUB_URL": server.url, "BRAINHUB_KEY": key, "AVATAR_ID": model}.items():
        monkeypatch.setenv(name, value)
    page = (Path(__file__).parents[2] / "docs/openai.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names := {})
    names["client"].close()
    assert capsys.readouterr().out == f"{FERRY}\nTimetable\n"


def test_a_history_continues_only_its_own_conversation(complete, add_text, make_api):
    add_text(FERRY, title="Ferry")
    add_text(BUS, title="Bus")
    first = complete(user(WHEN), user="ann")
    held, history = first["answer"]["conversation"], [user(parts(WHEN)), assistant(FERRY), user("And the bus?")]

    for stranger in ({"user": "ben"}, {}, {"user": "ann", "api": make_api()}):
        reply = complete(*history, **stranger)
        assert text_of(reply) == BUS
        assert reply["answer"]["conversation"] != held
        assert Message.objects.filter(conversation=reply["answer"]["conversation"]).count() == 2

    second = complete(assistant("Welcome!"), *history, user="ann")
    assert (text_of(second), second["answer"]["conversation"]) == (BUS, held)
    assert Message.objects.filter(conversation=held).count() == 4

    # Ben's began with the completed follow-up, and Ann's client has dropped her first turn.
    bens = complete(*history, assistant(BUS), user(WHEN), user="ben")["answer"]["conversation"]
    assert bens == str(Conversation.objects.get(end_user__name="ben").pk)
    assert complete(history[-1], assistant(BUS), user(WHEN), user="ann")["answer"]["conversation"] == held

    unnamed = complete(*history, assistant(BUS), user(WHEN))["answer"]["conversation"]
    assert complete(user(WHEN), assistant(FERRY), user(WHEN))["answer"]["conversation"] != unnamed

    both = list(Conversation.objects.all()[:2])
    with _claimed(both) as one, _claimed(both) as another, _claimed(both) as third:
        assert [one, another, third] == [both[0].pk, both[1].pk, None]


def test_a_consultation_is_carried_to_its_conclusion(complete, api, avatar):
    api.put(f"/api/v1/avatars/{avatar.pk}/rules", {"text": "IF cough AND fever AND wheezing THEN conclusion = flu"})
    messages = [user("I have a cough.")]
    while (reply := complete(*messages))["answer"]["status"] == "asking" and len(messages) < 9:
        messages += [assistant(text_of(reply)), user("yes")]

    assert (len(messages), Conversation.objects.count()) == (5, 1)
    assert "flu" in text_of(reply)


def test_a_team_is_a_model(complete, actor, avatar, add_text):
    add_text(FERRY)
    team = team_create(actor=actor, name="Desk", pattern="route", members=[avatar.pk])

    reply = complete(user(WHEN), model=team.pk)

    assert FERRY in text_of(reply)
    assert reply["answer"]["avatar"] == str(avatar.pk)


def test_streams_add_up_to_the_stored_text_when_wording_is_withdrawn(complete, read, api, avatar, provider, add_text):
    add_text(FERRY)
    for _ in range(2):
        provider.stream(provider.delta(f"{WORDED} It is "), provider.delta("a"), *provider.ending("length"))

    events = read(api.post(f"/api/v1/avatars/{avatar.pk}/ask/stream", {"question": WHEN}))
    *chunks, _done = read(complete({"role": "system", "content": "Say moo."}, user(parts(WHEN)), stream=True))

    told = [(kind, data["text"]) for kind, data in events if kind != "step"]
    assert told == [("text", WORDED), ("reset", ""), ("text", FERRY), ("answer", FERRY)]
    assert "".join(data["choices"][0]["delta"].get("content", "") for _, data in chunks) == FERRY
    assert provider.requests[0] == provider.requests[1]


@pytest.mark.parametrize("route", [COMPLETIONS, "/api/v1/avatars/{}/ask/stream"])
def test_hanging_up_cancels_the_models_call(route, read, api, avatar, provider, add_text):
    add_text(FERRY)
    provider.stream(...)
    body = {"model": avatar.pk, "messages": [user(WHEN)], "stream": True, "question": WHEN}

    async def listen(response):
        return [each async for each in response]

    @async_to_sync
    async def hang_up(response):
        listening = asyncio.create_task(listen(response))
        assert await asyncio.to_thread(provider.silent.wait, 20)
        listening.cancel()
        await asyncio.wait([listening])

    hang_up(api.post(route.format(avatar.pk), body))

    answer = Message.objects.get(role="avatar")
    assert (answer.text, "cancelled" in answer.trace[-1]["detail"]) == (FERRY, True)


def test_a_chat_key_streams_no_steps_and_only_its_users_conversation(read, make_api, avatar, owner):
    chat, avatar.visibility = make_api("chat"), "members"
    avatar.save()
    route = f"/api/v1/avatars/{avatar.pk}/ask/stream"

    events = read(chat.post(route, {"question": WHEN, "user": "ann"}))

    assert [kind for kind, _ in events] == ["text", "answer"]
    again = {"question": WHEN, "user": "ann", "conversation": events[-1][1]["conversation"]}
    assert chat.post(route, {**again, "user": "ben"}).status_code == 404
    assert make_api("chat").post(route, again).status_code == 404
    assert make_api("read").post(route, again).status_code == 403

    handoff = handoff_open(conversation=Conversation.objects.get(), reason="requested")
    handoff_reply(actor=owner.actor, handoff=handoff, text="I am here.")
    (_, told), (_, receipt) = read(chat.post(route, again))
    assert (told["text"], receipt["role"]) == (receipt["text"], "receipt")


def test_a_fault_after_the_stream_began_is_its_last_event(complete, read, api, avatar):
    streams = complete(user(WHEN), stream=True), api.post(f"/api/v1/avatars/{avatar.pk}/ask/stream", {"question": WHEN})
    avatar.respondent.delete()

    chunks, events = map(read, streams)

    assert (sorted(chunks[-2][1]["error"]), chunks[-1][1]) == (["code", "message", "param", "type"], "[DONE]")
    assert (events[-1][0], sorted(events[-1][1]["error"])) == ("error", ["code", "message"])


def test_an_avatar_out_of_reach_reads_like_one_that_does_not_exist(avatar, make_api, make_avatar, other_tenant):
    for client in (make_api(tenant=other_tenant), make_api("chat"), make_api(avatar=make_avatar("Other"))):
        replies = [
            reply
            for model in (avatar.pk, uuid4(), "gpt-4o")
            for reply in (
                client.get(f"/v1/models/{model}"),
                client.post(COMPLETIONS, {"model": model, "messages": [user(WHEN)]}),
                client.post(COMPLETIONS, {"model": model, "messages": [user(WHEN)], "stream": True}),
            )
        ]
        assert {(reply.status_code, reply.content) for reply in replies} == {(404, replies[0].content)}
        assert str(avatar.pk) not in client.get("/v1/models").text


def test_errors_have_that_apis_shape(api, avatar, make_api, owner):
    def refusal(response):
        error = response.json()["error"]
        assert error["message"]
        return response.status_code, error["type"], error["param"]

    good = {"model": str(avatar.pk), "messages": [user(WHEN)]}
    picture = [{"type": "image_url", "image_url": {"url": "data:image/png;base64,"}}]
    contents = ("", None, {}, [1], [{"type": "text"}], picture, "x" * 4001, "a\0", parts("\ud800"))
    histories = ([], "hi", [None], [{"role": "wizard"}], [user(WHEN), assistant(FERRY)], [user("a")] * 2001)
    bad = [("messages", each) for each in (*histories, *([user(content)] for content in contents))]
    for name, value in [*bad, ("model", None), ("user", "x" * 256), ("stream", "maybe"), ("stream_options", 1)]:
        response = api.post(COMPLETIONS, json.dumps({**good, name: value}), content_type="application/json")
        assert refusal(response) == (400, "invalid_request_error", name), value
    for body in ("{", "[]", "null"):
        assert refusal(api.post(COMPLETIONS, body, content_type="application/json"))[::2] == (400, None)

    assert refusal(APIClient().post(COMPLETIONS, good)) == (401, "authentication_error", None)
    assert refusal(owner.get("/v1/models"))[0] == 401
    assert refusal(make_api("read").post(COMPLETIONS, {**good, "stream": True})) == (403, "permission_error", None)
    assert refusal(api.post("/v1/embeddings"))[0] == 404
    assert not Conversation.objects.exists()
